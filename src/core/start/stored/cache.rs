//! This version's folder in the cache: whether it can be trusted, and how large it may grow.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::keys::{self, Kind};
use super::root::{self, BUILDER_LOCK};
use super::{Entry, Program, Record, store};
use crate::installation::settings::Settings;
use crate::message;
use crate::os::files::{self, Readers};
use crate::os::{self, ToPath, paths, trust};
use crate::text::Bytes;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const LONGEST_DISUSE: Duration = DAY.saturating_mul(30);
/// Writing notes takes milliseconds, so the writer of an older draft is dead.
const LONGEST_DRAFT: Duration = Duration::from_secs(60);
/// The notes of programs without an entry go at once if all notes take more than one part in so many of the cache.
const SHARE_OF_NOTES: u64 = 10;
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

    /// Like [`Self::find`], but the folder is created.
    pub fn open(settings: &Settings) -> Result<Self, Bytes> {
        let cache = Self::find(settings)?;
        if root::is_marked(&cache.folder) {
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
        } else if folder.symlink_metadata().is_ok() && !store::is_trusted_folder(folder) {
            Err(message!("{} is no plain folder, or others can write in it", folder))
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

    /// The entries whose keys start with `prefix`, whatever they hold.
    pub fn folders(&self, prefix: &str) -> impl Iterator<Item = Entry> {
        let is_wanted = move |name: &Bytes| {
            name.starts_with(prefix.as_bytes()) && keys::kind_of(name) == Some(Kind::Entry)
        };
        let keys = files::names_in(&self.folder).filter(is_wanted);
        keys.map(|key| Entry { folder: self.folder.join(key.to_path()) })
    }

    pub fn waiting_record(&self) -> Option<Record> {
        let mut records = self.folders("").filter(Entry::is_trusted).map(|entry| entry.record());
        records.find(Record::waits_for_builder)
    }

    /// Waits until nobody else builds or removes anything.
    pub fn lock(&self) -> io::Result<File> {
        files::lock(&self.folder)
    }

    /// The lock that the one background builder holds for as long as it lives.
    pub fn try_lock_for_builder(&self) -> io::Result<File> {
        let file = files::create(&self.folder.join(BUILDER_LOCK), Readers::Owner)?;
        file.try_lock()?;
        Ok(file)
    }

    pub fn has_background_builder(&self) -> bool {
        files::is_locked(&self.folder.join(BUILDER_LOCK))
    }

    /// Removes the notes without an entry, if they are unused for so long. The caller holds the lock.
    pub fn remove_stray_notes(&self, disuse: Duration) {
        for (path, kind) in self.notes_and_drafts() {
            let program = path.file_name().unwrap_or_default().to_string_lossy();
            let is_stray = match kind {
                Kind::Draft => is_unused(&path, disuse.min(LONGEST_DRAFT)),
                _ => is_unused(&path, disuse) && self.folders(&program).next().is_none(),
            };
            if is_stray {
                let _ = fs::remove_file(&path);
            }
        }
    }

    fn notes_and_drafts(&self) -> impl Iterator<Item = (PathBuf, Kind)> {
        let classify =
            |name: Bytes| Some((self.folder.join(name.to_path()), keys::kind_of(&name)?));
        files::names_in(&self.folder).filter_map(classify).filter(|(_, kind)| *kind != Kind::Entry)
    }

    fn size_of_notes(&self) -> u64 {
        self.notes_and_drafts().map(|(path, _)| store::size_of_tree(&path)).sum()
    }

    /// The part of the limit that the notes leave.
    pub fn most_bytes_of_entries(&self) -> u64 {
        self.most_bytes.saturating_sub(self.size_of_notes())
    }

    /// Whether no builder has run for a day. One that has nothing to build still trims.
    pub fn is_due_for_trimming(&self) -> bool {
        let lock = self.folder.join(BUILDER_LOCK);
        // A cache that only `jli cache warm` has filled has no such file.
        store::age_of(if lock.exists() { &lock } else { &self.folder }).is_some_and(|age| age > DAY)
            && files::may_write(&self.folder)
    }

    /// Removes what is of no use, and then the least recently used entries until the rest fits. The
    /// caller holds the lock.
    pub fn trim(&self) {
        for entry in self.folders("") {
            entry.sweep();
        }
        let are_notes_too_large = self.size_of_notes() > self.most_bytes / SHARE_OF_NOTES;
        self.remove_stray_notes(if are_notes_too_large { Duration::ZERO } else { LONGEST_DISUSE });
        root::remove_other_versions(&self.folder, LONGEST_DISUSE);
        let most_bytes = self.most_bytes_of_entries();
        let mut total = 0;
        for entry in self.entries() {
            let has_jdk = entry.last_run().is_some_and(|run| run.program.libjvm.to_path().exists());
            let size = entry.size();
            if total + size > most_bytes || !has_jdk || is_unused(&entry.folder, LONGEST_DISUSE) {
                // What stays is tried again after the next build.
                let _ = entry.remove();
            } else {
                total += size;
            }
        }
    }

    /// Whether `wanted` more bytes may be written to the disk.
    pub fn has_room(&self, wanted: u64) -> bool {
        files::room_for_file(&self.folder).is_ok_and(|room| room >= LEAST_FREE_SPACE + wanted)
    }
}

fn is_unused(path: &Path, disuse: Duration) -> bool {
    store::age_of(path).is_some_and(|age| age >= disuse)
}
