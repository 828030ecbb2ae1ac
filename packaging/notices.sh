#!/bin/sh
# Prints the licence notices of everything that is compiled into the two binaries. Usage: notices.sh [TARGET]
set -eu

cargo tree --locked ${1:+--target "$1"} --edges normal,no-proc-macro --prefix none --format '{p} {l}' | sed '/^jli\(-core\)\? /d; /^$/d; s/ (\*)$//' | sort -u |
    while read -r name version licence; do
        printf '==== %s %s (%s) ====\n\n' "$name" "$version" "$licence"
        for source in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$name-${version#v}"; do
            find "$source" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) | sort | xargs -r cat
            break
        done
        echo
    done
echo "==== The Rust standard library (MIT OR Apache-2.0) ===="
echo "Copyright The Rust Project Developers. The texts of both licences are above."
echo "==== LLVM's libunwind and compiler-rt (Apache-2.0 WITH LLVM-exception) ===="
case ${1:-} in *windows*) echo "==== The start-up code of mingw-w64 (ZPL-2.1 and public domain) ====" ;; esac
