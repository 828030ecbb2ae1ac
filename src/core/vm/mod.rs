//! Loading the VM, and running Java code on it.

#[allow(unsafe_code)]
#[cfg(has_cache)]
pub(crate) mod counters;
mod helper;
pub(crate) mod java_main;
#[allow(unsafe_code)]
pub(crate) mod jni;
#[allow(unsafe_code)]
pub(crate) mod libjvm;
mod reports;
