//! The launcher behind `libjli.so`. [`launch`] is the place to start reading.
//!
//! The stable interface is the C one in `include/jli.h`, which `abi/` builds on this crate. These
//! modules are public only for that, the `jli` command, the tests and the fuzzers.

#![deny(unsafe_code)]
#![deny(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::indexing_slicing)]
#![deny(clippy::print_stdout, clippy::print_stderr)]

pub mod bytes;
pub mod classfile;
pub mod classpath;
pub mod command;
pub mod compose;
pub mod error;
pub mod hints;
pub mod identity;
pub mod invocation;
pub mod jar;
pub mod launch;
pub mod limits;
#[allow(unsafe_code)]
pub mod os;
pub mod release;
pub mod runtime;
pub mod settings;
pub mod start;
pub mod trace;
mod vm;
