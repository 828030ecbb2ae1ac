//! The JDKs of this machine. Finding them starts no process, and guesses nothing.

#![forbid(unsafe_code)]

mod folders;
mod places;
pub mod vendor;

use std::fs::File;
use std::path::{Path, PathBuf};

use crate::formats::assignments;
use crate::formats::jar::Source;
use crate::os::{arch, files, jdk_files, jdk_places, paths, trust};
use crate::release::Version;
use crate::runtime::identify;
use crate::text::Bytes;
use crate::text::collections::Set;
pub use folders::Folders;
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

    /// The executable of this name, if the JDK has one of its own.
    pub fn tool(&self, name: &Path) -> Option<PathBuf> {
        let tool = self.home().join("bin").join(name);
        let real = paths::real(&tool).ok().filter(|real| real.starts_with(self.home()))?;
        let header = File::open(&real).ok()?.bytes_at(0, 4096).ok()?;
        let runs_here =
            jdk_places::is_native_executable(&real, &header) && arch::mismatch(&header).is_none();
        (runs_here && trust::is_protected(&real)).then_some(tool)
    }

    /// Whether it is whole, is for this machine, and can be changed by none but this user and root.
    pub fn is_usable(&self) -> bool {
        let Folders { home, root, libraries } = &self.folders;
        let in_vm_folder =
            |folder: PathBuf| Some(folder.join(jdk_files::LIBJVM)).filter(|vm| vm.exists());
        let libjvm = in_vm_folder(libraries.join("server")).or_else(|| {
            files::entries_in(libraries).find_map(|folder| in_vm_folder(folder.path()))
        });
        let classes = ["lib/modules", "lib/rt.jar"]
            .map(|name| root.join(name))
            .into_iter()
            .find(|file| file.exists());
        let (Some(libjvm), Some(classes)) = (libjvm, classes) else { return false };
        let launcher = Some(libraries.join(jdk_files::LIBJLI)).filter(|library| library.exists());
        let files = [libjvm, classes, libraries.join(jdk_files::LIBJAVA), home.join("bin")];
        let parts: Set<_> = files
            .iter()
            .chain(&launcher)
            .flat_map(|file| file.ancestors().take_while(|part| part.starts_with(home)))
            .collect();
        self.tool(Path::new(jdk_files::JAVA)).is_some()
            && parts.into_iter().all(trust::is_protected)
            && home.ancestors().skip(1).all(trust::protects_its_entries)
    }

    /// As in `/opt/jdk (Java 21)`.
    pub fn description(&self) -> Bytes {
        crate::message!("{} (Java {})", self.home(), self.version.feature)
    }
}

/// Each JDK once, the default ones first. Some may not be [usable](Installed::is_usable).
pub fn candidates() -> Vec<Installed> {
    let mut seen = Set::default();
    let folders = places::all().into_iter().filter_map(|place| Folders::at(&place));
    folders
        .filter(|folders| seen.insert(folders.libraries.clone()))
        .filter_map(Installed::in_folders)
        .collect()
}

pub fn discover() -> Vec<Installed> {
    candidates().into_iter().filter(Installed::is_usable).collect()
}
