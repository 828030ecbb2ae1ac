//! The reporting functions. Stable Rust cannot define a C variadic, so each of those is a jump
//! into `report.c`, which leaves the formatting to `vfprintf`.

use std::ffi::c_char;

use jli_core::report::errors::{EXCEPTION_IN_BOX, ErrorDisplay};
use jli_core::tail_jump;
use jni_sys::JNIEnv;
use parking_lot::Mutex;

versioned!(
    JLI_ReportMessage,
    JLI_ReportErrorMessage,
    JLI_ReportErrorMessageSys,
    JLI_ReportExceptionDescription
);

unsafe extern "C" {
    fn jli_report(format: *const c_char, ...);
    fn jli_report_error(format: *const c_char, ...);
    fn jli_report_with_reason(format: *const c_char, ...);
    fn jli_divert_errors(show: Option<unsafe extern "C" fn(text: *const c_char)>);
}

static ERRORS: Mutex<ErrorDisplay> = Mutex::new(ErrorDisplay::Stderr);

/// Makes the exports show errors as the launch does.
pub(super) fn display_errors(errors: ErrorDisplay) {
    *ERRORS.lock() = errors;
    // SAFETY: the function only stores the pointer.
    unsafe { jli_divert_errors(errors.has_boxes().then_some(show_error)) };
}

/// # Safety
/// `text` is a C string.
unsafe extern "C" fn show_error(text: *const c_char) {
    let errors = *ERRORS.lock();
    // SAFETY: by this function's contract.
    errors.show(unsafe { super::bytes_of(text) }.unwrap_or_default());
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
    tail_jump!(jli_report_error)
}

/// cbindgen:ignore
#[unsafe(naked)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn JLI_ReportErrorMessageSys() {
    tail_jump!(jli_report_with_reason)
}

/// Prints and clears the pending exception, as JNI's `ExceptionDescribe` does. Once `JLI_Launch` has
/// turned errors into message boxes, it shows one instead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn JLI_ReportExceptionDescription(env: *mut JNIEnv) {
    let errors = *ERRORS.lock();
    if errors.has_boxes() {
        return errors.show(EXCEPTION_IN_BOX.as_bytes());
    }
    // SAFETY: the caller passes its thread's JNI interface.
    unsafe { ((**env).v1_1.ExceptionDescribe)(env) }
}
