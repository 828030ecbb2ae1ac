//! The files that the launcher reads, the class paths that lead to them, and how large any input may be.

#![forbid(unsafe_code)]

pub mod assignments;
pub mod class_path;
pub mod classfile;
pub mod jar;
pub mod jimage;
pub mod limits;
