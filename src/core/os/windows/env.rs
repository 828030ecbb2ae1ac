//! The C runtime's copy of the environment, which the VM reads. A change reaches the system's too.

use std::ffi::CStr;
use std::os::windows::ffi::OsStrExt;

use super::locale::{self, Substitute};
use super::thread::SingleThreaded;
use crate::cat;
use crate::release::{JDK_25, Release};
use crate::text::{Bytes, BytesExt};

pub fn get(name: &str) -> Option<Bytes> {
    let name = name.as_bytes().to_c_string();
    // SAFETY: the result is null or a C string, copied at once. Whoever changes the environment
    // vouches that no other thread reads it.
    unsafe {
        let value = libc::getenv(name.as_ptr());
        (!value.is_null()).then(|| CStr::from_ptr(value).to_bytes().to_vec())
    }
}

/// A variable that holds the launcher's arguments. JDK 25 lets no look-alike stand for a character.
pub fn get_options(name: &str, release: &dyn Fn() -> &'static Release) -> Option<Bytes> {
    let value = get(name)?;
    let Some(wide) = std::env::var_os(name) else { return Some(value) };
    let exact = locale::encode(&Vec::from_iter(wide.encode_wide()), Substitute::QuestionMark);
    Some(if exact != value && release().first >= JDK_25.first { exact } else { value })
}

pub fn is_set(name: &str) -> bool {
    get(name).is_some()
}

pub(crate) fn set(_: &mut SingleThreaded, name: &str, value: &[u8]) {
    let assignment = cat!(name, "=", value).to_c_string();
    // SAFETY: this is a C string, which the UCRT copies, and no other thread is reading.
    unsafe { libc::putenv(assignment.as_ptr()) };
}

pub(crate) fn remove(only_thread: &mut SingleThreaded, name: &str) {
    set(only_thread, name, b"");
}
