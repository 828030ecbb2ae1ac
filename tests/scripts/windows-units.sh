#!/bin/sh
# Lints the code for Windows, and runs the launcher's unit tests under Wine.
set -eu

cd "$(dirname "$0")/../.."
WINEPREFIX=$(packaging/fetch.sh wine)/prefix
export WINEPREFIX CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER="$PWD/tests/scripts/wine.sh"
# zig would take two minutes to build its C library once more, for debugging.
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUSTFLAGS='-Cstrip=symbols -Clink-arg=-O1'
packaging/cross-cargo.sh x86_64-pc-windows-gnu clippy -- -D warnings
packaging/cross-cargo.sh x86_64-pc-windows-gnu clippy --package jli-core --tests -- -D warnings
packaging/cross-cargo.sh x86_64-pc-windows-gnu test --package jli-core
