//! The GNU C library.

use std::ffi::{CStr, c_int, c_void};

/// A handler gets the exit status, if the C library tells that.
type ExitHandler = Box<dyn FnOnce(Option<i32>) + Send>;

pub const IS_MUSL: bool = false;
pub const ALL_LOCALE_CATEGORIES: libc::c_int = libc::LC_ALL_MASK;

/// Whether a library that is loaded by its path then serves those that need it by name.
pub const REUSES_LOADED_LIBRARIES: bool = true;

pub const ASCII_CODESET: &CStr = c"ANSI_X3.4-1968";
/// The locale that is in force when no variable names one.
pub const DEFAULT_LOCALE: &str = "C";

pub fn register_exit_handler(handler: ExitHandler) {
    unsafe extern "C" {
        fn on_exit(function: extern "C" fn(c_int, *mut c_void), argument: *mut c_void) -> c_int;
    }

    extern "C" fn enter(status: c_int, handler: *mut c_void) {
        // SAFETY: this is the box leaked below, and each registration runs once.
        let handler = unsafe { Box::from_raw(handler.cast::<ExitHandler>()) };
        handler(Some(status));
    }

    // SAFETY: `enter` stays mapped, since the library is linked with `-z nodelete`.
    unsafe { on_exit(enter, Box::into_raw(Box::new(handler)).cast()) };
}
