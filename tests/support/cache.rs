//! Watching the start-up cache from outside.

use std::fs::File;
use std::path::Path;

use jli_core::os::files;
use jli_core::start::cache::Cache;
use jli_core::start::entry::Entry;
use jli_core::start::record::Progress;

pub fn entries(folder: &Path) -> Vec<Entry> {
    Cache { folder: folder.into() }.entries()
}

/// Waits until nothing is pending, and returns the entries that are ready.
pub fn wait_for_builds(folder: &Path) -> Vec<Entry> {
    super::wait_until(|| {
        entries(folder).iter().all(|entry| entry.record().progress() != Progress::Ended)
    });
    drop(block_builders(folder));
    entries(folder).into_iter().filter(Entry::is_ready).collect()
}

/// Takes the lock that builders wait for.
pub fn block_builders(folder: &Path) -> File {
    files::create_private(folder).and_then(|()| files::lock(folder)).unwrap()
}

/// Takes the lock that shows a background builder to be at work, so that none is started.
pub fn block_daemon(folder: &Path) -> File {
    files::create_private(folder).unwrap();
    let file = File::create(folder.join(".builder")).unwrap();
    file.lock().unwrap();
    file
}
