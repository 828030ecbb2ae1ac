//! Everything that is tested on real JDKs. docs/testing.md describes the parts.

#[path = "../support/mod.rs"]
mod support;

mod cases;
mod generated;
mod header;
mod normalise;
mod packages;
mod programs;
