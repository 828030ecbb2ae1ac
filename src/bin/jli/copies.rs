//! The copies of libjli.so in a JDK, or in what is left of one.

use std::fs;
use std::path::{Path, PathBuf};

use jli_core::os::jdk_files::{LIBJAVA, LIBJLI};
use jli_core::os::jdk_places::LIBRARY_FOLDER;
use jli_core::os::paths;

use crate::package;
use crate::slot::Slot;

pub struct Copies {
    /// The folders in which the JDK may have a library of its own.
    folders: Vec<PathBuf>,
    /// The folders of its executables, unless they are among those.
    pub bins: Vec<Slot>,
}

impl Copies {
    /// `libraries` is the folder of the JDK's libjava.
    pub fn in_home(home: &Path, libraries: Option<&Path>) -> Self {
        let (mut folders, mut bins) = (Vec::new(), Vec::new());
        for root in [home, &home.join("jre")] {
            list_folders(root.join(LIBRARY_FOLDER), 2, &mut folders);
            list_folders(root.join("bin"), 0, &mut bins);
        }
        // A conda prefix may hold another runtime, or this command's own library.
        let own_library = package::library().ok();
        for list in [&mut folders, &mut bins] {
            list.retain(|folder| {
                let is_foreign =
                    Some(folder.as_path()) != libraries && folder.join(LIBJAVA).exists();
                let is_own = own_library.as_deref() == Some(&folder.join(LIBJLI))
                    && !Slot::new(folder).has_backup();
                !is_foreign && !is_own
            });
            *list = list.iter().filter_map(|folder| paths::real(folder).ok()).collect();
            list.sort();
            list.dedup();
        }
        bins.retain(|bin| !folders.contains(bin));
        Self { folders, bins: bins.iter().map(|bin| Slot::new(bin)).collect() }
    }

    /// The libraries that `jli install` has added beside the executables.
    pub fn added(&self) -> Vec<Slot> {
        self.bins.iter().filter(|bin| is_added(bin)).cloned().collect()
    }

    /// The places of the JDK's own library, each once. A link to another copy is not one.
    pub fn slots(&self) -> Vec<Slot> {
        let has_added = !self.added().is_empty();
        let leads_to_a_copy = |link: &Path| {
            link.is_symlink()
                && paths::real(link)
                    .is_ok_and(|real| self.folders.iter().any(|folder| folder.join(LIBJLI) == real))
        };
        let slots = self.folders.iter().map(|folder| Slot::new(folder));
        slots
            .chain(self.bins.iter().filter(|bin| !is_added(bin)).cloned())
            .filter(|slot| {
                (slot.library.exists() && !leads_to_a_copy(&slot.library))
                    || slot.is_marked()
                    || slot.is_half_replaced()
                    || slot.conf_backup.exists()
                    || (has_added && slot.conf.exists())
            })
            .collect()
    }

    /// Those in whose folders an installer writes. `bin` counts only if it is needed.
    pub fn to_write(&self, adds: bool) -> Vec<Slot> {
        let bins = self.bins.iter().filter(|bin| adds || is_added(bin) || bin.has_leftovers());
        self.slots().into_iter().chain(bins.cloned()).collect()
    }

    /// Whether `jli install` has been run, and not been undone. A package manager leaves the signs alone.
    pub fn is_installed(&self) -> bool {
        !self.added().is_empty() || self.slots().iter().any(Slot::is_marked)
    }
}

pub fn is_added(bin: &Slot) -> bool {
    bin.is_ours() && !bin.has_backup() && !bin.library.is_symlink()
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
