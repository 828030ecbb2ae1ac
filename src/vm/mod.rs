//! Loading the VM, and running Java code on it.

mod helper;
pub mod java_main;
#[allow(unsafe_code)]
mod jni;
#[allow(unsafe_code)]
pub mod libjvm;
mod reports;
pub mod splash;
#[allow(unsafe_code)]
mod splash_library;
