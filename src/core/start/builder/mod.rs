//! The builder, which turns records into archives. No code of the user's program runs in it.
//!
//! A cache has one background builder at most. It works through all the records that wait.

mod class_list;
mod dump;
mod indexed_jar;
pub mod profile;
mod search_path;
mod starter;
mod vetting;

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::cache::{self, Cache};
use super::entry::{Activity, Entry};
use super::recipe::Recipe;
use crate::message;
use crate::os::thread::SingleThreaded;
use crate::os::{self, ToPath, child, files, resources};
use crate::release::{Release, Version};
use crate::text::Bytes;
use dump::Dump;
use profile::Profile;
pub(super) use starter::Starter;

/// Makes a `java` on this library the builder for the cache that it names.
const VARIABLE: &str = "_JLI_BUILD";

/// For all the VMs that one entry needs. A large program takes some seconds.
const TIME_LIMIT: Duration = Duration::from_secs(5 * 60);
/// For the process that recorded to end, after it has said that it does.
const LONGEST_EXIT: Duration = Duration::from_secs(30);
/// The builder's VM needs some dozens of threads, and so does the user's next one.
const SPARE_THREADS: u64 = 128;
/// Upper estimates, from archives of 1,300 to 12,000 classes.
const ARCHIVE_BYTES_PER_CLASS: u64 = 10 << 10;
const MEMORY_PER_CLASS: u64 = 24 << 10;
const MEMORY_FOR_VM: u64 = 96 << 20;

/// Who has asked for a build.
#[derive(Clone, Copy, PartialEq)]
pub enum Demand {
    /// Nobody, so it must not get into the way of anything.
    Background,
    /// `jli cache warm`.
    Explicit,
}

enum BuildError {
    /// The record is of no use. The next run may record anew.
    Discarded(Bytes),
    /// Trying again soon would not help.
    Failed(Bytes),
}

impl From<io::Error> for BuildError {
    fn from(error: io::Error) -> Self {
        Self::Failed(os::describe(&error))
    }
}

/// The cache for which this process was started as the builder, if it was.
pub fn cache_to_build_for(args: &[Bytes]) -> Option<Cache> {
    let folder = os::env::get(VARIABLE)?;
    if os::process::is_secure_execution() || args != [starter::ARGUMENT.as_bytes()] {
        return None;
    }
    Cache::at(folder.to_path()).ok()
}

pub fn run_in_background(cache: &Cache, only_thread: SingleThreaded) -> ! {
    child::run_as_daemon(
        only_thread,
        |folder| drain(&Cache { folder: folder.into() }),
        &cache.folder,
    )
}

fn drain(cache: &Cache) {
    let mut unworkable: Vec<PathBuf> = Vec::new();
    let next = |unworkable: &[PathBuf]| {
        let waits =
            |entry: &Entry| matches!(entry.activity(), Activity::Building | Activity::Interrupted);
        cache
            .entries()
            .into_iter()
            .find(|entry| !unworkable.contains(&entry.folder) && waits(entry))
    };
    // A run that ends while the lock is held starts no builder, so look again after releasing it.
    while next(&unworkable).is_some()
        && let Ok(_lock) = cache.try_lock_for_builder()
    {
        while let Some(entry) = next(&unworkable) {
            let _ = build(cache, &entry, Demand::Background);
            if matches!(entry.activity(), Activity::Building | Activity::Interrupted) {
                unworkable.push(entry.folder);
            }
        }
    }
}

/// Builds the archive for an entry's record, or says why not. Changes the working directory.
pub fn build(cache: &Cache, entry: &Entry, demand: Demand) -> Result<(), Bytes> {
    let unlockable = |error| message!("cannot lock {}: {}", entry.folder, os::describe(&error));
    let _one_at_a_time = files::lock(&cache.folder).map_err(unlockable)?;
    let _lock = lock_when_free(entry).map_err(unlockable)?;
    // This fails unless the run was killed before it could do it.
    let _ = entry.finish_recording();
    let see_log = || message!("the archive could not be built; see {}", entry.log());
    if entry.activity() != Activity::Building {
        return if entry.has_archive() { Ok(()) } else { Err(see_log()) };
    }
    let outcome = match entry.recipe() {
        Some(recipe) => build_locked(cache, entry, &recipe, demand),
        None => Err(BuildError::Discarded(message!("another version has made the record"))),
    };
    let is_built = match outcome {
        Ok(archive) => entry.conclude(Some(&archive)),
        Err(BuildError::Failed(reason)) => {
            entry.add_to_log(&message!("No archive was built: {}", reason));
            entry.conclude(None)
        }
        Err(BuildError::Discarded(reason)) => {
            let _ = entry.remove_while_locked();
            return Err(reason);
        }
    };
    cache.trim(0);
    if is_built { Ok(()) } else { Err(see_log()) }
}

fn lock_when_free(entry: &Entry) -> io::Result<File> {
    let deadline = Instant::now() + LONGEST_EXIT;
    loop {
        match entry.try_lock() {
            Err(error)
                if error.kind() == io::ErrorKind::WouldBlock && Instant::now() < deadline =>
            {
                std::thread::sleep(Duration::from_millis(10));
            }
            outcome => return outcome,
        }
    }
}

fn build_locked(
    cache: &Cache,
    entry: &Entry,
    recipe: &Recipe,
    demand: Demand,
) -> Result<super::archive::Archive, BuildError> {
    let Some(release) = Release::of(Version::latest(recipe.feature)) else {
        return Err(BuildError::Discarded(message!("another version has made the record")));
    };
    if std::env::set_current_dir(&recipe.folder).is_err() {
        return Err(BuildError::Discarded(message!("{} is gone", recipe.folder)));
    }
    let mut profile = Profile::of_record(entry, &release.start);
    if profile.is_empty() {
        return Err(BuildError::Discarded(message!("the VM that recorded did not start")));
    }
    profile.add_default_list(&recipe.root);
    let classes = profile.len() as u64;
    cache.trim(classes * ARCHIVE_BYTES_PER_CLASS);
    if !cache::has_room(&entry.folder, classes * ARCHIVE_BYTES_PER_CLASS) {
        return Err(BuildError::Discarded(message!(
            "there is too little room in {}",
            cache.folder
        )));
    }
    if demand == Demand::Background {
        if !resources::has_spare_threads(SPARE_THREADS) {
            return Err(BuildError::Discarded(message!("too few threads are left")));
        }
        if resources::spare_memory() < MEMORY_FOR_VM + classes * MEMORY_PER_CLASS {
            return Err(BuildError::Failed(message!(
                "too little memory is left; use jli cache warm"
            )));
        }
    }
    let deadline = Instant::now() + TIME_LIMIT;
    Dump { entry, recipe, start: &release.start, profile: &profile, deadline }.best()
}
