//! The processes that build class archives, and what a next image inherits.

use std::fs::{self, File};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, RawFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::ptr;
use std::time::{Duration, Instant};

use crate::text::BytesExt;

/// Keeps the signals of our terminal from the child.
pub fn outside_our_group(command: &mut Command) -> &mut Command {
    command.process_group(0)
}

/// Once it is no longer `wanted`, the child is killed, and the error is `TimedOut`.
pub fn wait_while(mut child: Child, wanted: impl Fn(&Child) -> bool) -> io::Result<ExitStatus> {
    const SHORTEST_PAUSE: Duration = Duration::from_millis(1);
    const LONGEST_PAUSE: Duration = Duration::from_millis(50);
    let began = Instant::now();
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        if !wanted(&child) {
            child.kill()?;
            child.wait()?;
            return Err(io::ErrorKind::TimedOut.into());
        }
        std::thread::sleep((began.elapsed() / 10).clamp(SHORTEST_PAUSE, LONGEST_PAUSE));
    }
}

/// The time for which all threads of the child have run.
pub fn processor_time(child: &Child) -> Option<Duration> {
    let mut clock = 0;
    let mut time = MaybeUninit::<libc::timespec>::zeroed();
    // SAFETY: both results are writable, and the time is valid when zeroed.
    let time = unsafe {
        let is_known = libc::clock_getcpuclockid(child.id().cast_signed(), &mut clock) == 0
            && libc::clock_gettime(clock, time.as_mut_ptr()) == 0;
        is_known.then(|| time.assume_init())?
    };
    Some(Duration::from_secs(time.tv_sec.cast_unsigned()))
}

/// Gives this process a session of its own, and the last claim to processors and memory. It no longer
/// blocks or ignores the signals that its starter did.
pub fn become_humble_daemon() {
    const LOWEST_PRIORITY: i32 = 19;
    let mut no_signals = MaybeUninit::uninit();
    // SAFETY: the set is emptied before it is read, and the other calls have no preconditions. One that
    // fails leaves a builder that still works.
    unsafe {
        for signal in [libc::SIGCHLD, libc::SIGHUP, libc::SIGINT, libc::SIGTERM] {
            libc::signal(signal, libc::SIG_DFL);
        }
        libc::sigemptyset(no_signals.as_mut_ptr());
        libc::pthread_sigmask(libc::SIG_SETMASK, no_signals.as_ptr(), ptr::null_mut());
    }
    let _ = rustix::process::setpriority_process(None, LOWEST_PRIORITY);
    if rustix::process::setsid().is_ok() {
        lower_priority_of_session(LOWEST_PRIORITY);
    }
    let _ = std::env::set_current_dir("/");
    let _ = fs::write("/proc/self/oom_score_adj", "1000");
}

/// Where the kernel shares the processors out by session, a process's priority counts only within its own.
fn lower_priority_of_session(priority: i32) {
    /// The kernel allows ten such changes a second, for all users together.
    const PAUSE: Duration = Duration::from_millis(100);
    for _ in 0..10 {
        match fs::write("/proc/self/autogroup", priority.to_string()) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => std::thread::sleep(PAUSE),
            _ => return,
        }
    }
}

/// The standard input as a file of its own.
pub fn standard_input() -> io::Result<File> {
    Ok(io::stdin().as_fd().try_clone_to_owned()?.into())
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
        let outcome = wait_while(child, |child| processor_time(child).unwrap().is_zero());
        assert_eq!(outcome.unwrap_err().kind(), io::ErrorKind::TimedOut);
    }
}
