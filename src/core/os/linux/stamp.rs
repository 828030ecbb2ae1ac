//! What the file system says about a file's identity.

use std::fs::{File, Metadata};
use std::os::fd::{FromRawFd, RawFd};
use std::os::unix::fs::MetadataExt;
use std::time::{Duration, UNIX_EPOCH};

use crate::text::collections::digest;

const READABLE_BY_ALL: u32 = 0o444;

/// A file's identity changes whenever it is replaced or written, whatever is done to its mtime. A
/// folder's changes only when the folder is replaced.
pub fn identity(file: &Metadata) -> u128 {
    let changes = [file.len(), file.ctime().cast_unsigned(), file.ctime_nsec().cast_unsigned()];
    let [size, second, nanosecond] = if file.is_dir() { [0; 3] } else { changes };
    digest([file.dev(), file.ino(), size, second, nanosecond].map(u64::to_le_bytes).as_flattened())
}

/// For a descriptor that Java has opened.
pub fn identity_of_open_file(descriptor: RawFd) -> Option<u128> {
    // SAFETY: the call fails harmlessly unless the descriptor is open.
    let copy = unsafe { libc::fcntl(descriptor, libc::F_DUPFD_CLOEXEC, 0) };
    // SAFETY: the copy is new, so nothing else owns it.
    let file = (copy >= 0).then(|| unsafe { File::from_raw_fd(copy) })?;
    file.metadata().ok().map(|found| identity(&found))
}

/// Unlike the [`identity`], these stay when a file gets a further name.
pub fn inode_size_and_mtime(file: &Metadata) -> [u64; 4] {
    [file.ino(), file.len(), file.mtime().cast_unsigned(), file.mtime_nsec().cast_unsigned()]
}

/// Whether any further change is sure to give the file another [`identity`]. It would not within the
/// same tick of the file system's clock, which is up to two seconds where that knows no fractions.
pub fn is_settled(file: &Metadata) -> bool {
    let [seconds, fraction] =
        [file.ctime(), file.ctime_nsec()].map(|part| u32::try_from(part).unwrap_or(0));
    let tick = Duration::from_millis(if fraction == 0 { 2000 } else { 100 });
    (UNIX_EPOCH + Duration::new(seconds.into(), fraction)).elapsed().is_ok_and(|age| age > tick)
}

/// What a layer of an image keeps of a file, beside its content.
pub fn size_and_second(file: &Metadata) -> [u64; 2] {
    [file.len(), file.mtime().cast_unsigned()]
}

/// Whether an open file has lost its last name.
pub fn has_been_deleted(file: &File) -> bool {
    !file.metadata().is_ok_and(|found| found.nlink() > 0)
}

pub fn is_readable_by_all(file: &Metadata) -> bool {
    file.mode() & READABLE_BY_ALL == READABLE_BY_ALL
}
