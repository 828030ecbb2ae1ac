//! A drop-in `libjli.so`, the library behind `java` and every other JDK executable.
//!
//! The stable interface is the C one in `include/jli.h`. The Rust modules are public only for
//! the `jli` command, the tests and the fuzzers. [`launch`] is the place to start reading.

#![deny(unsafe_code)]
#![deny(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::indexing_slicing)]
#![deny(clippy::print_stdout, clippy::print_stderr)]

#[allow(unsafe_code)]
mod abi;
pub mod bytes;
pub mod classfile;
pub mod classpath;
pub mod command;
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
