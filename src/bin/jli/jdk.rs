//! A JDK on disk. Unlike one that the launcher may choose, it need not be whole, or state its version.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jli_core::installation::identity;
use jli_core::jdks::{self, Folders};
use jli_core::os::jdk_files::{self, LIBJAVA};
use jli_core::os::jdk_places::LIBRARY_FOLDER;
use jli_core::os::paths;
use jli_core::release::Version;
use jli_core::runtime::identify;

pub struct Jdk {
    pub folders: Folders,
    pub version: Version,
}

impl Jdk {
    pub fn at(path: &Path) -> Result<Self> {
        paths::real(path).with_context(|| format!("cannot find {}", path.display()))?;
        Folders::at(path).map(Self::from).with_context(|| {
            format!(
                "{} is not a JDK or JRE: there is no {LIBJAVA} in its {LIBRARY_FOLDER} or jre/{LIBRARY_FOLDER}",
                path.display()
            )
        })
    }

    /// The one in `JAVA_HOME`, or else the first on `PATH`.
    pub fn in_environment() -> Option<Self> {
        jdks::defaults().iter().find_map(|place| Self::at(place).ok())
    }

    pub fn from(folders: Folders) -> Self {
        let layout = jdk_files::layout_of(&folders.root, &folders.libraries);
        Self {
            version: identify::version_of_runtime(&folders.root, &folders.libraries, layout),
            folders,
        }
    }

    pub fn home(&self) -> &Path {
        &self.folders.home
    }

    /// The library that `java` loads, if that is this library in any version.
    pub fn our_library(&self) -> Option<PathBuf> {
        let is_ours =
            |path: &PathBuf| fs::read(path).is_ok_and(|file| identity::version_in(&file).is_some());
        self.folders.launcher_library().filter(is_ours)
    }

    /// The JDK 8 in whose `jre` folder this runtime lies.
    pub fn surrounding_jdk(&self) -> Option<Self> {
        self.folders.surrounding_jdk().map(Self::from)
    }
}
