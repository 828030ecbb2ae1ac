//! The JDKs of this machine. Finding them starts no process, and guesses nothing.

#![forbid(unsafe_code)]

pub mod fitness;
mod folders;
pub mod own_launchers;
pub mod places;
pub mod vendor;

use std::path::{Path, PathBuf};

use crate::formats::assignments;
use crate::os::jdk_files;
use crate::release::Version;
use crate::runtime::identify;
use crate::text::Bytes;
use crate::text::collections::Set;
pub use fitness::Unfit;
pub use folders::{Folders, library_loaded_by};
pub use places::{defaults, java_on_path};

#[derive(Clone, Debug)]
pub struct Installed {
    pub folders: Folders,
    pub version: Version,
    /// By the names in its `release` file, and that of its folder.
    pub vendors: Vec<&'static str>,
}

impl Installed {
    /// `None` also if the JDK does not state its version.
    pub fn at(path: &Path) -> Option<Self> {
        Self::in_folders(Folders::at(path)?)
    }

    fn in_folders(folders: Folders) -> Option<Self> {
        let release = identify::release_file(&folders.root).unwrap_or_default();
        let version = identify::stated_version(&release, &folders.root, &folders.libraries)?;
        let stated = ["IMPLEMENTOR", "IMPLEMENTOR_VERSION", "JVM_VARIANT"]
            .map(|key| assignments::value_in(&release, key).unwrap_or_default());
        let is_graal =
            assignments::value_in(&release, "GRAALVM_VERSION").map_or(&b""[..], |_| b"graalvm");
        let vendors =
            vendor::named_in(&[&stated[..], &[is_graal, &folders.name()]].concat().join(&b' '));
        Some(Self { folders, version, vendors })
    }

    pub fn home(&self) -> &Path {
        &self.folders.home
    }

    /// Fails unless it is whole and for this machine. None but this user and root may be able to change
    /// it, unless the user's variables name it. Beside `java`, the executable `tool` is judged.
    pub fn check(&self, tool: &Path) -> Result<(), Unfit> {
        let protection = fitness::check_protection(self.home(), &self.folders.main_files(tool)?);
        if protection.is_err() && self.folders.is_among(&places::in_variables()) {
            return Ok(());
        }
        protection
    }

    pub fn can_run(&self, tool: &Path) -> bool {
        self.folders.tool(tool).is_some() && self.check(tool).is_ok()
    }

    /// As in `/opt/jdk (Java 21)`.
    pub fn description(&self) -> Bytes {
        crate::message!("{} (Java {})", self.home(), self.version.feature)
    }
}

pub struct PassedOver {
    pub folders: Folders,
    pub reason: Unfit,
}

impl PassedOver {
    pub fn description(&self) -> Bytes {
        crate::message!("{} is passed over, since {}", self.folders.home, self.reason.text())
    }
}

fn each_once(places: &[PathBuf]) -> impl Iterator<Item = Folders> {
    let mut seen = Set::default();
    let folders = places.iter().filter_map(|place| Folders::at(place));
    folders.filter(move |folders| seen.insert(folders.libraries.clone()))
}

/// Each JDK once, the default ones first. They have not been [checked](Installed::check).
pub fn candidates() -> Vec<Installed> {
    each_once(&places::all()).filter_map(Installed::in_folders).collect()
}

/// The JDKs in these places that may be run, and all others.
pub fn survey(places: &[PathBuf]) -> (Vec<Installed>, Vec<PassedOver>) {
    let mut fit = Vec::new();
    let mut passed_over = Vec::new();
    for folders in each_once(places) {
        let jdk = Installed::in_folders(folders.clone()).ok_or(Unfit::StatesNoVersion);
        match jdk.and_then(|jdk| jdk.check(Path::new(jdk_files::JAVA)).map(|()| jdk)) {
            Ok(jdk) => fit.push(jdk),
            Err(reason) => passed_over.push(PassedOver { folders, reason }),
        }
    }
    (fit, passed_over)
}
