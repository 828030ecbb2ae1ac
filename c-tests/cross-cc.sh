#!/bin/sh
# A strict C compiler for a platform of packaging/build.sh. Usage: cross-cc.sh PLATFORM ARGUMENT...
set -eu

case $1 in
musl-*) target=${1#musl-}-linux-musl linking=-dynamic ;;
windows-x86_64) target=x86_64-windows-gnu linking=-s ;;
*) target=$1-linux-gnu.2.17 linking=-pthread ;;
esac
shift
zig=$("$(dirname "$0")/../packaging/fetch.sh" zig)
exec "$zig/bin/python" -m ziglang cc -target "$target" "$linking" -O1 -Wall -Wextra -Werror "$@"
