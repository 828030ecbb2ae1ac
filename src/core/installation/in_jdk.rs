//! Which launcher library another JDK runs on.

use std::fs;

use super::identity;
use crate::jdks::{Installed, own_launchers};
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
    pub fn of(jdk: &Installed) -> Self {
        let library = jdk.folders.launcher_library().and_then(|path| fs::read(path).ok());
        let Some(content) = library else { return Self::OtherStock };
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
