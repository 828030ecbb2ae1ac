//! Re-executing this launcher without expanding its arguments twice.
//!
//! A variable tells the next image that its arguments are final. If they are too long for the
//! kernel, it also names an inherited memory file that holds them. Both are gone before the VM
//! starts.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::{AsRawFd, FromRawFd, RawFd};
use std::path::Path;

use bstr::ByteSlice;

use super::thread::SingleThreaded;
use super::{carrying, env, process};
use crate::cat;
use crate::os::ToPath;
use crate::text::{Bytes, BytesExt};

/// `<pid>` or `<pid>:<descriptor>`. The pid keeps a stray copy from meaning anything.
const VARIABLE: &str = "_JLI_REEXEC";
/// Marks the memory file. Others seal a file to freeze it, and would not leave it free to shrink.
const SEALS: libc::c_int = libc::F_SEAL_SEAL | libc::F_SEAL_WRITE;

/// Replaces this process, and returns only on failure.
pub fn exec(
    executable: &Path,
    program: &Bytes,
    args: &[&Bytes],
    variables: &[(&str, &[u8])],
) -> io::Error {
    let carried = carrying::for_same_executable(variables);
    let carried = Vec::from_iter(carried.iter().map(|(name, value)| (*name, value.as_slice())));
    let exec_with = |args: &[&Bytes], mark: Bytes| {
        let variables = [variables, &carried, &[(VARIABLE, &mark)]].concat();
        let variables =
            Vec::from_iter(variables.iter().map(|(name, value)| (*name, value.to_path().into())));
        process::exec(executable, [program].into_iter().chain(args.iter().copied()), &variables)
    };
    let pid = std::process::id();
    let error = exec_with(args, cat!(pid));
    if error.kind() == io::ErrorKind::ArgumentListTooLong
        && let Ok(file) = store(args)
    {
        return exec_with(&[], cat!(pid, ":", file.as_raw_fd()));
    }
    error
}

/// Whether this image was started by [`exec`].
pub fn is_pending() -> bool {
    mark().is_some()
}

/// Removes the traces of a re-exec, and returns the arguments if they came in a file.
pub fn finish(only_thread: &mut SingleThreaded) -> Option<Vec<Bytes>> {
    carrying::finish(only_thread);
    let mark = mark()?;
    env::remove(only_thread, VARIABLE);
    let (_, number) = mark.split_once_str(":")?;
    let descriptor = number.decimal()?;
    if !is_file_of_arguments(descriptor) {
        return None;
    }
    // SAFETY: only `store` makes such a file, and the exec has ended its owner. The variable that
    // names it is gone now, so nothing takes it a second time.
    let mut file = unsafe { File::from_raw_fd(descriptor) };
    let mut content = Bytes::new();
    file.read_to_end(&mut content).ok()?;
    Some(content.strip_suffix(b"\0")?.split_str("\0").map(<[u8]>::to_vec).collect())
}

fn mark() -> Option<Bytes> {
    let mark = env::get(VARIABLE)?;
    let is_ours = mark.before(":").decimal() == Some(std::process::id());
    if is_ours && !process::is_secure_execution() { Some(mark) } else { None }
}

/// Puts `args` into a nameless file in memory that stays open across an exec.
fn store(args: &[&Bytes]) -> io::Result<File> {
    // SAFETY: the name is a C string. glibc has no wrapper before 2.27.
    let descriptor = unsafe {
        libc::syscall(libc::SYS_memfd_create, c"jli-arguments".as_ptr(), libc::MFD_ALLOW_SEALING)
    };
    if descriptor < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the descriptor is new, so nothing else owns it.
    let mut file = unsafe { File::from_raw_fd(descriptor as RawFd) };
    let content: Bytes = args.iter().flat_map(|arg| cat!(arg, "\0")).collect();
    file.write_all(&content)?;
    file.rewind()?;
    // SAFETY: the descriptor is open.
    if unsafe { libc::fcntl(file.as_raw_fd(), libc::F_ADD_SEALS, SEALS) } < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(file)
}

fn is_file_of_arguments(descriptor: RawFd) -> bool {
    // SAFETY: both queries fail harmlessly unless the descriptor is open.
    let (seals, flags) = unsafe {
        (libc::fcntl(descriptor, libc::F_GET_SEALS), libc::fcntl(descriptor, libc::F_GETFD))
    };
    seals >= 0 && seals & (SEALS | libc::F_SEAL_SHRINK) == SEALS && flags & libc::FD_CLOEXEC == 0
}
