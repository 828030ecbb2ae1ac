//! Locking, keeping and replacing a JDK's files.

use std::fs::{self, DirBuilder, File, Metadata, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jli_core::os::{absolute_path_in, files, process};

pub const HOW_TO_GET_RIGHTS: &str = "run as its owner or root, on a writable file system";

/// Where the list of installations lies. That of root must not depend on any variable, since package
/// managers set their own.
pub fn state_folder() -> Option<PathBuf> {
    if process::user_id() == 0 {
        return Some("/var/lib/jli".into());
    }
    let in_home = || Some(absolute_path_in("HOME")?.join(".local/state"));
    Some(absolute_path_in("XDG_STATE_HOME").or_else(in_home)?.join("jli"))
}

/// Nobody but the owner may write the new folders, whatever the umask is.
pub fn create_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o755).create(path)
}

/// Fails if anything has that name already.
pub fn create_private_file(path: &Path) -> io::Result<File> {
    File::options().write(true).create_new(true).mode(0o600).open(path)
}

pub fn let_all_read(file: &File) -> io::Result<()> {
    file.set_permissions(Permissions::from_mode(0o644))
}

pub fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.mode() & 0o111 != 0)
}

/// Whether the two are hard links of one file.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let identity = |path: &Path| path.symlink_metadata().map(|file| (file.dev(), file.ino())).ok();
    identity(one).is_some_and(|one| Some(one) == identity(other))
}

/// Waits until no other installer is at work on the JDK.
pub fn lock(libraries: &Path) -> Result<File> {
    files::lock(libraries).with_context(|| format!("cannot lock {}", libraries.display()))
}

pub fn may_write(folder: &Path) -> bool {
    files::may_write(folder)
}

/// Keeps the file at `from` under the new name `to` as well.
pub fn keep(from: &Path, to: &Path) -> io::Result<()> {
    fs::hard_link(from, to)
}

/// Returns once the new name would survive a power cut.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)?;
    File::open(to.with_file_name(""))?.sync_all()
}

/// Whether the error may be that of a file which a process has loaded. That is no obstacle here.
pub fn is_in_use(_: &io::Error) -> bool {
    false
}

/// For a command that changes its user. Nobody else can list the folder, or replace a file in it.
pub fn let_all_add_files(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, Permissions::from_mode(0o1733))
}

/// Gives `file` the owner, group and mode of `model`, but for the right to execute unless it
/// `may_be_executable`.
pub fn copy_ownership(file: &File, model: &Metadata, may_be_executable: bool) -> io::Result<()> {
    let mut mode = model.mode() & if may_be_executable { 0o7777 } else { 0o666 };
    if let Err(error) = fchown(file, Some(model.uid()), Some(model.gid())) {
        // An owner may give a file only to a group of their own. That is no loss if all can read it.
        let is_only_the_group = file.metadata()?.uid() == model.uid();
        if error.kind() != ErrorKind::PermissionDenied || !is_only_the_group {
            return Err(error);
        }
        let group = mode >> 3 & 0o7;
        let others = mode & 0o7;
        if group & 0o4 > others & 0o4 {
            let text = format!("group {} would lose its access; run as root", model.gid());
            return Err(io::Error::new(error.kind(), text));
        }
        mode = mode & 0o707 | others << 3;
    }
    file.set_permissions(Permissions::from_mode(mode))
}
