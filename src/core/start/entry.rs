//! One entry of the cache: a folder that holds
//!
//! - `index`, which says what has been built. Renaming a new one over it is the only way in which an
//!   archive comes into use or goes out of it.
//! - a folder for each archive. Every program that uses one holds a shared lock on it, and an
//!   archive that the index no longer names goes once nobody does.
//! - `record`, while a run's record is being made or waits for the builder.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use borsh::{BorshDeserialize, BorshSerialize};

use super::archive::Archive;
use super::notes::Notes;
use super::reasons::NotBuilt;
use super::recipe::Recipe;
use super::record::{Progress, Record};
use super::store;
use crate::os::files::{self, Readers};
use crate::os::{ToPath, trust};

/// A first run may be untypical, so the records of so many are merged.
pub const RECORDS_TO_MERGE: u32 = 3;
/// How long a failure is remembered.
pub const RETRY_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Clone, PartialEq)]
pub struct Entry {
    pub folder: PathBuf,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Index {
    /// That of the last launch that was recorded.
    pub recipe: Recipe,
    /// How many records the builder has taken up.
    pub records: u32,
    pub built: Result<Archive, NotBuilt>,
}

impl Entry {
    pub fn key(&self) -> String {
        self.folder.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Whether nobody but this user and root can have put anything into it.
    pub fn is_trusted(&self) -> bool {
        self.folder
            .symlink_metadata()
            .is_ok_and(|found| found.is_dir() && trust::is_protected_as(&self.folder, &found))
    }

    pub fn index(&self) -> Option<Index> {
        self.is_trusted().then(|| store::read(&self.index_file()))?
    }

    pub(super) fn index_file(&self) -> PathBuf {
        self.folder.join("index")
    }

    pub(super) fn replace_index(&self, index: &Index) -> io::Result<()> {
        files::create_private(&self.folder)?;
        store::replace(&self.index_file(), index, Readers::All)
    }

    /// Whether it has an archive whose own files, and the JDK's, are as they were.
    pub fn is_ready(&self) -> bool {
        let Some(Index { recipe, built: Ok(archive), .. }) = self.index() else { return false };
        let mut notes = Notes::read(&self.folder.with_file_name(recipe.family.name()));
        archive.hold(&self.folder, &recipe.family, &mut notes).is_ok()
    }

    pub fn record(&self) -> Record {
        Record { folder: self.folder.join("record") }
    }

    /// Whether a launch for it has ever reached its main class.
    pub(super) fn is_begun(&self) -> bool {
        self.index_file().exists() || self.record().progress() != Progress::Absent
    }

    pub fn recipe(&self) -> Option<Recipe> {
        self.index().map(|index| index.recipe).or_else(|| Some(self.record().request()?.recipe))
    }

    pub(super) fn mark_used(&self) {
        // A failure only makes the entry go sooner.
        let _ = File::open(&self.folder).and_then(|folder| folder.set_modified(SystemTime::now()));
    }

    pub fn last_used(&self) -> Option<SystemTime> {
        self.folder.symlink_metadata().ok()?.modified().ok()
    }

    pub fn size(&self) -> u64 {
        let inner = self.parts().flat_map(|part| files::entries_in(&part).map(|file| file.path()));
        self.parts().chain(inner).filter_map(|path| Some(path.symlink_metadata().ok()?.len())).sum()
    }

    /// Lets other users use the archive. What the recorded runs have left stays private.
    pub fn publish(&self) -> io::Result<()> {
        files::let_all_read(&self.folder)
    }

    /// No launch finds the entry afterwards. Tells whether all is gone, or a running program still
    /// needs its archive. The caller holds the cache's lock.
    pub fn remove(&self) -> io::Result<bool> {
        self.record().remove();
        match fs::remove_file(self.index_file()) {
            Err(error) if error.kind() != io::ErrorKind::NotFound && self.is_trusted() => {
                Err(error)
            }
            _ => Ok(self.sweep()),
        }
    }

    /// Removes what is neither named by the index nor in use, and tells whether that was all. An
    /// entry of another version or owner has no index for us. The caller holds the cache's lock.
    pub(super) fn sweep(&self) -> bool {
        let mut wanted = Vec::new();
        match self.index().map(|index| index.built) {
            Some(Ok(archive)) => wanted.extend([self.index_file(), archive.folder.to_path()]),
            Some(Err(_)) => wanted.push(self.index_file()),
            None => {}
        }
        if self.is_trusted() && self.record().progress() != Progress::Absent {
            wanted.push(self.record().folder);
        }
        if self.folder.is_symlink() {
            return fs::remove_file(&self.folder).is_ok();
        }
        for part in self.parts().filter(|part| !wanted.contains(part)) {
            // What stays is tried again after the next build.
            let _ = remove_unless_locked(&part);
        }
        fs::remove_dir(&self.folder).is_ok()
    }

    fn parts(&self) -> impl Iterator<Item = PathBuf> {
        files::entries_in(&self.folder).map(|file| file.path())
    }
}

fn remove_unless_locked(path: &Path) -> io::Result<()> {
    if !path.symlink_metadata()?.is_dir() {
        return fs::remove_file(path);
    }
    let _lock = files::try_lock(path)?;
    fs::remove_dir_all(path)
}
