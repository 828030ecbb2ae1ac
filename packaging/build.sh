#!/bin/sh
# Builds the library and the command for a platform, and prints their folder. With glibc they need
# only version 2.17. Usage: build.sh x86_64 | aarch64 | musl-x86_64 | musl-aarch64 | windows-x86_64
set -eu

cd "$(dirname "$0")/.."
case $1 in
x86_64 | aarch64) target=$1-unknown-linux-gnu version=.2.17 flags= ;;
# zig would link the command statically, and it could then load no library.
musl-x86_64 | musl-aarch64) target=${1#musl-}-unknown-linux-musl version='' flags=' -Clink-arg=-dynamic' ;;
windows-x86_64) target=x86_64-pc-windows-gnu version='' flags= ;;
*) echo "build.sh: unknown platform $1" >&2 && exit 1 ;;
esac

# The builder's own paths would otherwise end up in the binaries. Unlike RUSTFLAGS, this variable
# adds to the flags in .cargo/config.toml.
remap="--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}/registry/src=deps --remap-path-prefix=$(rustc --print sysroot)=rust"
export "CARGO_TARGET_$(echo "$target" | tr a-z- A-Z_)_RUSTFLAGS=$remap$flags"
packaging/cross-cargo.sh "$target$version" zigbuild --release >&2
echo "$PWD/target/portable/$target/release"
