//! Watching the start-up cache from outside.

use std::fs::File;
use std::path::Path;

use jli_core::os::files;
use jli_core::start::cache::Cache;
use jli_core::start::entry::{Activity, Entry, State};

pub fn entries(folder: &Path) -> Vec<Entry> {
    Cache { folder: folder.into() }.entries()
}

/// Waits until nothing is pending, and returns the entries that are ready.
pub fn wait_for_builds(folder: &Path) -> Vec<Entry> {
    super::wait_until(|| {
        entries(folder).iter().all(|entry| entry.activity() != Activity::Building)
    });
    drop(block_builders(folder));
    entries(folder).into_iter().filter(|entry| matches!(entry.state(), State::Ready(_))).collect()
}

/// Takes the lock that builders wait for.
pub fn block_builders(folder: &Path) -> File {
    files::create_private(folder).and_then(|()| files::lock(folder)).unwrap()
}
