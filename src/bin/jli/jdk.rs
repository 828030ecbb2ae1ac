//! A JDK on disk: its home, its release, and its copies of libjli.so.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use bstr::ByteSlice;
use jli_core::jdks::{self, Folders};
use jli_core::os::jdk_files::{self, LIBJAVA, LIBJLI};
use jli_core::os::jdk_places::LIBRARY_FOLDER;
use jli_core::os::paths;
use jli_core::own_vms;
use jli_core::release::Version;
use jli_core::runtime::identify;

use crate::package;
use crate::slot::Slot;

pub struct Jdk {
    pub home: PathBuf,
    /// The folder of libjava.so.
    pub libraries: PathBuf,
    pub version: Version,
    /// The folders that may hold a libjli.so.
    folders: Vec<PathBuf>,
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

    pub fn discover() -> Vec<Self> {
        jdks::discover().into_iter().map(|found| Self::from(found.folders)).collect()
    }

    /// The one in `JAVA_HOME`, or else the first on `PATH`.
    pub fn in_environment() -> Option<Self> {
        jdks::defaults().iter().find_map(|place| Self::at(place).ok())
    }

    fn from(Folders { home, root, libraries }: Folders) -> Self {
        let mut folders = Vec::new();
        for root in [&home, &home.join("jre")] {
            list_folders(root.join(LIBRARY_FOLDER), 2, &mut folders);
        }
        let layout = jdk_files::layout_of(&root, &libraries);
        // A conda prefix may hold another runtime, or this command's own library.
        let own_library = package::library().ok();
        folders.retain(|folder| {
            let is_foreign = *folder != libraries && folder.join(LIBJAVA).exists();
            let is_own = own_library.as_deref() == Some(&folder.join(LIBJLI))
                && !Slot::new(folder).has_backup();
            !is_foreign && !is_own
        });
        Self {
            version: identify::version_of_runtime(&root, &libraries, layout),
            home,
            libraries,
            folders,
        }
    }

    /// The copies of the library, each once. A link to another copy is not one.
    pub fn slots(&self) -> Vec<Slot> {
        let mut folders: Vec<_> =
            self.folders.iter().filter_map(|folder| paths::real(folder).ok()).collect();
        folders.sort();
        folders.dedup();
        let leads_to_a_copy = |link: &Path| {
            link.is_symlink()
                && paths::real(link)
                    .is_ok_and(|real| folders.iter().any(|folder| folder.join(LIBJLI) == real))
        };
        let slots = folders.iter().map(|folder| Slot::new(folder));
        slots
            .filter(|slot| {
                (slot.library.exists() && !leads_to_a_copy(&slot.library))
                    || slot.has_backup()
                    || slot.is_half_replaced()
            })
            .collect()
    }

    /// A copy that is this library.
    pub fn our_library(&self) -> Option<PathBuf> {
        let slot =
            self.slots().into_iter().find(|slot| matches!(slot.our_version(), Ok(Some(_))))?;
        Some(slot.library)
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

/// `folder` and the folders up to `depth` levels below it, parents first.
fn list_folders(folder: PathBuf, depth: u32, found: &mut Vec<PathBuf>) {
    let Ok(entries) = fs::read_dir(&folder) else { return };
    found.push(folder);
    for entry in entries
        .flatten()
        .filter(|entry| depth > 0 && entry.file_type().is_ok_and(|kind| kind.is_dir()))
    {
        list_folders(entry.path(), depth - 1, found);
    }
}
