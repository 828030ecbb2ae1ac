#!/bin/sh
# Lays out an installation: stage.sh FOLDER_OF_THE_BUILD PREFIX
# For a build that cannot run here, HOST_JLI names a jli that can.
set -eu

build=$1 prefix=$2 root=$(cd "$(dirname "$0")/.." && pwd)
jli=${HOST_JLI:-$build/jli}
umask 022
install -D -m 755 "$build/jli" "$prefix/bin/jli"
# A private folder: on the loader's search path it could be taken for a JDK's own.
install -D -m 644 "$build/libjli.so" "$prefix/lib/jli/libjli.so"
install -D -m 644 "$root/include/jli.h" "$prefix/include/jli.h"
install -D -m 644 "$root/README.md" "$prefix/share/doc/jli/README.md"
install -D -m 644 -t "$prefix/share/doc/jli/docs" "$root"/docs/*.md "$root"/docs/*.svg
"$jli" generate "$prefix/share"

mkdir -p "$prefix/lib/pkgconfig"
cat >"$prefix/lib/pkgconfig/jli.pc" <<PC
prefix=\${pcfiledir}/../..
libdir=\${prefix}/lib/jli

Name: jli
Description: The Java launcher library, for OpenJDK 8, 11, 17, 21 and 25 to 28
Version: $("$jli" --version | cut -d' ' -f2)
Cflags: -I\${prefix}/include
Libs: -L\${libdir} -Wl,-rpath,\${libdir} -ljli
PC
