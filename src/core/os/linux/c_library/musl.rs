//! musl, the C library of Alpine Linux.

use std::ffi::{CStr, c_int, c_void};
use std::ptr;

/// A handler gets the exit status, if the C library tells that.
type ExitHandler = Box<dyn FnOnce(Option<i32>) + Send>;

pub const IS_MUSL: bool = true;
/// `LC_ALL_MASK`, which the crate lacks here.
pub const ALL_LOCALE_CATEGORIES: libc::c_int = libc::c_int::MAX;

/// Whether a library that is loaded by its path then serves those that need it by name.
pub const REUSES_LOADED_LIBRARIES: bool = false;

pub const ASCII_CODESET: &CStr = c"ASCII";
/// The locale that is in force when no variable names one.
pub const DEFAULT_LOCALE: &str = "C.UTF-8";

/// musl has no `on_exit`, so the handler does not learn the status.
pub fn register_exit_handler(handler: ExitHandler) {
    unsafe extern "C" {
        fn __cxa_atexit(
            function: extern "C" fn(*mut c_void),
            argument: *mut c_void,
            library: *mut c_void,
        ) -> c_int;
    }

    extern "C" fn enter(handler: *mut c_void) {
        // SAFETY: this is the box leaked below, and each registration runs once.
        let handler = unsafe { Box::from_raw(handler.cast::<ExitHandler>()) };
        handler(None);
    }

    // SAFETY: `enter` stays mapped, since musl unloads no library.
    unsafe { __cxa_atexit(enter, Box::into_raw(Box::new(handler)).cast(), ptr::null_mut()) };
}
