//! Which launcher library another JDK runs on.

use std::fs;
use std::path::Path;

use super::identity;
use crate::jdks::{self, Installed, own_launchers};
use crate::release::Release;

#[derive(Clone, Copy, PartialEq)]
pub enum Launcher {
    ThisVersion,
    AnotherVersion,
    /// `jli install` would accept the JDK as it is.
    ReplaceableStock,
    OtherStock,
}

impl Launcher {
    /// `tool` is the name of one of the JDK's executables.
    pub fn of(jdk: &Installed, tool: &Path) -> Self {
        let library = jdks::library_loaded_by(&jdk.home().join("bin").join(tool), jdk.home());
        let Some(content) = library.and_then(|path| fs::read(path).ok()) else {
            return Self::OtherStock;
        };
        let is_supported = || {
            Release::is_tested(jdk.version.feature)
                && own_launchers::of(&jdk.folders, &content).is_none()
        };
        match identity::version_in(&content) {
            Some(version) if version == identity::VERSION => Self::ThisVersion,
            Some(_) => Self::AnotherVersion,
            None if is_supported() => Self::ReplaceableStock,
            None => Self::OtherStock,
        }
    }
}
