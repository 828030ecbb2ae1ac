//! One entry of the cache: a folder that goes from record to archive.
//!
//! The recipe is stored under the name of each stage. `recording` is locked by the run that records.
//! `pending` asks for a build: it is that file renamed, or a copy while the run goes on. A builder
//! locks the folder, and at last renames `pending` to `built` or `failed`. Only `inputs`, which
//! lists the archive too, makes an archive usable. It stays in use while a further record is made.

mod refusals;
mod stages;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::archive::{Archive, CheckedArchive};
use super::recipe::Recipe;
use crate::cat;
use crate::os::files::{self, Readers};
use crate::text::Bytes;
pub use refusals::Refusals;
pub(super) use stages::BuildResult;

/// Ends the name of every archive, so that a child JVM can tell an option that names one.
pub const MARK: &str = ".jli-start";

const RECORDING: &str = "recording";
const PENDING: &str = "pending";
const BUILT: &str = "built";
const FAILED: &str = "failed";
const INPUTS: &str = "inputs";
const HISTORY: &str = "history";
const PROFILE: &str = "profile";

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
    /// A record waits for a builder, or has one.
    Building,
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
            let _ = self.replace(INPUTS, &checked.encode(), Readers::All);
        }
        State::Ready(checked)
    }

    pub fn activity(&self) -> Activity {
        if self.file(PENDING).exists() {
            Activity::Building
        } else if self.has_live_recorder() {
            Activity::Recording
        } else if self.file(RECORDING).exists() {
            Activity::Interrupted
        } else {
            Activity::Idle
        }
    }

    fn has_live_recorder(&self) -> bool {
        files::is_locked(&self.file(RECORDING))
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

    /// Fails with `WouldBlock` while a builder works here.
    pub(super) fn try_lock(&self) -> io::Result<File> {
        files::try_lock(&self.folder)
    }

    pub(super) fn mark_used(&self) {
        // A failure only makes the entry go sooner.
        let _ = touch(&self.folder);
    }

    pub fn last_used(&self) -> Option<SystemTime> {
        modified(&self.folder)
    }

    pub fn size(&self) -> u64 {
        let scratch = files::entries_in(&self.scratch_folder()).map(|file| file.path());
        let paths = self.files().chain(scratch).chain([self.folder.clone()]);
        paths.filter_map(|path| Some(path.metadata().ok()?.len())).sum()
    }

    /// Fails with `WouldBlock` while a run records here or a builder works.
    pub fn remove(&self) -> io::Result<()> {
        let _lock = self.lock_unless_busy()?;
        fs::remove_dir_all(&self.folder)
    }

    fn lock_unless_busy(&self) -> io::Result<File> {
        let lock = self.try_lock()?;
        if self.has_live_recorder() { Err(io::ErrorKind::WouldBlock.into()) } else { Ok(lock) }
    }

    /// Lets other users use the archive. What the recorded runs have left stays private.
    pub fn publish(&self) -> io::Result<()> {
        files::let_all_read(&self.folder)
    }

    pub(super) fn history(&self) -> Bytes {
        fs::read(self.file(HISTORY)).unwrap_or_default()
    }

    pub(super) fn store_history(&self, history: &[u8]) {
        // Without it, a few more runs record.
        let _ = self.replace(HISTORY, history, Readers::Owner);
    }

    /// The classes of all records that the archive was built from.
    pub(super) fn profile(&self) -> Bytes {
        fs::read(self.file(PROFILE)).unwrap_or_default()
    }

    pub(super) fn store_profile(&self, profile: &[u8]) -> io::Result<()> {
        self.replace(PROFILE, profile, Readers::Owner)
    }

    /// The VM's own list of the classes that the recording run has loaded.
    pub(super) fn class_list(&self) -> PathBuf {
        self.file("classes")
    }

    /// The VM's log of the same.
    pub(super) fn load_log(&self) -> PathBuf {
        self.file("loads")
    }

    /// For the files of one build.
    pub(super) fn scratch_folder(&self) -> PathBuf {
        self.file("scratch")
    }

    /// What the builder and its VMs had to say.
    pub fn log(&self) -> PathBuf {
        self.file("log")
    }

    pub(super) fn add_to_log(&self, line: &[u8]) {
        let text = cat!(fs::read(self.log()).unwrap_or_default(), line, "\n");
        // Nothing depends on the log.
        let _ = self.replace("log", &text, Readers::Owner);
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

    fn replace(&self, name: &str, content: &[u8], readers: Readers) -> io::Result<()> {
        let next = self.file(name).with_extension("new");
        files::create(&next, readers)?.write_all(content)?;
        fs::rename(next, self.file(name))
    }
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
