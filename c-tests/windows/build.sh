#!/bin/sh
# Compiles the harness for Windows into a folder. Usage: build.sh FOLDER IMPORT_LIBRARY
set -eu

here=$(cd "$(dirname "$0")" && pwd) import=$2
jni=$("$here/../../packaging/fetch.sh" windows-conda-17.0.18)/Library/lib/jvm/include
launcher=$here/../../docs/examples/launcher.c
compile() { "$here/../cross-cc.sh" windows-x86_64 -I"$here/../../include" -isystem "$jni" -isystem "$jni/win32" "$@"; }

mkdir -p "$1/fake/lacking" "$1/fake/text"
cd "$1"
compile "$here/raw.c" -o raw.exe
compile "$here/split.c" -o split.exe
compile "$here/../host.c" -o host.exe
compile "$here/boxes.c" "$import" -o boxes.exe
compile -DMODULAR "$here/../exports.c" "$import" -o exports.exe
compile -DMODULAR "$launcher" "$import" -o launcher.exe
compile -DDOT_VERSION='"1.8"' "$launcher" "$import" -o launcher8.exe
compile -DDOT_VERSION='"1.8"' -DTOOL='"Act"' "$launcher" "$import" -o tool8.exe
compile -shared "$here/fake_jvm.c" -o fake/jvm.dll
compile -shared -DLACKS_SYMBOL "$here/fake_jvm.c" -o fake/lacking/jvm.dll
compile -shared "$here/fake_awt.c" -o fake/awt.dll
compile -shared "$here/../fake_splash.c" -o fake/splashscreen.dll
echo "not a library" >fake/text/jvm.dll
