//! The exported functions. Here C pointers become Rust values, and here is the state
//! that they share.
//!
//! Pointers must be valid as `jli.h` describes them; where it allows NULL, it says so. Nothing
//! unwinds across this boundary: the library is built to abort on a panic.

#![allow(non_snake_case, non_camel_case_types, reason = "the names are C's")]

/// Gives exports the symbol version that JDK 8's executables ask for. It must stand in the
/// module that defines them. Later releases ask for no version, and accept any.
macro_rules! versioned {
    ($($name:ident),+) => {
        #[cfg(target_os = "linux")]
        std::arch::global_asm!($(concat!(".symver ", stringify!($name), ", ", stringify!($name), "@@@SUNWprivate_1.1")),+);
    };
}

mod command_line;
mod launch;
mod manifest;
mod memory;
mod preprocess;
mod report;

use std::ffi::{CStr, c_char};

/// Not jni-sys's `bool`, for which a C caller's 2 would be undefined behaviour.
type jboolean = u8;

/// # Safety
/// `text` is null or a C string that outlives `'a`.
unsafe fn bytes_of<'a>(text: *const c_char) -> Option<&'a [u8]> {
    // SAFETY: by this function's contract.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_bytes())
}
