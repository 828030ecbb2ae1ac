#!/bin/sh
# `make dist`: a tarball and a .deb in target/dist, whose binaries need only glibc 2.17.
set -eu

cd "$(dirname "$0")/.."
PATH=$(packaging/fetch.sh zig)/bin:$PATH
target=x86_64-unknown-linux-gnu
# The builder's own paths would otherwise end up in the binaries.
export RUSTFLAGS="--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}/registry/src=deps"
cargo zigbuild --release --locked --target $target.2.17 --target-dir target/portable
build=target/portable/$target/release

version=$($build/jli --version | cut -d' ' -f2)
name=jli-$version-linux-x86_64
work=target/portable/stage
rm -rf $work target/dist
umask 022
mkdir -p $work/deb/DEBIAN target/dist
packaging/stage.sh $build "$work/$name"
packaging/notices.sh >"$work/$name/share/doc/jli/THIRD-PARTY-NOTICES"

SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || date +%s)}
export SOURCE_DATE_EPOCH
tar -C $work --sort=name --owner=0 --group=0 --numeric-owner --mtime="@$SOURCE_DATE_EPOCH" -czf "target/dist/$name.tar.gz" "$name"

cp -a "$work/$name" $work/deb/usr
gzip -9n $work/deb/usr/share/man/man1/*.1
cat >$work/deb/DEBIAN/control <<CONTROL
Package: jli
Version: $version
Architecture: amd64
Maintainer: ${DEB_MAINTAINER:-The libjli project}
Installed-Size: $(du -sk $work/deb/usr | cut -f1)
Depends: libc6 (>= 2.17)
Section: java
Priority: optional
Description: memory-safe, drop-in Java launcher library
 A libjli.so for OpenJDK 8, 11, 17, 21 and 25, and the jli command that tries,
 installs and removes it. Installing this package changes no JDK.
CONTROL
# gzip, because old distributions' dpkg knows no zstd.
dpkg-deb --root-owner-group -Zgzip --build $work/deb "target/dist/jli_${version}_amd64.deb"
