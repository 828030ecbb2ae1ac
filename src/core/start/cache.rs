//! The cache's folder: where it is, whether it can be trusted, and how large it may grow.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::entry::{Activity, Entry};
use super::recipe::Recipe;
use crate::installation::settings::Settings;
use crate::message;
use crate::os::files::{self, Readers};
use crate::os::{self, ToPath, paths, stamp};
use crate::text::Bytes;

const MOST_BYTES: u64 = 1 << 30;
/// The cache leaves this much of the disk to others.
const LEAST_FREE_SPACE: u64 = 256 << 20;

#[derive(Clone)]
pub struct Cache {
    pub folder: PathBuf,
}

impl Cache {
    /// Finds the folder, creating it if need be, or says why there is none to use.
    pub fn open(settings: &Settings) -> Result<Self, Bytes> {
        let Some(folder) = settings.cache_dir.clone().or_else(default_folder) else {
            return Err(message!("there is no home directory"));
        };
        if let Ok(real) = folder.canonicalize() {
            return Self::at(real);
        }
        // Before anything is created: root must leave nothing in the home of a user of sudo.
        if let Some(existing) = folder.ancestors().find_map(|folder| folder.canonicalize().ok()) {
            check_ancestry(&existing)?;
        }
        match files::create_private(&folder).and_then(|()| folder.canonicalize()) {
            Ok(real) => Self::at(real),
            Err(error) => Err(message!("cannot create {}: {}", folder, os::describe(&error))),
        }
    }

    /// An archive is code, so nobody but this user and root may be able to put one here.
    pub(super) fn at(folder: PathBuf) -> Result<Self, Bytes> {
        check_ancestry(&folder)?;
        if !folder.metadata().is_ok_and(|found| found.is_dir() && stamp::is_trusted(&found)) {
            return Err(message!("others can write in {}", folder));
        }
        if paths::to_bytes(&folder).iter().any(|byte| b"%:\"\n".contains(byte)) {
            return Err(message!("{} has a character that VM options cannot carry", folder));
        }
        Ok(Self { folder })
    }

    pub fn entry(&self, recipe: &Recipe) -> Entry {
        Entry { folder: self.folder.join(recipe.key()) }
    }

    /// The entries, the most recently used first. Other files in the folder are not ours.
    pub fn entries(&self) -> Vec<Entry> {
        let mut by_use: Vec<_> =
            self.unsorted().map(|entry| (entry.last_used(), entry.folder)).collect();
        by_use.sort();
        by_use.into_iter().rev().map(|(_, folder)| Entry { folder }).collect()
    }

    pub(super) fn has_interrupted_record(&self) -> bool {
        self.unsorted().any(|entry| entry.activity() == Activity::Interrupted)
    }

    fn unsorted(&self) -> impl Iterator<Item = Entry> {
        let is_key = |name: &Bytes| name.len() == 32 && name.iter().all(u8::is_ascii_hexdigit);
        let keys = files::names_in(&self.folder).filter(is_key);
        keys.map(|key| Entry { folder: self.folder.join(key.to_path()) })
    }

    /// The lock that the one background builder holds for as long as it lives.
    pub(super) fn try_lock_for_builder(&self) -> io::Result<File> {
        let file = files::create(&self.folder.join(".builder"), Readers::Owner)?;
        file.try_lock()?;
        Ok(file)
    }

    /// Removes the least recently used entries, until `reserved` more bytes would fit.
    pub(super) fn trim(&self, reserved: u64) {
        let mut total = reserved;
        for entry in self.entries() {
            total += entry.size();
            if total > MOST_BYTES {
                // One that is being worked on stays until the next build.
                let _ = entry.remove();
            }
        }
    }
}

/// Whether `wanted` more bytes may be written in `folder`.
pub(super) fn has_room(folder: &Path, wanted: u64) -> bool {
    files::room_for_file(folder) >= LEAST_FREE_SPACE + wanted
}

fn default_folder() -> Option<PathBuf> {
    let absolute =
        |name| std::env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    if let Some(caches) = absolute("XDG_CACHE_HOME") {
        return Some(caches.join("jli"));
    }
    absolute("HOME").filter(|home| home.is_dir()).map(|home| home.join(".cache/jli"))
}

fn check_ancestry(folder: &Path) -> Result<(), Bytes> {
    for ancestor in folder.ancestors() {
        if !ancestor.metadata().is_ok_and(|found| stamp::protects_its_entries(&found)) {
            return Err(message!("others can write in {}", ancestor));
        }
    }
    Ok(())
}
