//! Where the user's and the machine's settings lie.

use std::path::PathBuf;

use crate::os::absolute_path_in;

pub fn of_user() -> Option<PathBuf> {
    below("APPDATA")
}

pub fn of_machine() -> Option<PathBuf> {
    below("ProgramData")
}

fn below(variable: &str) -> Option<PathBuf> {
    let folder = absolute_path_in(variable)?;
    Some(folder.join(r"jli\jli.conf"))
}
