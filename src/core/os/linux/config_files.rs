//! Where the user's and the machine's settings lie.

use std::path::PathBuf;

use crate::os::absolute_path_in;

pub fn of_user() -> Option<PathBuf> {
    Some(folder_of_user()?.join("jli/jli.conf"))
}

pub fn of_machine() -> Option<PathBuf> {
    Some("/etc/jli.conf".into())
}

/// By the XDG Base Directory Specification, which has a relative path ignored.
fn folder_of_user() -> Option<PathBuf> {
    absolute_path_in("XDG_CONFIG_HOME").or_else(|| Some(absolute_path_in("HOME")?.join(".config")))
}
