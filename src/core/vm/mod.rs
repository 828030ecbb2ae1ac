//! Loading the VM, and running Java code on it.

#[allow(unsafe_code)]
pub(crate) mod class_counter;
#[allow(unsafe_code)]
pub(crate) mod flags;
mod helper;
pub(crate) mod java_main;
#[allow(unsafe_code)]
pub(crate) mod jni;
#[allow(unsafe_code)]
pub(crate) mod libjvm;
#[allow(unsafe_code)]
pub(crate) mod overwriting;
mod reports;
#[allow(unsafe_code)]
mod structs;
