//! The command line that the library splits for the executables of Windows.

use std::ffi::{c_char, c_int, c_void};
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};

use jli_core::text::command_line::Word;
use parking_lot::Mutex;

use super::jboolean;

versioned!(JLI_GetStdArgs, JLI_GetStdArgc);

/// A word of the command line.
#[repr(C)]
pub struct JLI_StdArg {
    pub arg: *mut c_char,
    /// Whether it has a `*` or `?` outside quotes.
    pub has_wildcard: jboolean,
}

static WORDS: Mutex<Vec<Word>> = Mutex::new(Vec::new());
static WORDS_FOR_C: AtomicPtr<JLI_StdArg> = AtomicPtr::new(ptr::null_mut());

/// Splits a whole command line in the ANSI code page, and keeps a copy of its words. After
/// `JLI_InitArgProcessing` it also adds `JDK_JAVA_OPTIONS` and expands argument files, and exits
/// with status 1 if that fails.
#[cfg(windows)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn JLI_CmdToArgs(line: *mut c_char) {
    use jli_core::text::BytesExt;

    // SAFETY: the caller passes a C string.
    let line = unsafe { super::bytes_of(line) }.unwrap_or_default();
    let words = super::preprocess::expanded(jli_core::os::process::words_of(line));
    let for_c = words.iter().map(|word| JLI_StdArg {
        arg: word.text.to_c_string().into_raw(),
        has_wildcard: word.is_pattern.into(),
    });
    WORDS_FOR_C.store(Vec::leak(for_c.collect()).as_mut_ptr(), Ordering::Release);
    *WORDS.lock() = words;
}

/// The array of `JLI_StdArg` that `JLI_CmdToArgs` has made, which lasts as long as the process.
/// NULL before that, and so always on Linux.
#[unsafe(no_mangle)]
pub extern "C" fn JLI_GetStdArgs() -> *mut c_void {
    WORDS_FOR_C.load(Ordering::Acquire).cast()
}

/// The length of that array, or 0.
#[unsafe(no_mangle)]
pub extern "C" fn JLI_GetStdArgc() -> c_int {
    WORDS.lock().len().try_into().unwrap_or(0)
}

pub(super) fn words() -> Option<Vec<Word>> {
    cfg!(windows).then(|| WORDS.lock().clone())
}
