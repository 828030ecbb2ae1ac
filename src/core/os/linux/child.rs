//! The processes that build class archives, and what a next image inherits.

use std::io;
use std::mem::MaybeUninit;
use std::os::fd::RawFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::ptr;
use std::time::Duration;

use crate::text::BytesExt;

/// Keeps the signals of our terminal from the child.
pub fn outside_our_group(command: &mut Command) -> &mut Command {
    command.process_group(0)
}

/// Once it is no longer `wanted`, the child is killed, and the error is `TimedOut`.
pub fn wait_while(mut child: Child, wanted: impl Fn() -> bool) -> io::Result<ExitStatus> {
    const POLL_INTERVAL: Duration = Duration::from_millis(1);
    while wanted() {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        std::thread::sleep(POLL_INTERVAL);
    }
    child.kill()?;
    child.wait()?;
    Err(io::ErrorKind::TimedOut.into())
}

/// Gives this process a session of its own, and the last claim to processors and memory.
pub fn become_humble_daemon() {
    // SAFETY: these calls have no preconditions. One that fails leaves a builder that still works.
    unsafe {
        libc::setsid();
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);
        libc::setpriority(libc::PRIO_PROCESS, 0, 19);
    }
    let _ = std::env::set_current_dir("/");
    let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
}

/// The descriptors and the signal mask that an exec passes on.
pub struct Inheritance {
    descriptors: Vec<RawFd>,
    mask: libc::sigset_t,
}

impl Inheritance {
    pub fn as_it_is_now() -> Self {
        let mut mask = MaybeUninit::zeroed();
        // SAFETY: the mask is writable, and valid when zeroed.
        let mask = unsafe {
            libc::pthread_sigmask(libc::SIG_SETMASK, ptr::null(), mask.as_mut_ptr());
            mask.assume_init()
        };
        Self { descriptors: inheritable_descriptors(), mask }
    }

    pub fn only_streams() -> Self {
        Self { descriptors: vec![0, 1, 2], ..Self::as_it_is_now() }
    }

    /// For this thread's next exec. No descriptor is closed before that.
    pub fn restore(&self) {
        for descriptor in inheritable_descriptors() {
            if !self.descriptors.contains(&descriptor) {
                // SAFETY: setting this flag does not disturb the descriptor's owner.
                unsafe { libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) };
            }
        }
        // SAFETY: the mask is initialised.
        unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &self.mask, ptr::null_mut()) };
    }
}

fn inheritable_descriptors() -> Vec<RawFd> {
    // SAFETY: the query fails harmlessly unless the descriptor is open.
    let is_inheritable =
        |&descriptor: &RawFd| unsafe { libc::fcntl(descriptor, libc::F_GETFD) == 0 };
    let listed = super::files::names_in(Path::new("/proc/self/fd"));
    listed.filter_map(|name| name.decimal()).filter(is_inheritable).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_child_that_does_not_end_is_killed() {
        let child = Command::new("/bin/sh").args(["-c", "while :; do :; done"]).spawn().unwrap();
        let outcome = wait_while(child, || false);
        assert_eq!(outcome.unwrap_err().kind(), io::ErrorKind::TimedOut);
    }
}
