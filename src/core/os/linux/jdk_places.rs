//! Where JDKs lie.

use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::{c_library, files};

/// Where a home may lie in a folder that is none itself: in a conda prefix, a jpackage application,
/// or the prefix of Homebrew's formula or of Homebrew itself.
pub const HOMES: [&str; 4] = ["lib/jvm", JPACKAGE_RUNTIME, "libexec", "opt/openjdk/libexec"];
pub const JPACKAGE_RUNTIME: &str = "lib/runtime";
/// The folder of a home in or below which its libraries lie.
pub const LIBRARY_FOLDER: &str = "lib";
pub const HOME_VARIABLE: &str = "HOME";
/// The packages' triggers name the same folders.
pub const SYSTEM_FOLDERS: [&str; 6] =
    ["/usr/lib/jvm", "/usr/lib64/jvm", "/usr/java", "/usr/jdk", "/usr/local/java", "/opt/java"];

pub fn system_folders() -> Vec<PathBuf> {
    SYSTEM_FOLDERS.map(PathBuf::from).into()
}

/// mise's data for all users.
pub fn further_mise_folder() -> Option<PathBuf> {
    Some("/usr/local/share/mise".into())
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
