//! Where JDKs lie, and who could change one.

use std::fs::{self, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::{c_library, files, process, stamp};
use crate::cat;
use crate::text;

/// Where a home may lie in a folder that is none itself: in a conda prefix, or a jpackage application.
pub const HOMES: [&str; 2] = ["lib/jvm", "lib/runtime"];
/// The folder of a home in or below which its libraries lie.
pub const LIBRARY_FOLDER: &str = "lib";
pub const HOME_VARIABLE: &str = "HOME";
/// The packages' triggers name the same folders.
pub const SYSTEM_FOLDERS: [&str; 6] =
    ["/usr/lib/jvm", "/usr/lib64/jvm", "/usr/java", "/usr/jdk", "/usr/local/java", "/opt/java"];

const WRITABLE_BY_ANYONE: u32 = 0o002;

pub fn system_folders() -> Vec<PathBuf> {
    SYSTEM_FOLDERS.map(PathBuf::from).into()
}

pub fn registered_homes() -> Vec<PathBuf> {
    Vec::new()
}

/// Whether a file that starts with `header` is a program for this C library, and no script.
pub fn is_native_executable(path: &Path, header: &[u8]) -> bool {
    header.starts_with(b"\x7fELF")
        && header.contains_str("/ld-musl") == c_library::IS_MUSL
        && files::may_execute(path)
}

/// Whether none but this user and root can write the file or folder.
pub fn is_protected(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| stamp::is_trusted(&found) || is_in_private_group(&found))
}

/// The same for replacing what this user or root has put into the folder.
pub fn protects_its_entries(folder: &Path) -> bool {
    folder
        .metadata()
        .is_ok_and(|found| stamp::protects_its_entries(&found) || is_in_private_group(&found))
}

pub fn anyone_may_write(path: &Path) -> bool {
    path.metadata().map_or(true, |found| found.mode() & WRITABLE_BY_ANYONE != 0)
}

/// Many systems give each user a group of their own with the same number, and let it write their files.
fn is_in_private_group(file: &Metadata) -> bool {
    let has_no_members = || {
        let groups = fs::read("/etc/group").unwrap_or_default();
        text::lines(&groups).any(|line| line.ends_with(&cat!(":", file.gid(), ":")))
    };
    [0, process::user_id()].contains(&file.uid())
        && file.gid() == file.uid()
        && file.mode() & WRITABLE_BY_ANYONE == 0
        && has_no_members()
}
