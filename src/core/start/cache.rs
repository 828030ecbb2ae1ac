//! This version's folder in the cache: whether it can be trusted, and how large it may grow.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::entry::{Entry, RETRY_AFTER};
use super::recipe::Family;
use super::{root, store};
use crate::installation::settings::Settings;
use crate::message;
use crate::os::files::{self, Readers};
use crate::os::{self, ToPath, paths, trust};
use crate::text::Bytes;

const BUILDER_LOCK: &str = ".builder";
const LONGEST_DISUSE: Duration = Duration::from_secs(30 * 24 * 60 * 60);
const KEY_LENGTH: usize = 32;
const MOST_BYTES: u64 = 1 << 30;
/// The cache leaves this much of the disk to others.
const LEAST_FREE_SPACE: u64 = 256 << 20;

#[derive(Clone)]
pub struct Cache {
    pub folder: PathBuf,
}

impl Cache {
    /// Finds the folder, which need not exist yet, or says why there is none to use.
    pub fn find(settings: &Settings) -> Result<Self, Bytes> {
        let Some(root) = root::named_by(settings) else {
            return Err(message!("there is no home directory"));
        };
        let folder = root::own_folder(&root.canonicalize().unwrap_or(root));
        if folder.symlink_metadata().is_ok() {
            return Self::at(folder);
        }
        // Root must leave nothing in the home of a user of sudo.
        if let Some(existing) = folder.ancestors().find_map(|folder| folder.canonicalize().ok()) {
            check_ancestry(&existing)?;
        }
        Ok(Self { folder })
    }

    /// The same, but the folder is created.
    pub fn open(settings: &Settings) -> Result<Self, Bytes> {
        let Self { folder } = Self::find(settings)?;
        if root::is_marked(&folder) {
            return Ok(Self { folder });
        }
        match root::create_marked(&folder).and_then(|()| folder.canonicalize()) {
            Ok(real) => Self::at(real),
            Err(error) => Err(message!("cannot create {}: {}", folder, os::describe(&error))),
        }
    }

    /// An archive is code, so nobody but this user and root may be able to put one here.
    pub(super) fn at(folder: PathBuf) -> Result<Self, Bytes> {
        check_ancestry(&folder)?;
        if !root::is_marked(&folder) {
            return Err(message!(
                "{} was not made by this library, or others can write in it",
                folder
            ));
        }
        if paths::to_bytes(&folder).iter().any(|byte| b"%:\"\n".contains(byte)) {
            return Err(message!("{} has a character that VM options cannot carry", folder));
        }
        Ok(Self { folder })
    }

    pub fn entry(&self, key: &str) -> Entry {
        Entry { folder: self.folder.join(key) }
    }

    /// The file of a family's notes.
    pub(super) fn notes_of(&self, family: &Family) -> PathBuf {
        self.folder.join(family.name())
    }

    /// The entries that have an index or a record, the most recently used first.
    pub fn entries(&self) -> Vec<Entry> {
        let mut entries: Vec<_> =
            self.folders("").filter(|entry| entry.recipe().is_some()).collect();
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.last_used()));
        entries
    }

    /// Whatever is named like an entry, and starts with `prefix`.
    pub(super) fn folders(&self, prefix: &str) -> impl Iterator<Item = Entry> {
        let is_key =
            move |name: &Bytes| is_hex(name, KEY_LENGTH) && name.starts_with(prefix.as_bytes());
        let keys = files::names_in(&self.folder).filter(is_key);
        keys.map(|key| Entry { folder: self.folder.join(key.to_path()) })
    }

    /// Waits until nobody else builds or removes anything.
    pub fn lock(&self) -> io::Result<File> {
        let lock = files::lock(&self.folder)?;
        // Its mtime tells when the cache was last trimmed.
        files::create(&self.folder.join(BUILDER_LOCK), Readers::Owner)?;
        Ok(lock)
    }

    /// The lock that the one background builder holds for as long as it lives.
    pub(super) fn try_lock_for_builder(&self) -> io::Result<File> {
        let file = files::create(&self.folder.join(BUILDER_LOCK), Readers::Owner)?;
        file.try_lock()?;
        Ok(file)
    }

    /// Removes all, and returns the entries of which a running program still needs a part.
    pub fn clear(&self) -> io::Result<Vec<Entry>> {
        let (_lock, mut in_use) = (self.lock()?, Vec::new());
        for entry in self.folders("") {
            if !entry.remove()? {
                in_use.push(entry);
            }
        }
        self.remove_notes(|_| true);
        root::remove_other_versions(&self.folder, Duration::ZERO);
        Ok(in_use)
    }

    /// Whether no builder has run for a day. One that has nothing to build still trims.
    pub(super) fn is_due_for_trimming(&self) -> bool {
        store::age_of(&self.folder.join(BUILDER_LOCK)).is_some_and(|age| age > RETRY_AFTER)
            && files::may_write(&self.folder)
    }

    /// Removes what is of no use, and then the least recently used entries until `reserved` more
    /// bytes would fit. The caller holds the lock.
    pub(super) fn trim(&self, reserved: u64) {
        let is_forgotten =
            |path: &Path| store::age_of(path).is_some_and(|age| age > LONGEST_DISUSE);
        root::remove_other_versions(&self.folder, LONGEST_DISUSE);
        self.folders("").for_each(|entry| _ = entry.sweep());
        let mut total = reserved;
        for entry in self.entries() {
            let has_jdk =
                entry.recipe().is_some_and(|recipe| recipe.family.libjvm.to_path().exists());
            let size = entry.size();
            if total + size > MOST_BYTES || !has_jdk || is_forgotten(&entry.folder) {
                let _ = entry.remove();
            } else {
                total += size;
            }
        }
        self.remove_notes(|name| {
            is_forgotten(&self.folder.join(name)) && self.folders(name).next().is_none()
        });
    }

    fn remove_notes(&self, is_unwanted: impl Fn(&str) -> bool) {
        for name in files::names_in(&self.folder).filter_map(|name| String::from_utf8(name).ok()) {
            let family = name.split('.').next().unwrap_or_default();
            if is_hex(family.as_bytes(), KEY_LENGTH / 2) && is_unwanted(&name) {
                let _ = fs::remove_file(self.folder.join(name));
            }
        }
    }
}

fn is_hex(name: &[u8], length: usize) -> bool {
    name.len() == length && name.iter().all(u8::is_ascii_hexdigit)
}

/// Whether `wanted` more bytes may be written in `folder`.
pub(super) fn has_room(folder: &Path, wanted: u64) -> bool {
    files::room_for_file(folder) >= LEAST_FREE_SPACE + wanted
}

fn check_ancestry(folder: &Path) -> Result<(), Bytes> {
    for ancestor in folder.ancestors() {
        if !trust::protects_its_entries(ancestor) {
            return Err(message!("others can write in {}", ancestor));
        }
    }
    Ok(())
}
