//! Loading the VM, and running Java code on it.

mod helper;
pub mod java_main;
#[allow(unsafe_code)]
mod jni;
#[allow(unsafe_code)]
pub mod libjvm;
pub mod new_vm;
mod reports;
