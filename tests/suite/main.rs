//! Everything that is tested on real JDKs. docs/testing.md describes the parts.

#[path = "../support/mod.rs"]
mod support;

mod case_file;
mod cases;
mod generated;
mod generators;
mod header;
mod normalise;
mod option_history;
mod packages;
mod programs;
