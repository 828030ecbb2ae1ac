//! Loading the VM, and running Java code on it.

#[allow(unsafe_code)]
#[cfg(has_cache)]
pub(crate) mod class_counter;
#[allow(unsafe_code)]
pub(crate) mod flags;
mod helper;
#[allow(unsafe_code)]
pub(crate) mod heuristics;
pub(crate) mod java_main;
#[allow(unsafe_code)]
pub(crate) mod jni;
#[allow(unsafe_code)]
pub(crate) mod libjvm;
mod reports;
#[allow(unsafe_code)]
mod structs;
