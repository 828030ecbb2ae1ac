//! The processes that build class archives. `posix_spawn` copies none of a large JVM's page
//! tables, and adds far less code to the library than `std::process` would.

use std::ffi::CString;
use std::io;
use std::mem::MaybeUninit;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::thread::SingleThreaded;
use crate::os::paths;
use crate::text::{Bytes, BytesExt};

pub struct Child(libc::pid_t);

/// Starts `program` in a process group of its own, with only `variables` as its environment, no
/// input, and its output appended to `log` or thrown away.
pub fn spawn(
    program: &Path,
    args: &[Bytes],
    variables: &[Bytes],
    log: Option<&Path>,
) -> io::Result<Child> {
    let program = paths::to_c_string(program);
    let log = paths::to_c_string(log.unwrap_or(Path::new("/dev/null")));
    let args: Vec<_> =
        [program.clone()].into_iter().chain(args.iter().map(|arg| arg.to_c_string())).collect();
    let variables: Vec<_> = variables.iter().map(|variable| variable.to_c_string()).collect();
    let (argv, envp) = (null_terminated(&args), null_terminated(&variables));
    let (argv, envp) = (argv.as_ptr().cast(), envp.as_ptr().cast());
    let (null, appending) = (c"/dev/null", libc::O_WRONLY | libc::O_CREAT | libc::O_APPEND);
    // Without a mask in the attributes, the second flag unblocks every signal.
    let flags = (libc::POSIX_SPAWN_SETPGROUP | libc::POSIX_SPAWN_SETSIGMASK) as libc::c_short
        | super::c_library::SPAWN_WITHOUT_COPY;
    let (mut actions, mut attributes, mut pid) = (MaybeUninit::uninit(), MaybeUninit::uninit(), 0);
    // SAFETY: both structures are initialised before use and destroyed once. The strings and the
    // null-terminated arrays of them outlive the call.
    let error = unsafe {
        let (actions, attributes) = (actions.as_mut_ptr(), attributes.as_mut_ptr());
        libc::posix_spawn_file_actions_init(actions);
        libc::posix_spawn_file_actions_addopen(actions, 0, null.as_ptr(), libc::O_RDONLY, 0);
        libc::posix_spawn_file_actions_addopen(actions, 1, log.as_ptr(), appending, 0o600);
        libc::posix_spawn_file_actions_adddup2(actions, 1, 2);
        libc::posix_spawnattr_init(attributes);
        libc::posix_spawnattr_setflags(attributes, flags);
        let error = libc::posix_spawn(&mut pid, program.as_ptr(), actions, attributes, argv, envp);
        libc::posix_spawnattr_destroy(attributes);
        libc::posix_spawn_file_actions_destroy(actions);
        error
    };
    if error == 0 { Ok(Child(pid)) } else { Err(io::Error::from_raw_os_error(error)) }
}

pub(super) fn null_terminated(strings: &[CString]) -> Vec<*const libc::c_char> {
    strings.iter().map(|string| string.as_ptr()).chain([std::ptr::null()]).collect()
}

impl Child {
    /// Waits for the end, and tells whether it was a success. At `deadline` the child and all
    /// that it has started are killed, and the error is `TimedOut`.
    pub fn succeeds_by(self, deadline: Instant) -> io::Result<bool> {
        const POLL_INTERVAL: Duration = Duration::from_millis(2);
        let mut status = 0;
        while Instant::now() < deadline {
            // SAFETY: `status` is writable.
            match unsafe { libc::waitpid(self.0, &mut status, libc::WNOHANG) } {
                0 => std::thread::sleep(POLL_INTERVAL),
                ..0 => return Err(io::Error::last_os_error()),
                _ => return Ok(status == 0),
            }
        }
        // SAFETY: the child leads this group, and has not been reaped, so the number is still its.
        unsafe {
            libc::kill(-self.0, libc::SIGKILL);
            libc::waitpid(self.0, &mut status, 0);
        }
        Err(io::ErrorKind::TimedOut.into())
    }
}

/// Does `job` with `paths` as a low-priority daemon that holds none of the inherited descriptors.
/// Whatever value owns one of those is never used again: this does not return, and `job` can
/// capture nothing.
pub(crate) fn run_as_daemon<const N: usize>(
    _: SingleThreaded,
    job: fn([PathBuf; N]),
    paths: [PathBuf; N],
) -> ! {
    let listed = super::files::names_in(Path::new("/proc/self/fd"));
    let inherited: Vec<i32> = listed.filter_map(|name| name.decimal()).collect();
    // SAFETY: see above for the descriptors. With one thread, a fork is harmless.
    unsafe {
        for descriptor in inherited.into_iter().filter(|&descriptor| descriptor > 2) {
            libc::close(descriptor);
        }
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);
        libc::setpriority(libc::PRIO_PROCESS, 0, 19);
        libc::daemon(0, 1);
    }
    // If memory runs out, the kernel is to end a builder before anything else.
    let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
    job(paths);
    // SAFETY: unlike `exit`, this runs no handler of a host that could use a closed descriptor.
    unsafe { libc::_exit(0) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(script: &str, limit: Duration) -> io::Result<bool> {
        let args = ["-c".into(), script.into()];
        spawn(Path::new("/bin/sh"), &args, &[], None)?.succeeds_by(Instant::now() + limit)
    }

    #[test]
    fn a_child_tells_its_success() {
        let minute = Duration::from_secs(60);
        assert!(run("exit 0", minute).unwrap());
        assert!(!run("exit 3", minute).unwrap());
    }

    #[test]
    fn a_child_that_does_not_end_is_killed() {
        let outcome = run("while :; do :; done", Duration::from_millis(20));
        assert_eq!(outcome.unwrap_err().kind(), io::ErrorKind::TimedOut);
    }
}
