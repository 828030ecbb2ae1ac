//! The C environment, which the VM and child processes read.

use std::ffi::{CStr, CString, OsString, c_char};
use std::os::unix::ffi::{OsStrExt, OsStringExt};

use super::thread::SingleThreaded;
use crate::cat;
use crate::release::Release;
use crate::text::{Bytes, BytesExt};

pub fn get(name: &str) -> Option<Bytes> {
    std::env::var_os(name).map(OsStringExt::into_vec)
}

/// A variable that holds the launcher's arguments.
pub fn get_options(name: &str, _: &dyn Fn() -> &'static Release) -> Option<Bytes> {
    get(name)
}

pub fn is_set(name: &str) -> bool {
    get(name).is_some()
}

/// The environment's entries as they would be after setting `variables`, in the same order.
pub(super) fn with(variables: &[(&str, OsString)]) -> Vec<CString> {
    let mut entries = entries();
    for (name, value) in variables {
        let prefix = cat!(*name, "=");
        let entry = cat!(prefix, value.as_bytes()).to_c_string();
        match entries.iter_mut().find(|entry| entry.as_bytes().starts_with(&prefix)) {
            Some(existing) => *existing = entry,
            None => entries.push(entry),
        }
    }
    entries
}

/// Unlike `std::env::vars_os`, this keeps entries that have no `=`.
fn entries() -> Vec<CString> {
    unsafe extern "C" {
        static environ: *const *const c_char;
    }
    let mut entries = Vec::new();
    // SAFETY: `environ` is null or a null-terminated array of C strings; whoever changes it
    // vouches that no other thread reads it.
    unsafe {
        let mut next = environ;
        while !next.is_null() && !(*next).is_null() {
            entries.push(CStr::from_ptr(*next).to_owned());
            next = next.add(1);
        }
    }
    entries
}

/// Exports a variable for the VM. One for the next image is an argument of the exec instead.
pub(crate) fn set(_: &mut SingleThreaded, name: &str, value: &[u8]) {
    let name = name.as_bytes().to_c_string();
    let value = value.to_c_string();
    // SAFETY: both are C strings, which `setenv` copies, and no other thread is reading.
    unsafe { libc::setenv(name.as_ptr(), value.as_ptr(), 1) };
}

pub(crate) fn remove(_: &mut SingleThreaded, name: &str) {
    let name = name.as_bytes().to_c_string();
    // SAFETY: `name` is a C string, and no other thread is reading.
    unsafe { libc::unsetenv(name.as_ptr()) };
}
