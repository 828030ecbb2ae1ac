//! Re-executing this launcher without expanding its arguments twice.
//!
//! The message to the next image says that its arguments are final. If they are too long for the kernel, the
//! message also names an inherited memory file that holds them.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::{AsRawFd, FromRawFd, RawFd};
use std::path::Path;

use bstr::ByteSlice;
use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};

use super::{carrying, process};
use crate::cat;
use crate::os::ToPath;
use crate::os::exec_message::ExecMessage;
use crate::text::Bytes;

/// Marks the memory file. Others seal a file to freeze it, and would not leave it free to shrink.
const SEALS: libc::c_int = libc::F_SEAL_SEAL | libc::F_SEAL_WRITE;

/// Replaces this process, and returns only on failure.
pub fn exec(
    executable: &Path,
    program: &Bytes,
    args: &[&Bytes],
    variables: &[(&str, &[u8])],
    message: ExecMessage,
) -> io::Error {
    let (loader_variable, loader_change) =
        carrying::variable_for_same_executable(variables).unzip();
    let message = ExecMessage { is_re_exec: true, loader_change, ..message };
    let exec_with = |args: &[&Bytes], message: &ExecMessage| {
        let given = variables.iter().map(|&(name, value)| (name, value.to_vec()));
        let all = given.chain(loader_variable.clone()).chain([message.to_variable()]);
        let all = Vec::from_iter(all.map(|(name, value)| (name, value.to_path().into())));
        process::exec(executable, [program].into_iter().chain(args.iter().copied()), &all)
    };
    let error = exec_with(args, &message);
    if error.kind() == io::ErrorKind::ArgumentListTooLong
        && let Ok(file) = store(args)
    {
        return exec_with(&[], &ExecMessage { arguments_file: Some(file.as_raw_fd()), ..message });
    }
    error
}

/// Reads and closes the file that a message has named.
pub fn take_arguments(descriptor: RawFd) -> Option<Vec<Bytes>> {
    if !is_file_of_arguments(descriptor) {
        return None;
    }
    // SAFETY: only `store` makes such a file, and the exec has ended its owner. The message that
    // names it has been taken, so nothing takes the file a second time.
    let mut file = unsafe { File::from_raw_fd(descriptor) };
    let mut content = Bytes::new();
    file.read_to_end(&mut content).ok()?;
    Some(content.strip_suffix(b"\0")?.split_str("\0").map(<[u8]>::to_vec).collect())
}

/// Puts `args` into a nameless file in memory that stays open across an exec.
fn store(args: &[&Bytes]) -> io::Result<File> {
    let mut file = File::from(memfd_create(c"jli-arguments", MemfdFlags::ALLOW_SEALING)?);
    let content: Bytes = args.iter().flat_map(|arg| cat!(arg, "\0")).collect();
    file.write_all(&content)?;
    file.rewind()?;
    fcntl_add_seals(&file, SealFlags::from_bits_retain(SEALS.cast_unsigned()))?;
    Ok(file)
}

fn is_file_of_arguments(descriptor: RawFd) -> bool {
    // SAFETY: both queries fail harmlessly unless the descriptor is open.
    let (seals, flags) = unsafe {
        (libc::fcntl(descriptor, libc::F_GET_SEALS), libc::fcntl(descriptor, libc::F_GETFD))
    };
    seals >= 0 && seals & (SEALS | libc::F_SEAL_SHRINK) == SEALS && flags & libc::FD_CLOEXEC == 0
}
