//! The background builder. A cache has one at most, which works through all the records that wait.

use super::build::Builder;
use crate::os::{self, ToPath, child};
use crate::start::running::starter::{ARGUMENT, FOLDER_VARIABLE, SIZE_VARIABLE, Starter};
use crate::start::stored::{Cache, Entry, Record};
use crate::text::{Bytes, BytesExt};

const DETACHED_VARIABLE: &str = "_JLI_DETACHED";

/// Does not return if this process was started as a builder.
pub fn serve_if_asked(program: &[u8], args: &[Bytes]) {
    let Some(folder) = os::env::get(FOLDER_VARIABLE) else { return };
    let Some(most_bytes) = os::env::get(SIZE_VARIABLE).and_then(|size| size.decimal()) else {
        return;
    };
    if os::process::is_secure_execution() || args != [ARGUMENT.as_bytes()] {
        return;
    }
    let Ok(cache) = Cache { folder: folder.to_path(), most_bytes }.checked() else { return };
    let starter = Starter::new(cache, program.to_path());
    if os::env::is_set(DETACHED_VARIABLE) {
        child::become_humble_daemon();
        let Starter { cache, library, .. } = &starter;
        drain(&Builder { cache, library, is_in_background: true, is_called_off: || false });
    } else {
        child::Inheritance::only_streams().restore();
        let (mut command, _preload) = starter.command();
        let _ = command.env(DETACHED_VARIABLE, "1").spawn();
    }
    os::process::exit(0)
}

fn drain(builder: &Builder) {
    let cache = builder.cache;
    let next = || {
        cache
            .folders("")
            .filter(Entry::is_trusted)
            .map(|entry| entry.record())
            .find(Record::waits_for_builder)
    };
    while let Ok(only_builder) = cache.try_lock_for_builder() {
        loop {
            let Ok(_lock) = cache.lock() else { return };
            let Some(record) = next() else { break cache.trim() };
            if let Some(run) = record.run() {
                // The index has the reason for a failure.
                let _ = builder.build(run, std::slice::from_ref(&record));
            }
            if !record.remove() && record.waits_for_builder() {
                return;
            }
        }
        // A run that ends while the lock is held starts no builder, so look again without it.
        drop(only_builder);
        if next().is_none() {
            return;
        }
    }
}
