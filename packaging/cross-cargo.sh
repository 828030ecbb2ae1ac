#!/bin/sh
# Runs a command of Cargo for another target, with zig as the C compiler and linker.
# Usage: cross-cargo.sh TARGET[.GLIBC_VERSION] zigbuild|clippy|test ARGUMENT...
set -eu

cd "$(dirname "$0")/.."
target=$1 command=$2
shift 2
PATH=$(packaging/fetch.sh zig)/bin:$PATH
if [ ! -d "$(rustc --print target-libdir --target "${target%%.*}")" ]; then
    echo "Rust has no standard library for $target, so it is built from its sources." >&2
    PATH=$(packaging/fetch.sh rust-with-sources)/bin:$PATH
    # Under cargo, these would lead back to the toolchain without sources.
    unset CARGO LD_LIBRARY_PATH
    export RUSTC_BOOTSTRAP=1
    set -- -Zbuild-std=std,panic_abort "$@"
fi
exec cargo-zigbuild "$command" --locked --target "$target" --target-dir target/portable "$@"
