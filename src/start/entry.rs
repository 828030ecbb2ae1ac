//! One entry of the cache: a folder that goes from record to archive.
//!
//! A lock on the folder is held by the run that records and then by the builder. `pending`
//! appears when the record is complete, and is renamed to `built` or `failed`. Only `inputs`,
//! which is written last and lists the archive too, makes an archive usable.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::inputs::{self, Input, Verdict};
use super::recipe::Recipe;
use crate::bytes::{Bytes, BytesExt};
use crate::os::files;
use crate::{message, os};

/// In the name of every file that a VM option names, so that a child JVM can tell those options.
pub const MARK: &str = ".jli-start";

/// Time for the builder to start and take the lock.
const BUILDER_GRACE: Duration = Duration::from_secs(10);
const RETRY_AFTER: Duration = Duration::from_secs(24 * 60 * 60);
/// On a full disk the VM would complain about its record.
const LEAST_FREE_SPACE: u64 = 256 << 20;
/// Recording keeps up to three files open, which must not be the program's last.
const LEAST_SPARE_DESCRIPTORS: usize = 32;

pub struct Entry {
    pub folder: PathBuf,
}

pub enum State {
    Empty,
    Building,
    Failed,
    /// This input has changed.
    Stale(Bytes),
    Ready(PathBuf),
}

impl Entry {
    pub fn state(&self) -> State {
        let is_younger = |name, limit| {
            self.modified(name).is_some_and(|time| time.elapsed().is_ok_and(|age| age < limit))
        };
        match fs::read(self.file("inputs")).ok().and_then(|encoded| inputs::decode(&encoded)) {
            Some(inputs) => self.check(inputs),
            None if is_younger("pending", BUILDER_GRACE) => State::Building,
            None if is_younger("failed", RETRY_AFTER) => State::Failed,
            None => State::Empty,
        }
    }

    fn check(&self, mut inputs: Vec<Input>) -> State {
        let mut moved = false;
        for input in &mut inputs {
            match input.check() {
                Verdict::Same => {}
                Verdict::Moved => moved = true,
                Verdict::Changed => return State::Stale(input.path.clone()),
            }
        }
        if moved && let Ok(_lock) = files::try_lock(&self.folder) {
            // A read-only cache still serves; it only computes the digests each time.
            let _ = self.store(&inputs);
        }
        let archive = inputs
            .last()
            .map(|archive| archive.path.as_path())
            .filter(|archive| archive.starts_with(&self.folder));
        archive.map_or(State::Empty, |archive| State::Ready(archive.into()))
    }

    /// Empties the entry, and returns the lock to hold while recording.
    pub(super) fn begin_recording(&self) -> Result<File, Bytes> {
        let unwritable =
            |error| message!("cannot write in {}: {}", self.folder, os::describe(&error));
        files::create_private(&self.folder).map_err(unwritable)?;
        let lock = files::try_lock(&self.folder)
            .map_err(|_| "another process is recording or building")?;
        self.clear();
        if files::room_for_file(&self.folder) < LEAST_FREE_SPACE {
            return Err(message!("there is too little room in {}", self.folder));
        }
        if !files::has_spare_descriptors(&lock, LEAST_SPARE_DESCRIPTORS) {
            return Err(message!("this process may open too few files"));
        }
        File::create(self.class_list()).map_err(unwritable)?;
        Ok(lock)
    }

    pub(super) fn finish_recording(&self, recipe: &Recipe) -> io::Result<()> {
        self.replace("pending", &recipe.encode())
    }

    /// Whether a build has succeeded, whatever has become of its inputs since.
    pub(super) fn has_archive(&self) -> bool {
        self.file("inputs").exists()
    }

    /// The recipe of a finished record that no builder has dealt with.
    pub fn pending(&self) -> Option<Recipe> {
        self.recipe_in("pending")
    }

    pub fn recipe(&self) -> Option<Recipe> {
        ["built", "failed", "pending"].into_iter().find_map(|name| self.recipe_in(name))
    }

    /// Ends a build, with the inputs and last the archive if it succeeded.
    pub(super) fn conclude(&self, inputs: Option<&[Input]>) -> bool {
        let archive = inputs.filter(|inputs| self.store(inputs).is_ok()).and_then(<[Input]>::last);
        // A rename needs no room, so even a full disk remembers the failure.
        let _ = fs::rename(
            self.file("pending"),
            self.file(if archive.is_some() { "built" } else { "failed" }),
        );
        let is_kept = |path: &Path| {
            ["inputs", "built", "failed", "log"].iter().any(|name| path.ends_with(name))
        };
        self.remove_files(|path| {
            !is_kept(path) && archive.is_none_or(|archive| archive.path.as_path() != path)
        });
        archive.is_some()
    }

    pub(super) fn mark_used(&self) {
        // Fails in a read-only cache, where nothing is evicted either.
        let _ = File::open(&self.folder).and_then(|folder| folder.set_modified(SystemTime::now()));
    }

    pub fn last_used(&self) -> Option<SystemTime> {
        self.modified("")
    }

    pub fn size(&self) -> u64 {
        self.files()
            .chain([self.folder.clone()])
            .filter_map(|path| Some(path.metadata().ok()?.len()))
            .sum()
    }

    /// Fails with `WouldBlock` while a run records here or a builder works.
    pub fn remove(&self) -> io::Result<()> {
        let _lock = files::try_lock(&self.folder)?;
        self.clear();
        fs::remove_dir(&self.folder)
    }

    pub(super) fn class_list(&self) -> PathBuf {
        self.marked("classes")
    }

    pub(super) fn load_log(&self) -> PathBuf {
        self.marked("loads")
    }

    /// The output of the VMs that the builder ran.
    pub fn log(&self) -> PathBuf {
        self.file("log")
    }

    pub(super) fn marked(&self, name: &str) -> PathBuf {
        self.file(&[name, MARK].concat())
    }

    pub(super) fn file(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    pub(super) fn clear(&self) {
        self.remove_files(|_| true);
    }

    fn remove_files(&self, is_unwanted: impl Fn(&Path) -> bool) {
        // A file that stays is harmless: an archive counts only with a matching digest.
        self.files().filter(|path| is_unwanted(path)).for_each(|path| drop(fs::remove_file(path)));
    }

    fn files(&self) -> impl Iterator<Item = PathBuf> {
        files::entries_in(&self.folder).map(|file| file.path())
    }

    fn store(&self, inputs: &[Input]) -> io::Result<()> {
        self.replace("inputs", &inputs::encode(inputs))
    }

    fn replace(&self, name: &str, content: &[u8]) -> io::Result<()> {
        fs::write(self.file("new"), content)?;
        fs::rename(self.file("new"), self.file(name))
    }

    fn recipe_in(&self, name: &str) -> Option<Recipe> {
        Recipe::decode(&fs::read(self.file(name)).ok()?)
            .filter(|recipe| self.folder.ends_with(recipe.key()))
    }

    fn modified(&self, name: &str) -> Option<SystemTime> {
        self.file(name).metadata().and_then(|file| file.modified()).ok()
    }
}
