#!/bin/sh
# Writes packages to target/dist. `make dist` gives a tarball and a .deb for x86-64 with glibc, and
# `make dist-all` (dist.sh all) a tarball for each Linux, .deb and .rpm for glibc, a zip for Windows,
# and SHA256SUMS.
set -eu

cd "$(dirname "$0")/.."
umask 022
SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || date +%s)}
# This build can run here, and so writes the man pages for all.
HOST_JLI=$(packaging/build.sh x86_64)/jli
export SOURCE_DATE_EPOCH HOST_JLI
version=$("$HOST_JLI" --version | cut -d' ' -f2)
work=$PWD/target/portable/stage
summary='memory-safe, drop-in Java launcher library'
description='A libjli.so for OpenJDK 8, 11, 17, 21 and 25 to 28, and the jli command that tries,
installs and removes it. This package changes no JDK until "jli install" has been run.'
# The system's folders in which jli looks for JDKs.
jdk_folders='/usr/lib/jvm /usr/lib64/jvm /usr/java /usr/jdk /usr/local/java /opt/java'
# What a package manager runs after it has changed this package, or a file in those folders.
refresh='/usr/bin/jli refresh </dev/null || echo "jli: when that is solved, run: jli refresh" >&2 || :'
# What it runs before it removes this package, though not before an upgrade.
uninstall='/usr/bin/jli uninstall --all --system </dev/null || :'

tarball() {
    name=jli-$version-linux-$1
    build=$(packaging/build.sh "$1")
    packaging/stage.sh "$build" "$work/$name"
    cp "$work/notices" "$work/$name/share/doc/jli/THIRD-PARTY-NOTICES"
    tar -C "$work" --sort=name --owner=0 --group=0 --numeric-owner --mtime="@$SOURCE_DATE_EPOCH" -czf "target/dist/$name.tar.gz" "$name"
}

windows_zip() {
    name=jli-$version-windows-x86_64
    build=$(packaging/build.sh windows-x86_64)
    install -D -t "$work/$name/bin" "$build/jli.exe"
    install -D -m 644 -t "$work/$name/lib/jli" "$build/jli.dll" "$build/libjli.dll.a"
    install -D -m 644 -t "$work/$name/include" include/jli.h
    install -D -m 644 -t "$work/$name/share/doc/jli" README.md
    install -D -m 644 -t "$work/$name/share/doc/jli/docs" docs/*.md docs/*.svg
    packaging/notices.sh x86_64-pc-windows-gnu >"$work/$name/share/doc/jli/THIRD-PARTY-NOTICES"
    find "$work/$name" -exec touch -d "@$SOURCE_DATE_EPOCH" {} +
    (cd "$work" && find "$name" -type f | sort | TZ=UTC zip -qX -@ "$OLDPWD/target/dist/$name.zip")
}

# Lays out below a root what the platform's tarball has.
system_files() {
    mkdir -p "$2"
    cp -a "$work/jli-$version-linux-$1" "$2/usr"
    gzip -9n "$2"/usr/share/man/man1/*.1
}

# The arguments are the platform, and Debian's name for it.
deb() {
    root=$work/deb-$2
    system_files "$1" "$root"
    mkdir "$root/DEBIAN"
    cat >"$root/DEBIAN/control" <<CONTROL
Package: jli
Version: $version
Architecture: $2
Maintainer: ${DEB_MAINTAINER:-The libjli project}
Installed-Size: $(du -sk "$root/usr" | cut -f1)
Depends: libc6 (>= 2.17)
Section: java
Priority: optional
Description: $summary
$(echo "$description" | sed 's/^/ /')
CONTROL
    for folder in $jdk_folders; do echo "interest-noawait $folder"; done >"$root/DEBIAN/triggers"
    cat >"$root/DEBIAN/postinst" <<POSTINST
#!/bin/sh
# With DPKG_ROOT, this runs outside the system that is being installed.
[ -z "\$DPKG_ROOT" ] || exit 0
$refresh
POSTINST
    cat >"$root/DEBIAN/prerm" <<PRERM
#!/bin/sh
[ -z "\$DPKG_ROOT" ] && [ "\$1" = remove ] || exit 0
$uninstall
PRERM
    chmod 755 "$root/DEBIAN/postinst" "$root/DEBIAN/prerm"
    # gzip, because old distributions' dpkg knows no zstd.
    dpkg-deb --root-owner-group -Zgzip --build "$root" "target/dist/jli_${version}_$2.deb"
}

rpm() {
    root=$work/rpm-$1
    system_files "$1" "$root"
    cat >"$work/jli.spec" <<SPEC
Name: jli
Version: $version
Release: 1
Summary: $summary
License: ${RPM_LICENSE:-Unspecified}
# Automatic ones would claim to provide libjli.so, which the JDKs' own packages need.
AutoReqProv: no
Requires: glibc >= 2.17
%description
$description
%posttrans
$refresh
%transfiletriggerin -- $jdk_folders
$refresh
%preun
[ "\$1" = 0 ] || exit 0
$uninstall
%files
%dir /usr/lib/jli
%dir /usr/share/doc/jli
%dir /usr/share/doc/jli/docs
$(cd "$root" && find usr -type f -printf '/%p\n' | sort)
SPEC
    rpmbuild --quiet -bb --target "$1-linux" --buildroot "$root" --dbpath "$work/rpm-database" --define "_topdir $work/rpm" \
        --define "_rpmdir $PWD/target/dist" --define "_rpmfilename jli-$version-1.$1.rpm" \
        --define '_binary_payload w9.gzdio' --define '_build_id_links none' --define '_buildhost reproducible' \
        --define 'use_source_date_epoch_as_buildtime 1' --define 'clamp_mtime_to_source_date_epoch 1' "$work/jli.spec"
}

rm -rf "$work" target/dist
mkdir -p "$work" target/dist
packaging/notices.sh >"$work/notices"
tarball x86_64
deb x86_64 amd64
[ "${1:-}" = all ] || exit 0

for platform in aarch64 musl-x86_64 musl-aarch64; do tarball $platform; done
deb aarch64 arm64
rpm x86_64
rpm aarch64
windows_zip
cd target/dist
sha256sum jli* >SHA256SUMS
