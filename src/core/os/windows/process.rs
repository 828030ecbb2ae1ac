//! This process: its command line, handing over to another, and ending it.

use std::ffi::{CStr, OsString, c_int};
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::{io, mem};

use windows_sys::Win32::System::Environment::GetCommandLineA;

use super::{library, locale, stdio};
use crate::os::ToPath;
use crate::text::Bytes;
use crate::text::command_line::{self, Word};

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

/// The path by which this process's executable was started, with its links.
pub fn started_as() -> Option<PathBuf> {
    std::env::current_exe().ok()
}

/// Runs a child in the place of this process, and ends with its status. Returns only on failure.
pub fn exec<'a>(
    path: &Path,
    argv: impl Iterator<Item = &'a Bytes>,
    variables: &[(&str, OsString)],
) -> io::Error {
    let mut child = Command::new(path);
    child.raw_arg(line_for_child(argv.skip(1), &own_line()).to_path());
    for (name, value) in variables {
        // To the C runtime, an empty variable is none.
        if value.is_empty() {
            child.env_remove(name);
        } else {
            child.env(name, value);
        }
    }
    // A trace that cannot be written is no reason to stop.
    let _ = stdio::flush();
    match child.status() {
        Ok(status) => exit(status.code().unwrap_or(1)),
        Err(error) => error,
    }
}

/// An argument keeps the spelling that it has in `own_line`, so that a pattern stays one.
fn line_for_child<'a>(args: impl Iterator<Item = &'a Bytes>, own_line: &[u8]) -> Bytes {
    let words = command_line::split(own_line, locale::is_lead_byte);
    let mut unused = words.get(1..).unwrap_or_default();
    let mut line = Bytes::new();
    for arg in args {
        line.extend(if line.is_empty() { &b""[..] } else { b" " });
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
        let line = line_for_child(args.iter(), br#"java -version:1.7 A  "*" *"#);
        assert_eq!(line, br#"A "*" * "new one""#);
    }
}
