//! Watching the start-up cache from outside.

use std::fs::File;
use std::path::{Path, PathBuf};

use jli_core::os::files;
use jli_core::start::stored::{Cache, Entry, Progress, root};

pub fn entries(folder: &Path) -> Vec<Entry> {
    Cache { folder: root::own_folder(folder), most_bytes: u64::MAX }.entries()
}

/// Waits until nothing is pending, and returns the entries that are ready.
pub fn wait_for_builds(folder: &Path) -> Vec<Entry> {
    super::wait_until(|| {
        entries(folder).iter().all(|entry| entry.record().progress() != Progress::Ended)
    });
    // The builder trims the cache once more after its last record.
    super::wait_until(|| !has_builder(folder));
    drop(block_builders(folder));
    entries(folder).into_iter().filter(Entry::is_ready).collect()
}

/// Asking for the lock could keep a builder from starting, so this looks for a process that has it as its input.
fn has_builder(folder: &Path) -> bool {
    let lock = root::own_folder(folder).join(".builder");
    let mut processes = files::entries_in(Path::new("/proc"));
    processes
        .any(|process| process.path().join("fd/0").read_link().is_ok_and(|input| input == lock))
}

/// Takes the lock that builders wait for.
pub fn block_builders(folder: &Path) -> File {
    files::lock(&created(folder)).unwrap()
}

/// Takes the lock that shows a background builder to be at work, so that none is started.
pub fn block_daemon(folder: &Path) -> File {
    let file = File::create(created(folder).join(".builder")).unwrap();
    file.lock().unwrap();
    file
}

/// This version's subfolder.
fn created(folder: &Path) -> PathBuf {
    let own = root::own_folder(folder);
    root::create_marked(&own).unwrap();
    own
}
