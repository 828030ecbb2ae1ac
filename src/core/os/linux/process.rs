//! This process: who runs it, replacing it, and ending it.

use std::ffi::{CStr, CString, OsString, c_char, c_int};
use std::fs::{self, File};
use std::io;
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use rustix::io::{FdFlags, fcntl_dupfd_cloexec, fcntl_setfd};
use rustix::process::{getegid, geteuid, getgid, getuid};

use super::c_library;
use crate::cat;
use crate::os::{ToPath, paths};
use crate::text::{Bytes, BytesExt};

/// Whether older VMs are told the number of the process.
pub const HAS_PID_PROPERTY: bool = true;

/// Whether the kernel raised this process's privileges: setuid, setgid or file capabilities.
pub fn is_secure_execution() -> bool {
    // SAFETY: `getauxval` takes any key.
    unsafe { libc::getauxval(libc::AT_SECURE) != 0 }
}

pub fn runs_under_other_ids() -> bool {
    getuid() != geteuid() || getgid() != getegid()
}

/// As a hint names the user.
pub fn user() -> Bytes {
    cat!("user ", user_id())
}

pub fn user_id() -> u32 {
    geteuid().as_raw()
}

/// This process's executable. Without `/proc`, it is where a shell would have found `argv0`.
pub fn executable(argv0: &[u8]) -> Option<PathBuf> {
    if let Ok(path) = fs::read_link("/proc/self/exe") {
        return Some(path);
    }
    if paths::has_separator(argv0) {
        return argv0.to_path().canonicalize().ok();
    }
    let is_runnable = |path: &PathBuf| {
        path.metadata().is_ok_and(|file| !file.is_dir() && file.permissions().mode() & 0o100 != 0)
    };
    let folders = super::env::get("PATH").unwrap_or_default();
    let mut places =
        paths::split_list(&folders).map(|folder| folder.to_path().join(argv0.to_path()));
    places.find(is_runnable)?.canonicalize().ok()
}

/// The path by which this process's executable was started, with its links. `argv[0]` need not be that.
pub fn started_as() -> Option<PathBuf> {
    // SAFETY: for this key the result is null, or a C string that lasts as long as the process.
    let name = unsafe {
        let name = libc::getauxval(libc::AT_EXECFN) as *const c_char;
        (!name.is_null()).then(|| CStr::from_ptr(name))
    };
    name.map(|name| name.to_bytes().to_path())
}

/// Replaces this process, and returns only on failure. `variables` are set for the next image
/// alone. Unlike `Command::exec`, it leaves signal dispositions and the signal mask as they are.
pub fn exec<'a>(
    path: &Path,
    argv: impl Iterator<Item = &'a Bytes>,
    variables: &[(&str, OsString)],
) -> io::Error {
    let path = paths::to_c_string(path);
    let argv: Vec<_> = argv.map(|arg| arg.to_c_string()).collect();
    let environment = super::env::with(variables);
    let argv = null_terminated(&argv);
    let envp = null_terminated(&environment);
    // A trace that cannot be written is no reason to stop.
    let _ = super::stdio::flush();
    // SAFETY: `path` is a C string, and the others are null-terminated arrays of them.
    unsafe { libc::execve(path.as_ptr(), argv.as_ptr(), envp.as_ptr()) };
    io::Error::last_os_error()
}

fn null_terminated(strings: &[CString]) -> Vec<*const c_char> {
    strings.iter().map(|string| string.as_ptr()).chain([std::ptr::null()]).collect()
}

pub fn exit(status: i32) -> ! {
    // SAFETY: runs C's exit handlers, as the stock library does.
    unsafe { libc::exit(status) }
}

/// Runs `handler` when this process, not a fork of it, calls C's `exit`, as `System.exit` does. It
/// gets the status, if the C library tells that.
pub fn on_exit(handler: impl FnOnce(Option<i32>) + Send + 'static) {
    let owner = std::process::id();
    c_library::register_exit_handler(Box::new(move |status| {
        if std::process::id() == owner {
            handler(status);
        }
    }));
}

/// A file that the programs which this process starts inherit, for as long as this value lives.
pub struct Inherited(File);

impl Inherited {
    pub fn new(file: &File) -> io::Result<Self> {
        /// Above the numbers that shell scripts use for themselves.
        const LOWEST: c_int = 100;
        let copy = fcntl_dupfd_cloexec(file, LOWEST)?;
        fcntl_setfd(&copy, FdFlags::empty())?;
        Ok(Self(copy.into()))
    }

    pub fn number(&self) -> RawFd {
        self.0.as_raw_fd()
    }
}

/// The command line as it was given, before argument files and variables were added to it.
pub fn own_arguments() -> Vec<Bytes> {
    let all = std::fs::read("/proc/self/cmdline").unwrap_or_default();
    all.strip_suffix(b"\0")
        .unwrap_or(&all)
        .split(|&byte| byte == 0)
        .skip(1)
        .map(Bytes::from)
        .collect()
}
