//! The builder, which turns records into archives. No code of the user's program runs in it.
//!
//! A cache has one background builder at most. It works through all the records that wait.

mod builder_vm;
mod class_list;
mod dump;
mod indexed_jar;
mod other_loaders;
pub mod profile;
mod proof;
pub mod search_path;
mod starter;
mod vetting;

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::archive::Archive;
use super::cache::{self, Cache};
use super::entry::{Activity, BuildResult, Entry, State};
use super::recipe::Recipe;
use crate::message;
use crate::os::thread::SingleThreaded;
use crate::os::{self, ToPath, child, files, resources};
use crate::release::{Release, Version};
use crate::text::Bytes;
use builder_vm::BuilderVm;
use dump::Dump;
use profile::Profile;
pub(super) use proof::Proof;
pub(super) use starter::Starter;

/// Makes a `java` on this library the builder for the cache that it names.
const VARIABLE: &str = "_JLI_BUILD";

/// For all the VMs that one entry needs. A large program takes some seconds.
const TIME_LIMIT: Duration = Duration::from_secs(5 * 60);
/// How often one builder turns to one entry, whose request it may be unable to remove.
const MOST_TURNS: usize = 4;
/// A further record is worth a build if it adds one class in so many.
const WORTHWHILE_SHARE: usize = 50;
/// The builder's VM needs some dozens of threads, and so does the user's next one.
const SPARE_THREADS: u64 = 128;
/// Generous estimates.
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
    // The loader may know it by a descriptor, which the daemon closes.
    let library =
        os::library::own_path().and_then(|path| path.canonicalize().ok()).unwrap_or_default();
    let job = |[folder, library]: [PathBuf; 2]| drain(&Cache { folder }, &library);
    child::run_as_daemon(only_thread, job, [cache.folder.clone(), library])
}

fn drain(cache: &Cache, library: &Path) {
    let mut turns: Vec<PathBuf> = Vec::new();
    let next = |turns: &[PathBuf]| {
        cache.entries().into_iter().find(|entry| {
            matches!(entry.activity(), Activity::Building | Activity::Interrupted)
                && turns.iter().filter(|&folder| *folder == entry.folder).count() < MOST_TURNS
        })
    };
    // A run that ends while the lock is held starts no builder, so look again after releasing it.
    while next(&turns).is_some()
        && let Ok(_lock) = cache.try_lock_for_builder()
    {
        while let Some(entry) = next(&turns) {
            let _ = build(cache, &entry, library, Demand::Background);
            if entry.activity() == Activity::Idle {
                turns.retain(|folder| *folder != entry.folder);
            } else {
                turns.push(entry.folder);
            }
        }
    }
}

/// Builds the archive for an entry's record, or says why not. `library` is our own file. Changes the
/// working directory.
pub fn build(cache: &Cache, entry: &Entry, library: &Path, demand: Demand) -> Result<(), Bytes> {
    let unlockable = |error| message!("cannot lock {}: {}", entry.folder, os::describe(&error));
    let _one_at_a_time = files::lock(&cache.folder).map_err(unlockable)?;
    let _lock = files::lock(&entry.folder).map_err(unlockable)?;
    if let Some(request) = entry.take_request() {
        match build_locked(cache, entry, library, demand) {
            Ok(Some(archive)) => entry.conclude(request, BuildResult::Archive(&archive)),
            Ok(None) => entry.conclude(request, BuildResult::Nothing),
            Err(BuildError::Failed(reason)) => {
                entry.add_to_log(&message!("No archive was built: {}", reason));
                entry.conclude(request, BuildResult::Failure);
            }
            Err(BuildError::Discarded(reason)) => {
                entry.conclude(request, BuildResult::Nothing);
                return Err(reason);
            }
        }
        cache.trim(0);
    }
    if entry.has_archive() {
        return Ok(());
    }
    Err(message!("the archive could not be built; see {}", entry.log()))
}

/// `None` if the archive that is there will do.
fn build_locked(
    cache: &Cache,
    entry: &Entry,
    library: &Path,
    demand: Demand,
) -> Result<Option<Archive>, BuildError> {
    let foreign = || BuildError::Discarded(message!("another version has made the record"));
    let recipe = entry.recipe().ok_or_else(foreign)?;
    let start = &Release::of(Version::latest(recipe.feature)).ok_or_else(foreign)?.start;
    let mut profile = Profile::decode(&entry.profile()).unwrap_or_default();
    let known = profile.len();
    profile.add_record(entry, start);
    if profile.is_empty() {
        return Err(BuildError::Discarded(message!("the VM that recorded did not start")));
    }
    if profile.len() - known < known / WORTHWHILE_SHARE && matches!(entry.state(), State::Ready(_))
    {
        return Ok(None);
    }
    enter_folder_of(&recipe)?;
    profile.add_default_list(&recipe.root);
    check_resources(cache, profile.len() as u64, demand)?;
    let vm = BuilderVm { entry, recipe: &recipe, library, deadline: Instant::now() + TIME_LIMIT };
    let archive = Dump::new(&vm, start, &profile)?.best()?;
    entry.store_profile(&profile.encode())?;
    Ok(Some(archive))
}

fn enter_folder_of(recipe: &Recipe) -> Result<(), BuildError> {
    std::env::set_current_dir(&recipe.folder)
        .or_else(|_| std::env::set_current_dir(recipe.folder_in_key()))
        .map_err(|_| BuildError::Discarded(message!("{} is gone", recipe.folder)))
}

fn check_resources(cache: &Cache, classes: u64, demand: Demand) -> Result<(), BuildError> {
    cache.trim(classes * ARCHIVE_BYTES_PER_CLASS);
    if !cache::has_room(&cache.folder, classes * ARCHIVE_BYTES_PER_CLASS) {
        return Err(BuildError::Discarded(message!(
            "there is too little room in {}",
            cache.folder
        )));
    }
    if demand != Demand::Background {
        return Ok(());
    }
    if !resources::has_spare_threads(SPARE_THREADS) {
        return Err(BuildError::Discarded(message!("too few threads are left")));
    }
    if resources::spare_memory() < MEMORY_FOR_VM + classes * MEMORY_PER_CLASS {
        return Err(BuildError::Failed(message!("too little memory is left; use jli cache warm")));
    }
    Ok(())
}
