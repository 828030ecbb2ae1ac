#!/bin/sh
# Unpacks packages of any Debian suite and architecture into a folder, with the machine's own mirror
# and a private state for apt. Usage: unpack-debian.sh ROOT SUITE ARCHITECTURE PACKAGE...
set -eu

root=$1 suite=$2 architecture=$3
shift 3
state=$(dirname "$root")/apt/$suite-$architecture
mkdir -p "$root" "$state/lists/partial" "$state/cache"
: >"$state/status"
# shellcheck disable=SC2016 # apt expands it
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m 1 '/debian/$')
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >"$state/sources.list"

private_apt() {
    apt-get -qq -o APT::Architecture="$architecture" -o APT::Architectures="$architecture" \
        -o Dir::State::lists="$state/lists" -o Dir::State::status="$state/status" -o Dir::Cache="$state/cache" \
        -o Dir::Etc::sourcelist="$state/sources.list" -o Dir::Etc::sourceparts=- \
        -o Acquire::Languages=none -o APT::Sandbox::User="$(id -un)" "$@"
}

cd "$root"
private_apt update
private_apt download "$@"
for package in ./*.deb; do dpkg-deb -x "$package" . && rm "$package"; done
[ -e lib ] || ln -s usr/lib lib
# Absolute links would lead out of the folder.
find . -type l -lname '/*' | while read -r link; do ln -sfnr ".$(readlink "$link")" "$link"; done
