//! The processes of a command that `jli cache` runs, on Linux.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::sync::atomic::{AtomicU8, Ordering};

use bstr::ByteSlice;
use jli_core::cat;
use jli_core::os::{ToPath, files, jdk_files};
use jli_core::text::{Bytes, BytesExt};
use rustix::process::{Pid, Signal, kill_process};

static INTERRUPTION: AtomicU8 = AtomicU8::new(0);

/// From now on, a request to end only sets [`interruption`], and breaks off a wait for a lock.
pub fn catch_interruptions() {
    extern "C" fn note(signal: libc::c_int) {
        INTERRUPTION.store(128 + signal as u8, Ordering::Relaxed);
    }

    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        // SAFETY: both structures are valid when zeroed, and the handler only stores to an atomic.
        unsafe {
            let [mut action, mut earlier] = [std::mem::zeroed::<libc::sigaction>(); 2];
            libc::sigaction(signal, std::ptr::null(), &mut earlier);
            action.sa_sigaction = note as *const () as libc::sighandler_t;
            // nohup has asked for this one to be ignored.
            if signal != libc::SIGHUP || earlier.sa_sigaction != libc::SIG_IGN {
                libc::sigaction(signal, &action, std::ptr::null_mut());
            }
        }
    }
}

/// The status that a shell gives for the signal, if one has come.
pub fn interruption() -> Option<u8> {
    Some(INTERRUPTION.load(Ordering::Relaxed)).filter(|&status| status != 0)
}

/// The launcher library of a process that has loaded a VM.
pub fn launcher_library_of(pid: u32) -> Option<PathBuf> {
    let maps = fs::read(format!("/proc/{pid}/maps")).ok()?;
    let mapped = |name: &str| {
        let line = maps.lines().find(|line| line.ends_with(&cat!("/", name)))?;
        Some(line.get(line.find_byte(b'/')?..)?.to_path())
    };
    mapped(jdk_files::LIBJVM).and(mapped(jdk_files::LIBJLI))
}

pub fn arguments_of(pid: u32) -> Vec<Bytes> {
    let all = fs::read(format!("/proc/{pid}/cmdline")).unwrap_or_default();
    all.split_str("\0").map(Bytes::from).collect()
}

/// The processes that have inherited this variable, as far as we may see them.
pub fn processes_with(variable: &str, value: &Path) -> Vec<u32> {
    let wanted = cat!(variable, "=", value);
    let has_it = |pid: &u32| {
        let environment = fs::read(format!("/proc/{pid}/environ")).unwrap_or_default();
        environment.split(|&byte| byte == 0).any(|entry| entry == wanted)
    };
    files::names_in(Path::new("/proc")).filter_map(|name| name.decimal()).filter(has_it).collect()
}

pub fn ask_to_end(pid: u32) {
    send(pid, Signal::TERM);
}

pub fn kill(pid: u32) {
    send(pid, Signal::KILL);
}

fn send(pid: u32, signal: Signal) {
    if let Some(pid) = pid.try_into().ok().and_then(Pid::from_raw) {
        // The process may have ended meanwhile.
        let _ = kill_process(pid, signal);
    }
}

/// The number that a shell gives for `status`.
pub fn shell_status(status: ExitStatus) -> u8 {
    let code = status.code().or(status.signal().map(|signal| 128 + signal));
    code.and_then(|code| code.try_into().ok()).unwrap_or(1)
}
