//! `JLI_JDK`: which of the installed JDKs a launch belongs on.
//!
//! | Type | Meaning |
//! |---|---|
//! | [`JdkSetting`] | the value of `JLI_JDK` |
//! | [`precedence::Rule`] | who has the say in one launch |
//! | [`Pin`] | a project's file, a manager's variable or the setting, with the values that it gives |
//! | [`Wish`] | one such value that names a Java, such as `temurin-21` |
//! | [`Choice`] | the installed JDK that meets a pin |

#![forbid(unsafe_code)]

mod meeting;
mod mise;
pub mod needs;
pub mod pin;
pub mod pin_formats;
pub mod precedence;
pub mod ranking;
pub mod search;
mod setting;
mod wish;

use std::env;
use std::ffi::OsString;

use crate::jdks::{self, Folders, Installed};
use crate::os::paths;
pub use meeting::Choice;
pub use pin::Pin;
pub use setting::{JdkSetting, SETTING};
pub use wish::{Releases, Wish};

/// Whether this is the JDK in `JAVA_HOME` or first on `PATH`. Any other was named on purpose.
pub fn is_default(jdk: &Folders) -> bool {
    jdk.is_among(&jdks::defaults())
}

/// The variables that make `jdk` the default one for a process and its children. An unset `PATH` stays
/// so, since it stands for the system's own folders.
pub fn variables_for(jdk: &Installed) -> Vec<(&'static str, OsString)> {
    let mut variables = vec![("JAVA_HOME", jdk.home().into())];
    let Some(old_path) = env::var_os("PATH") else { return variables };
    let bin = jdk.home().join("bin");
    let mut path = OsString::new();
    if env::split_paths(&old_path).next().as_ref() != Some(&bin) {
        path.push(bin);
        if !old_path.is_empty() {
            path.push(paths::LIST_SEPARATOR);
        }
    }
    path.push(old_path);
    variables.push(("PATH", path));
    variables
}
