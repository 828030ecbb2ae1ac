//! The processes that build class archives. `posix_spawn` copies none of a large JVM's page
//! tables, and adds far less code to the library than `std::process` would.

use std::ffi::CString;
use std::io;
use std::mem::MaybeUninit;
use std::path::Path;

use crate::bytes::{self, Bytes, BytesExt};

pub struct Child(libc::pid_t);

/// Starts `program` in a process group of its own, with only `variables` as its environment, no
/// input, and its output appended to `log`.
pub fn spawn(program: &Path, args: &[Bytes], variables: &[Bytes], log: &Path) -> io::Result<Child> {
    let (program, log) = (bytes::of_path(program).to_c_string(), bytes::of_path(log).to_c_string());
    let args: Vec<_> =
        [program.clone()].into_iter().chain(args.iter().map(|arg| arg.to_c_string())).collect();
    let variables: Vec<_> = variables.iter().map(|variable| variable.to_c_string()).collect();
    let (argv, envp) = (null_terminated(&args), null_terminated(&variables));
    let (argv, envp) = (argv.as_ptr().cast(), envp.as_ptr().cast());
    let (null, appending) = (c"/dev/null", libc::O_WRONLY | libc::O_CREAT | libc::O_APPEND);
    let flags = libc::POSIX_SPAWN_SETPGROUP as libc::c_short | libc::POSIX_SPAWN_USEVFORK;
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
    /// Waits for the end.
    pub fn succeeds(self) -> io::Result<bool> {
        let mut status = 0;
        // SAFETY: `status` is writable.
        if unsafe { libc::waitpid(self.0, &mut status, 0) } < 0 {
            Err(io::Error::last_os_error())
        } else {
            Ok(status == 0)
        }
    }
}

/// Makes this process, which has one thread and has opened nothing, a low-priority daemon that
/// holds none of the descriptors that it inherited.
pub(crate) fn detach() {
    let listed = super::files::names_in(Path::new("/proc/self/fd"));
    let inherited: Vec<i32> = listed.filter_map(|name| name.decimal()).collect();
    // SAFETY: no Rust value owns these descriptors, and with one thread a fork is harmless.
    unsafe {
        for descriptor in inherited.into_iter().filter(|&descriptor| descriptor > 2) {
            libc::close(descriptor);
        }
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);
        libc::setpriority(libc::PRIO_PROCESS, 0, 19);
        libc::daemon(0, 1);
    }
}
