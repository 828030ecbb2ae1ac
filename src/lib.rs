//! `libjli.so`: the C interface in [`abi`], over the launcher in the package `jli-core`.

#![deny(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::indexing_slicing)]

mod abi;
