#!/bin/sh
# Unpacks a JDK of another Debian suite: PREFIX/jdk is its home, and PREFIX has that suite's C
# library. Its jmods are moved to JMODS, or else removed.
# Usage: debian-jdk.sh PREFIX SUITE-ARCHITECTURE-RELEASE
set -eu

prefix=$1
IFS=- read -r suite architecture release <<NAME
$2
NAME
"$(dirname "$0")/unpack-debian.sh" "$prefix" "$suite" "$architecture" \
    "openjdk-$release-jre-headless" "openjdk-$release-jdk-headless" libc6 libgcc-s1 libstdc++6 zlib1g

# The home links to files elsewhere, such as its jvm.cfg, and to some of other packages.
packaged=$prefix/usr/lib/jvm/java-$release-openjdk-$architecture
find "$packaged" -xtype l -delete
if [ "${JMODS:-}" ]; then mv "$packaged/jmods" "$JMODS"; else rm -rf "$packaged/jmods"; fi
cp -RLp "$packaged" "$prefix/jdk"
rm -rf "$prefix/usr/lib/jvm"

# The machine's own C library may be too old for it, so it gets the suite's.
if [ "$architecture" = amd64 ]; then
    libraries=$prefix/usr/lib/x86_64-linux-gnu
    for folder in lib lib/server; do
        for name in libc.so.6 libdl.so.2 libm.so.6 libpthread.so.0 libgcc_s.so.1 libstdc++.so.6 libz.so.1; do
            ln -s "$libraries/$name" "$prefix/jdk/$folder"
        done
    done
    for executable in "$prefix"/jdk/bin/* "$prefix/jdk/lib/jspawnhelper"; do
        patchelf --set-interpreter "$libraries/ld-linux-x86-64.so.2" "$executable"
    done
    patchelf --set-rpath "$libraries" "$prefix/jdk/lib/jspawnhelper"
fi
