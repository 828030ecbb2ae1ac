//! The reporting functions. Stable Rust cannot define a C variadic, so each of those is a jump
//! into `report.c`, which leaves the formatting to `vfprintf`.

use std::ffi::c_char;

use jli_core::tail_jump;
use jni_sys::JNIEnv;

versioned!(
    JLI_ReportMessage,
    JLI_ReportErrorMessage,
    JLI_ReportErrorMessageSys,
    JLI_ReportExceptionDescription
);

unsafe extern "C" {
    /// cbindgen:ignore
    fn jli_report(format: *const c_char, ...);
    /// cbindgen:ignore
    fn jli_report_with_errno(format: *const c_char, ...);
}

/// cbindgen:ignore
#[unsafe(naked)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn JLI_ReportMessage() {
    tail_jump!(jli_report)
}

/// cbindgen:ignore
#[unsafe(naked)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn JLI_ReportErrorMessage() {
    tail_jump!(jli_report)
}

/// cbindgen:ignore
#[unsafe(naked)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn JLI_ReportErrorMessageSys() {
    tail_jump!(jli_report_with_errno)
}

/// Prints and clears the pending exception, as JNI's `ExceptionDescribe` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn JLI_ReportExceptionDescription(env: *mut JNIEnv) {
    // SAFETY: the caller passes its thread's JNI interface.
    unsafe { ((**env).v1_1.ExceptionDescribe)(env) }
}
