//! The launcher behind `libjli.so`. [`launch`] is the place to start reading.
//!
//! The stable interface is the C one in `include/jli.h`, which `abi/` builds on this crate. These
//! modules are public only for that, the `jli` command, the tests and the fuzzers.

#![deny(unsafe_code)]
#![deny(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::indexing_slicing)]
#![deny(clippy::print_stdout, clippy::print_stderr)]

pub mod choice;
pub mod command;
pub mod formats;
pub mod hints;
#[cfg(has_cache)]
pub mod hotspot;
pub mod installation;
pub mod jdks;
pub mod late_profiling;
pub mod launch;
#[allow(unsafe_code)]
pub mod os;
pub mod own_vms;
pub mod release;
pub mod report;
pub mod runtime;
mod splash;
#[cfg(has_cache)]
pub mod start;
pub mod text;
#[cfg_attr(not(has_cache), allow(dead_code, reason = "a part of it serves the cache"))]
pub mod vm;
