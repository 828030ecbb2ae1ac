//! The binary files that the launcher reads, and how large any input may be.

#![forbid(unsafe_code)]

pub mod classfile;
pub mod jar;
pub mod jimage;
pub mod limits;
