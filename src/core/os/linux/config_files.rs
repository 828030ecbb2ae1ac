//! Where the user's and the machine's settings lie.

use std::env;
use std::path::PathBuf;

pub fn of_user() -> Option<PathBuf> {
    Some(folder_of_user()?.join("jli/jli.conf"))
}

pub fn of_machine() -> Option<PathBuf> {
    Some("/etc/jli.conf".into())
}

/// By the XDG Base Directory Specification, which has a relative path ignored.
fn folder_of_user() -> Option<PathBuf> {
    let absolute = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    absolute("XDG_CONFIG_HOME").or_else(|| Some(absolute("HOME")?.join(".config")))
}
