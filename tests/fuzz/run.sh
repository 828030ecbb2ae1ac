#!/bin/sh
# Fuzzes the named targets, or all, for FUZZ_SECONDS each.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
PATH=$("$here/../../packaging/fetch.sh" cargo-fuzz)/bin:$PATH
# The parsers forbid unsafe code, so no sanitizer is needed, and hence no nightly compiler.
cargo fuzz build --fuzz-dir "$here" --target-dir "$here/target" --sanitizer none --debug-assertions
[ $# -gt 0 ] || set -- "$here"/seeds/*
mkdir -p "$here/target/empty"
cd "$here/target/empty"
for target; do
    target=${target##*/}
    mkdir -p "../corpus/$target"
    dictionary=$here/dictionaries/$target
    [ -e "$dictionary" ] || dictionary=
    echo "== $target"
    ../x86_64-unknown-linux-gnu/release/"$target" "../corpus/$target" "$here/seeds/$target" \
        ${dictionary:+"-dict=$dictionary"} -artifact_prefix=../ -max_total_time="${FUZZ_SECONDS:-600}" \
        -timeout=10 -rss_limit_mb=512 -verbosity=0 -print_final_stats=1
done
