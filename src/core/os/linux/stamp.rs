//! What the file system says about a file's identity, and about who may change it.

use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::process;

const WRITABLE_BY_OTHERS: u32 = 0o022;
const SEARCHABLE_BY_OTHERS: u32 = 0o001;
const READABLE_BY_ALL: u32 = 0o444;
const STICKY: u32 = 0o1000;
const ROOT: u32 = 0;

/// Numbers that change whenever the file is replaced or written, whatever is done to its mtime.
pub fn identity(file: &Metadata) -> [u64; 4] {
    [file.dev(), file.ino(), file.ctime().cast_unsigned(), file.ctime_nsec().cast_unsigned()]
}

/// The mtime in whole seconds, which is all that the VM compares and that image layers keep.
pub fn modified_second(file: &Metadata) -> u64 {
    file.mtime().cast_unsigned()
}

/// When the file's [`identity`] last changed.
pub fn changed_at(file: &Metadata) -> SystemTime {
    UNIX_EPOCH + Duration::from_secs(u32::try_from(file.ctime()).unwrap_or(0).into())
}

/// Whether an open file has lost its last name.
pub fn is_deleted(file: &Metadata) -> bool {
    file.nlink() == 0
}

/// Whether nobody can write in the folder but its owner, who is this user or root.
pub fn is_trusted(folder: &Metadata) -> bool {
    has_trusted_owner(folder) && folder.mode() & WRITABLE_BY_OTHERS == 0
}

/// Whether every user can reach what is in the folder, and would trust it.
pub fn serves_all_users(folder: &Metadata) -> bool {
    folder.uid() == ROOT && folder.mode() & SEARCHABLE_BY_OTHERS != 0
}

pub fn is_readable_by_all(file: &Metadata) -> bool {
    file.mode() & READABLE_BY_ALL == READABLE_BY_ALL
}

fn has_trusted_owner(file: &Metadata) -> bool {
    file.uid() == ROOT || file.uid() == process::user_id()
}

/// Whether only this user and root can replace what this user or root has put into the folder.
pub fn protects_its_entries(folder: &Metadata) -> bool {
    has_trusted_owner(folder)
        && (folder.mode() & WRITABLE_BY_OTHERS == 0 || folder.mode() & STICKY != 0)
}
