//! Files and folders: listing, locking, access and room.

use std::fs::{self, DirBuilder, DirEntry, File, Permissions};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::{DirBuilderExt, FileExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use rustix::fs::{Access, access, statvfs};
use rustix::process::{Resource, getrlimit};

use crate::text::Bytes;

/// As much of `folder` as can be read, in directory order.
pub fn entries_in(folder: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().map_while(Result::ok)
}

pub fn names_in(folder: &Path) -> impl Iterator<Item = Bytes> + use<> {
    entries_in(folder).map(|entry| entry.file_name().into_vec())
}

/// Reads from `offset`, and leaves the file's own position alone.
pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    file.read_at(buffer, offset)
}

/// What C reads of a file's content in text mode.
pub fn text_in(content: &[u8]) -> &[u8] {
    content
}

/// Whether the error says that nothing has that name.
pub fn is_absent(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::NotFound
}

/// Creates the folders above it too.
pub fn create_private_path(folder: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(folder)
}

/// The folder may be there already. Fails if the one above it is not.
pub fn create_private(folder: &Path) -> io::Result<()> {
    match DirBuilder::new().mode(0o700).create(folder) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
        outcome => outcome,
    }
}

/// Who may read a file. Nobody but its owner may write it, whatever the umask is.
#[derive(Clone, Copy)]
pub enum Readers {
    Owner,
    All,
}

pub fn create(path: &Path, readers: Readers) -> io::Result<File> {
    let mut options = File::options();
    options.write(true).create(true).truncate(true).mode(0o600);
    let file = options.custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK).open(path)?;
    if let Readers::All = readers {
        file.set_permissions(Permissions::from_mode(0o644))?;
    }
    Ok(file)
}

/// A FIFO in the place of a file does not make this wait.
pub fn open_without_waiting(path: &Path) -> io::Result<File> {
    File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path)
}

/// Fails for a symbolic link, and for anything but a regular file.
pub fn open_regular(path: &Path) -> io::Result<File> {
    let file =
        File::options().read(true).custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK).open(path)?;
    if file.metadata()?.is_file() { Ok(file) } else { Err(io::ErrorKind::InvalidInput.into()) }
}

pub fn let_all_read(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(if path.is_dir() { 0o755 } else { 0o644 }))
}

/// Waits for the lock on `folder`, which lasts as long as the result.
pub fn lock(folder: &Path) -> io::Result<File> {
    let folder = File::open(folder)?;
    folder.lock()?;
    Ok(folder)
}

/// Like [`lock`], but fails with `WouldBlock` where that would wait.
pub fn try_lock(folder: &Path) -> io::Result<File> {
    let folder = File::open(folder)?;
    folder.try_lock()?;
    Ok(folder)
}

/// Keeps [`try_lock`] from succeeding for as long as the result lives.
pub fn try_lock_shared(folder: &Path) -> io::Result<File> {
    let folder = open_without_waiting(folder)?;
    folder.try_lock_shared()?;
    Ok(folder)
}

/// Whether a process holds the lock on the file at `path`. Askers do not get into each other's way.
pub fn is_locked(path: &Path) -> bool {
    try_lock_shared(path).is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock)
}

/// Whether this process can open `count` more files.
pub fn has_spare_descriptors(count: usize) -> bool {
    let Ok(first) = File::open("/") else { return false };
    let others: io::Result<Vec<_>> = (1..count).map(|_| first.try_clone()).collect();
    others.is_ok()
}

/// How many files a VM may open. It raises its limit to the hard one.
pub fn most_descriptors() -> u64 {
    getrlimit(Resource::Nofile).maximum.unwrap_or(u64::MAX)
}

/// Whether the next file to be opened would get the number of a standard stream.
pub fn is_a_stream_closed() -> bool {
    File::open("/").is_ok_and(|open| open.as_raw_fd() <= libc::STDERR_FILENO)
}

/// A name that leads to `open` for as long as it is open, even once it has been deleted. It holds
/// the process's number, so that in a child it does not mean some file of the child's.
pub fn lasting_name(open: &File) -> io::Result<PathBuf> {
    Ok(folder_of_this_process()?.join("fd").join(open.as_raw_fd().to_string()))
}

/// `/proc` may count processes in another namespace than this process does.
pub(super) fn folder_of_this_process() -> io::Result<PathBuf> {
    Ok(Path::new("/proc").join(fs::read_link("/proc/self")?))
}

pub fn may_execute(path: &Path) -> bool {
    access(path, Access::EXEC_OK).is_ok()
}

pub fn may_read(path: &Path) -> bool {
    access(path, Access::READ_OK).is_ok()
}

pub fn may_write(path: &Path) -> bool {
    access(path, Access::WRITE_OK).is_ok()
}

/// How large a new file in `folder` may grow, by free space and by this process's limit.
pub fn room_for_file(folder: &Path) -> io::Result<u64> {
    let space = statvfs(folder)?;
    let limit = getrlimit(Resource::Fsize).current.unwrap_or(u64::MAX);
    Ok(space.f_bavail.saturating_mul(space.f_frsize).min(limit))
}
