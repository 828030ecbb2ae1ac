//! A JDK on disk: its home, its release, and its copies of libjli.so.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use bstr::ByteSlice;
use jli_core::jdks::{self, Folders};
use jli_core::os::jdk_files::{self, LIBJAVA};
use jli_core::os::jdk_places::LIBRARY_FOLDER;
use jli_core::os::paths;
use jli_core::own_vms;
use jli_core::release::Version;
use jli_core::runtime::identify;

use crate::copies::{self, Copies};
use crate::os;
use crate::slot::Slot;

pub struct Jdk {
    pub home: PathBuf,
    /// The folder of libjava.so.
    pub libraries: PathBuf,
    pub version: Version,
    pub copies: Copies,
}

/// How our library gets into a JDK.
pub enum Way {
    /// It is added beside the executables, which find it before the JDK's own.
    Beside,
    /// It takes the place of the JDK's own, for this reason.
    Replacing(String),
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

    pub fn from(Folders { home, root, libraries }: Folders) -> Self {
        let layout = jdk_files::layout_of(&root, &libraries);
        Self {
            version: identify::version_of_runtime(&root, &libraries, layout),
            copies: Copies::in_home(&home, Some(&libraries)),
            home,
            libraries,
        }
    }

    pub fn way(&self) -> Way {
        let Copies { bins, .. } = &self.copies;
        let lacks_original = |slot: &Slot| slot.is_ours() && !slot.has_backup();
        let is_taken =
            |bin: &&Slot| bin.library.symlink_metadata().is_ok() && !copies::is_added(bin);
        let in_the_way = self.copies.slots().into_iter().find(lacks_original);
        let obstacle = match in_the_way.as_ref().or_else(|| bins.iter().find(is_taken)) {
            Some(slot) => Some(format!("{} came with it", slot.library.display())),
            None => {
                let bins = Vec::from_iter(bins.iter().map(|bin| bin.folder.as_path()));
                os::obstacle_to_adding(&self.home, &bins)
            }
        };
        obstacle.map_or(Way::Beside, Way::Replacing)
    }

    /// The libraries that the executables load.
    pub fn libraries_in_use(&self) -> Vec<Slot> {
        let added = self.copies.added();
        if !added.is_empty() && matches!(self.way(), Way::Beside) {
            return added;
        }
        self.copies.slots()
    }

    /// One of those that is this library.
    pub fn our_library(&self) -> Option<PathBuf> {
        Some(self.libraries_in_use().into_iter().find(Slot::is_ours)?.library)
    }

    pub fn launchers(&self) -> Vec<PathBuf> {
        let all = [&self.home, &self.home.join("jre")].map(|root| jdk_files::java_in(root));
        all.into_iter().filter(|java| java.exists()).collect()
    }

    /// The JDK 8 in whose `jre` folder this runtime lies.
    pub fn surrounding_jdk(&self) -> Option<Self> {
        Folders::at(&self.home)?.surrounding_jdk().map(Self::from)
    }

    /// Whether jlink copies from this JDK's own files, and so notices a changed one.
    pub fn links_from_itself(&self) -> bool {
        let mut jlink = Command::new(self.home.join("bin/jlink"));
        jlink.args(own_vms::LEAVE_NO_FILES.map(|option| format!("-J{option}")));
        jlink.args(["-J-Duser.language=en", "--help"]).envs(own_vms::PLAIN_SETTINGS);
        !self.home.join("jmods").exists()
            && jlink.output().is_ok_and(|help| help.stdout.contains_str("run-time image enabled"))
    }
}
