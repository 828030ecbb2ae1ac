#!/bin/sh
# Installs those of the named Debian packages that are missing.
set -eu

missing=
for package; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing$missing" >&2
if [ "$(id -u)" = 0 ]; then set -- env; else set -- sudo; fi
"$@" apt-get update -qq
# shellcheck disable=SC2086 # a list of package names
"$@" DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends $missing >/dev/null
