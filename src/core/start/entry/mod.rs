//! One entry of the cache: a folder that goes from record to archive.
//!
//! A lock on the folder is held by the run that records and then by the builder. The recipe's file
//! is named for the stage: `recording`, then `pending`, and at last `built` or `failed`. Only
//! `inputs`, which is written last and lists the archive too, makes an archive usable.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::archive::{Archive, CheckedArchive};
use super::recipe::Recipe;
use crate::os::files;

/// Ends the name of every archive, so that a child JVM can tell an option that names one.
pub const MARK: &str = ".jli-start";

const RECORDING: &str = "recording";
const PENDING: &str = "pending";
const BUILT: &str = "built";
const FAILED: &str = "failed";
const INPUTS: &str = "inputs";
const LOG: &str = "log";
const REFUSED: &str = "refused-";

/// How long a failed build, or a repeated refusal, is remembered.
const RETRY_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Clone)]
pub struct Entry {
    pub folder: PathBuf,
}

/// What an entry has to offer.
pub enum State {
    Empty,
    Failed,
    /// This input has changed.
    Stale(PathBuf),
    Ready(CheckedArchive),
}

/// What is going on in an entry.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    Idle,
    Recording,
    /// The run that was recording has been killed.
    Interrupted,
    /// The record is complete, and waits for a builder or has one.
    Building,
}

/// How often the VM has lately refused the entry's archive under one set of options.
pub struct Refusals {
    /// Grows by a byte each time.
    file: PathBuf,
    count: u64,
}

impl Refusals {
    /// A new archive has not helped, so the options are the cause.
    pub(super) fn are_final(&self) -> bool {
        self.count >= 2
    }
}

impl Entry {
    pub fn state(&self) -> State {
        let Some(archive) = self.archive() else {
            return if is_recent(&self.file(FAILED)) { State::Failed } else { State::Empty };
        };
        let checked = match archive.check() {
            Ok(checked) => checked,
            Err(changed) => return State::Stale(changed),
        };
        if checked.is_worth_storing
            && let Ok(_lock) = self.try_lock()
            && checked.path().exists()
        {
            // A read-only cache still serves; it only computes the digests each time.
            let _ = self.replace(INPUTS, &checked.encode());
        }
        State::Ready(checked)
    }

    pub fn activity(&self) -> Activity {
        if self.file(PENDING).exists() {
            Activity::Building
        } else if !self.file(RECORDING).exists() {
            Activity::Idle
        } else if self.try_lock().is_ok() {
            Activity::Interrupted
        } else {
            Activity::Recording
        }
    }

    fn archive(&self) -> Option<Archive> {
        let mut archive = Archive::decode(&fs::read(self.file(INPUTS)).ok()?)?;
        // The cache may have been moved.
        archive.file.path = self.folder.join(archive.file.path.file_name()?);
        Some(archive)
    }

    /// Whether a build has succeeded, whatever has become of its inputs since.
    pub(super) fn has_archive(&self) -> bool {
        self.file(INPUTS).exists()
    }

    pub fn recipe(&self) -> Option<Recipe> {
        [PENDING, RECORDING, BUILT, FAILED].into_iter().find_map(|name| {
            let recipe = Recipe::decode(&fs::read(self.file(name)).ok()?)?;
            self.folder.ends_with(recipe.key()).then_some(recipe)
        })
    }

    /// Fails with `WouldBlock` while a run records here or a builder works.
    pub(super) fn try_lock(&self) -> io::Result<File> {
        files::try_lock(&self.folder)
    }

    /// Empties the entry. The caller holds its lock.
    pub(super) fn begin_recording(&self, recipe: &Recipe) -> io::Result<()> {
        self.remove_files(|path| !is_refusal(path) || !is_recent(path));
        self.replace(RECORDING, &recipe.encode())
    }

    pub(super) fn finish_recording(&self) -> io::Result<()> {
        fs::rename(self.file(RECORDING), self.file(PENDING))
    }

    /// Ends a build, and tells whether there is an archive now.
    pub(super) fn conclude(&self, archive: Option<&Archive>) -> bool {
        let stored = archive.filter(|archive| self.replace(INPUTS, &archive.encode()).is_ok());
        self.remove_files(|path| {
            let is_archive = stored.is_some_and(|archive| archive.file.path == path);
            let is_lasting = [INPUTS, PENDING, LOG].iter().any(|name| path.ends_with(name));
            !(is_archive || is_lasting || is_refusal(path))
        });
        // A rename needs no room, so even a full disk remembers the failure.
        let outcome = if stored.is_some() { BUILT } else { FAILED };
        let _ = touch(&self.file(PENDING));
        let _ = fs::rename(self.file(PENDING), self.file(outcome));
        stored.is_some()
    }

    pub(super) fn refusals(&self, options_digest: u128) -> Refusals {
        let file = self.file(&format!("{REFUSED}{options_digest:032x}"));
        let count = match file.metadata() {
            Ok(found) if is_recent(&file) => found.len(),
            _ => 0,
        };
        Refusals { file, count }
    }

    /// After a first refusal the next run learns anew. After a second, the archive stays for runs
    /// with other options.
    pub(super) fn note_refusal(&self, earlier: &Refusals) {
        let Ok(_lock) = self.try_lock() else { return };
        let tally = vec![b'|'; earlier.count as usize + 1];
        if fs::write(&earlier.file, tally).is_ok() && earlier.count == 0 {
            let _ = fs::remove_file(self.file(INPUTS));
        }
    }

    pub(super) fn mark_used(&self) {
        // Fails in a read-only cache, where nothing is evicted either.
        let _ = touch(&self.folder);
    }

    pub fn last_used(&self) -> Option<SystemTime> {
        modified(&self.folder)
    }

    pub fn size(&self) -> u64 {
        let paths = self.files().chain([self.folder.clone()]);
        paths.filter_map(|path| Some(path.metadata().ok()?.len())).sum()
    }

    /// Fails with `WouldBlock` while a run records here or a builder works.
    pub fn remove(&self) -> io::Result<()> {
        let _lock = self.try_lock()?;
        self.remove_while_locked()
    }

    pub(super) fn remove_while_locked(&self) -> io::Result<()> {
        self.remove_files(|_| true);
        fs::remove_dir(&self.folder)
    }

    /// The VM's own list of the classes that the recording run has loaded.
    pub(super) fn class_list(&self) -> PathBuf {
        self.file("classes")
    }

    /// The VM's log of the same.
    pub(super) fn load_log(&self) -> PathBuf {
        self.file("loads")
    }

    /// What the builder and its VMs had to say.
    pub fn log(&self) -> PathBuf {
        self.file(LOG)
    }

    pub(super) fn add_to_log(&self, line: &[u8]) {
        let log = File::options().create(true).append(true).open(self.log());
        // Nothing depends on the log.
        let _ = log.and_then(|mut log| log.write_all(&[line, b"\n"].concat()));
    }

    pub(super) fn file(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    fn remove_files(&self, is_unwanted: impl Fn(&Path) -> bool) {
        for path in self.files().filter(|path| is_unwanted(path)) {
            // A file that stays is harmless: an archive counts only with a matching digest.
            let _ = fs::remove_file(path);
        }
    }

    fn files(&self) -> impl Iterator<Item = PathBuf> {
        files::entries_in(&self.folder).map(|file| file.path())
    }

    fn replace(&self, name: &str, content: &[u8]) -> io::Result<()> {
        fs::write(self.file("new"), content)?;
        fs::rename(self.file("new"), self.file(name))
    }
}

fn is_refusal(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(REFUSED.as_bytes()))
}

fn is_recent(path: &Path) -> bool {
    modified(path).is_some_and(|time| time.elapsed().is_ok_and(|age| age < RETRY_AFTER))
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}

fn touch(path: &Path) -> io::Result<()> {
    File::open(path)?.set_modified(SystemTime::now())
}

#[cfg(test)]
mod tests;
