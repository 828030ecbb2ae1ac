//! The C environment, which the VM and child processes read.
//!
//! It is changed only before the VM's threads exist. As with stock, a host must not use the
//! environment on another thread while it is inside `JLI_Launch`.

use std::os::unix::ffi::OsStringExt;

use crate::bytes::{Bytes, BytesExt};

pub fn get(name: &str) -> Option<Bytes> {
    std::env::var_os(name).map(OsStringExt::into_vec)
}

pub fn is_set(name: &str) -> bool {
    get(name).is_some()
}

pub(crate) fn set(name: &str, value: &[u8]) {
    let (name, value) = (name.as_bytes().to_c_string(), value.to_c_string());
    // SAFETY: both are C strings, which `setenv` copies; see the module's note on threads.
    unsafe { libc::setenv(name.as_ptr(), value.as_ptr(), 1) };
}

pub(crate) fn remove(name: &str) {
    let name = name.as_bytes().to_c_string();
    // SAFETY: `name` is a C string; see the module's note on threads.
    unsafe { libc::unsetenv(name.as_ptr()) };
}
