#!/bin/sh
# Makes PREFIX/linkable, a JDK 25 that has no jmods and links from its own files, as Temurin's does.
# It is Debian's, linked with the option that builds such JDKs. Usage: linkable-jdk.sh PREFIX
set -eu

prefix=$1
JMODS=$prefix/jmods "$(dirname "$0")/debian-jdk.sh" "$prefix" trixie-amd64-25
cd "$prefix"
loader=$(patchelf --print-interpreter jdk/bin/java)

# jlink will check the files of java.base, so they get their C library before they are recorded.
jdk/bin/jmod extract --dir base jmods/java.base.jmod
cp jdk/bin/java jdk/bin/keytool base/bin
cp jdk/lib/jspawnhelper base/lib
for folder in lib lib/server; do find "jdk/$folder" -maxdepth 1 -type l -exec cp -L {} "base/$folder" \;; done
rm jmods/java.base.jmod
jdk/bin/jmod create --class-path base/classes --cmds base/bin --libs base/lib --config base/conf jmods/java.base.jmod

jdk/bin/jlink --module-path jmods --add-modules jdk.jlink,jdk.jpackage --generate-linkable-runtime --output linkable
for tool in jlink jpackage; do patchelf --set-interpreter "$loader" "linkable/bin/$tool"; done
rm -r base jdk jmods
