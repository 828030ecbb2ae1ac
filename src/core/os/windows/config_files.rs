//! Where the user's and the machine's settings lie.

use std::env;
use std::path::PathBuf;

pub fn of_user() -> Option<PathBuf> {
    below("APPDATA")
}

pub fn of_machine() -> Option<PathBuf> {
    below("ProgramData")
}

fn below(variable: &str) -> Option<PathBuf> {
    let folder = env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute())?;
    Some(folder.join(r"jli\jli.conf"))
}
