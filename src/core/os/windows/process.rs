//! This process: its command line, handing over to another, and ending it.

use std::ffi::{CStr, c_int};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{io, mem, ptr};

use windows_sys::Win32::System::Environment::GetCommandLineA;
use windows_sys::Win32::System::Threading::{
    CreateProcessA, GetExitCodeProcess, INFINITE, PROCESS_INFORMATION, STARTUPINFOA,
    WaitForSingleObject,
};

use super::thread::SingleThreaded;
use super::{env, library, locale, paths, stdio};
use crate::text::command_line::{self, Word};
use crate::text::{Bytes, BytesExt};

/// Whether older VMs are told the number of the process.
pub const HAS_PID_PROPERTY: bool = false;

/// An elevated process has the environment of whoever has approved it.
pub fn is_secure_execution() -> bool {
    false
}

/// As a hint names the user.
pub fn user() -> Bytes {
    "this user".into()
}

pub fn executable(_argv0: &[u8]) -> Option<PathBuf> {
    std::env::current_exe().ok()
}

/// Runs a child in the place of this process, and ends with its status. Returns only on failure.
pub fn exec<'a>(
    path: &Path,
    argv: impl Iterator<Item = &'a Bytes>,
    variables: &[(&str, &[u8])],
) -> io::Error {
    // SAFETY: a launcher hands over before it starts a thread, and its caller vouches for any others.
    let mut only_thread = unsafe { SingleThreaded::assume() };
    for (name, value) in variables {
        env::set(&mut only_thread, name, value);
    }
    let program = paths::to_bytes(path);
    let mut line =
        line_for_child(&program, argv.skip(1), &own_line()).to_c_string().into_bytes_with_nul();
    let program = program.to_c_string();
    let start = STARTUPINFOA { cb: size_of::<STARTUPINFOA>() as u32, ..Default::default() };
    let (mut child, mut status) = (PROCESS_INFORMATION::default(), 1);
    // A trace that cannot be written is no reason to stop.
    let _ = stdio::flush();
    // SAFETY: both texts are C strings, the line is writable, and the handle is used only on success.
    unsafe {
        let (program, line, inherits_handles) = (program.as_ptr().cast(), line.as_mut_ptr(), 1);
        if CreateProcessA(
            program,
            line,
            ptr::null(),
            ptr::null(),
            inherits_handles,
            0,
            ptr::null(),
            ptr::null(),
            &start,
            &mut child,
        ) == 0
        {
            return io::Error::last_os_error();
        }
        WaitForSingleObject(child.hProcess, INFINITE);
        GetExitCodeProcess(child.hProcess, &mut status);
    }
    exit(status.cast_signed())
}

/// An argument keeps the spelling that it has in `own_line`, so that a pattern stays one.
fn line_for_child<'a>(
    program: &[u8],
    args: impl Iterator<Item = &'a Bytes>,
    own_line: &[u8],
) -> Bytes {
    let words = command_line::split(own_line, locale::is_lead_byte);
    let mut unused = words.get(1..).unwrap_or_default();
    let mut line = command_line::quoted(program, locale::is_lead_byte);
    for arg in args {
        line.push(b' ');
        let mut rest = unused.iter();
        match rest.find(|(word, _)| word.text == *arg) {
            Some((_, spelling)) => {
                line.extend(*spelling);
                unused = rest.as_slice();
            }
            None => line.extend(command_line::quoted(arg, locale::is_lead_byte)),
        }
    }
    line
}

pub fn exit(status: i32) -> ! {
    // SAFETY: runs C's exit handlers, as the stock library does.
    unsafe { libc::exit(status) }
}

/// Runs `handler` when this process calls the UCRT's `exit`, as `System.exit` does from JDK 11 on.
/// The status is not to be had.
pub fn on_exit(handler: impl FnOnce(Option<i32>) + Send + 'static) {
    type Handler = Box<dyn FnOnce(Option<i32>) + Send>;
    static HANDLERS: Mutex<Vec<Handler>> = Mutex::new(Vec::new());

    unsafe extern "C" {
        /// In a DLL, `atexit` would wait until all other threads have been killed, locks and all.
        fn _crt_atexit(function: extern "C" fn()) -> c_int;
    }

    extern "C" fn enter() {
        let handlers = mem::take(&mut *HANDLERS.lock().unwrap_or_else(PoisonError::into_inner));
        handlers.into_iter().for_each(|handler| handler(None));
    }

    if library::pin_own_module().is_some() {
        HANDLERS.lock().unwrap_or_else(PoisonError::into_inner).push(Box::new(handler));
        // SAFETY: `enter` stays mapped, since the module is pinned.
        unsafe { _crt_atexit(enter) };
    }
}

pub fn words_of(line: &[u8]) -> Vec<Word> {
    command_line::split(line, locale::is_lead_byte).into_iter().map(|(word, _)| word).collect()
}

/// The command line as it was given, before argument files and variables were added to it.
pub fn own_arguments() -> Vec<Bytes> {
    words_of(&own_line()).into_iter().skip(1).map(|word| word.text).collect()
}

fn own_line() -> Bytes {
    // SAFETY: the result is a C string that lasts as long as the process.
    unsafe { CStr::from_ptr(GetCommandLineA().cast()) }.to_bytes().to_vec()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_child_gets_the_arguments_as_they_were_typed() {
        let args = ["A", "*", "*", "new one"].map(Bytes::from);
        let line =
            line_for_child(br"C:\a b\java.exe", args.iter(), br#"java -version:1.7 A  "*" *"#);
        assert_eq!(line, br#""C:\a b\java.exe" A "*" * "new one""#);
    }
}
