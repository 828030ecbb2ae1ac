//! This version's folder in the cache: whether it can be trusted, and how large it may grow.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Entry, Program, root, store};
use crate::installation::settings::Settings;
use crate::message;
use crate::os::files::{self, Readers};
use crate::os::{self, ToPath, paths, trust};
use crate::text::Bytes;

const BUILDER_LOCK: &str = ".builder";
const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const LONGEST_DISUSE: Duration = DAY.saturating_mul(30);
const KEY_LENGTH: usize = 32;
/// The cache leaves this much of the disk to others.
const LEAST_FREE_SPACE: u64 = 256 << 20;

#[derive(Clone)]
pub struct Cache {
    pub folder: PathBuf,
    pub most_bytes: u64,
}

impl Cache {
    /// Finds the folder, which need not exist yet, or says why there is none to use.
    pub fn find(settings: &Settings) -> Result<Self, Bytes> {
        let Some(root) = root::named_by(settings) else {
            return Err(message!("there is no home directory"));
        };
        let folder = root::own_folder(&root.canonicalize().unwrap_or(root));
        Self { folder, most_bytes: settings.cache_size }.checked()
    }

    /// The same, but the folder is created.
    pub fn open(settings: &Settings) -> Result<Self, Bytes> {
        let cache = Self::find(settings)?;
        if cache.folder.exists() {
            return Ok(cache);
        }
        match root::create_marked(&cache.folder) {
            Ok(()) => Self::find(settings),
            Err(error) => Err(message!("cannot create {}: {}", cache.folder, os::describe(&error))),
        }
    }

    /// An archive is code, so nobody but this user and root may be able to put one here. That also keeps
    /// root from leaving files in the home of a user of sudo.
    pub fn checked(self) -> Result<Self, Bytes> {
        let folder = &self.folder;
        let existing =
            folder.ancestors().find_map(|folder| folder.canonicalize().ok()).unwrap_or_default();
        if let Some(open) = existing.ancestors().find(|folder| !trust::protects_its_entries(folder))
        {
            Err(message!("others can write in {}", open))
        } else if folder.symlink_metadata().is_ok() && !root::is_marked(folder) {
            Err(message!("{} was not made by this library", folder))
        } else if paths::to_bytes(folder).iter().any(|byte| b"%:\"\n".contains(byte)) {
            Err(message!("{} has a character that VM options cannot carry", folder))
        } else {
            Ok(self)
        }
    }

    pub fn entry(&self, key: &str) -> Entry {
        Entry { folder: self.folder.join(key) }
    }

    pub fn notes_of(&self, program: &Program) -> PathBuf {
        self.folder.join(program.name())
    }

    /// The entries that have an index or a record, the most recently used first.
    pub fn entries(&self) -> Vec<Entry> {
        let mut entries: Vec<_> =
            self.folders("").filter(|entry| entry.last_run().is_some()).collect();
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.last_used()));
        entries
    }

    /// Whatever is named like an entry, and starts with `prefix`.
    pub fn folders(&self, prefix: &str) -> impl Iterator<Item = Entry> {
        let is_key =
            move |name: &Bytes| name.len() == KEY_LENGTH && name.starts_with(prefix.as_bytes());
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
    pub fn try_lock_for_builder(&self) -> io::Result<File> {
        let file = files::create(&self.folder.join(BUILDER_LOCK), Readers::Owner)?;
        file.try_lock()?;
        Ok(file)
    }

    /// Removes the notes without an entry and the folders of other versions, if they are unused for so
    /// long. The caller holds the lock.
    pub fn remove_litter(&self, disuse: Duration) {
        root::remove_other_versions(&self.folder, disuse);
        for name in files::names_in(&self.folder).filter_map(|name| String::from_utf8(name).ok()) {
            let (program, path) =
                (name.split('.').next().unwrap_or_default(), self.folder.join(&name));
            if program.len() == KEY_LENGTH / 2
                && is_unused(&path, disuse)
                && self.folders(&name).next().is_none()
            {
                let _ = fs::remove_file(path);
            }
        }
    }

    /// Whether no builder has run for a day. One that has nothing to build still trims.
    pub fn is_due_for_trimming(&self) -> bool {
        store::age_of(&self.folder.join(BUILDER_LOCK)).is_some_and(|age| age > DAY)
            && files::may_write(&self.folder)
    }

    /// Removes what is of no use, and then the least recently used entries until the rest fits. The
    /// caller holds the lock.
    pub fn trim(&self) {
        for entry in self.folders("") {
            entry.sweep();
        }
        let mut total = 0;
        for entry in self.entries() {
            let has_jdk = entry.last_run().is_some_and(|run| run.program.libjvm.to_path().exists());
            let size = entry.size();
            if total + size > self.most_bytes
                || !has_jdk
                || is_unused(&entry.folder, LONGEST_DISUSE)
            {
                // What stays is tried again after the next build.
                let _ = entry.remove();
            } else {
                total += size;
            }
        }
        self.remove_litter(LONGEST_DISUSE);
    }

    /// Whether `wanted` more bytes may be written to the disk.
    pub fn has_room(&self, wanted: u64) -> bool {
        files::room_for_file(&self.folder) >= LEAST_FREE_SPACE + wanted
    }
}

fn is_unused(path: &Path, disuse: Duration) -> bool {
    store::age_of(path).is_some_and(|age| age >= disuse)
}
