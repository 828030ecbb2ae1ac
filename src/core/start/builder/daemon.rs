//! The background builder. A cache has one at most, which works through all the records that wait.

use std::fs::File;
use std::process::Stdio;

use super::build::{Builder, Occasion};
use crate::os::{self, ToPath, child, stamp};
use crate::start::running::starter::{ARGUMENT, FOLDER_VARIABLE, SIZE_VARIABLE, Starter};
use crate::start::stored::Cache;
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
        if let Ok(lock) = child::standard_input() {
            drain(&starter, &lock);
        }
    } else {
        child::Inheritance::only_streams().restore();
        let (mut command, _preload) = starter.command();
        let _ = command.env(DETACHED_VARIABLE, "1").stdin(Stdio::inherit()).spawn();
    }
    os::process::exit(0)
}

/// `only_builder` is locked already.
fn drain(starter: &Starter, only_builder: &File) {
    let Starter { cache, library, .. } = starter;
    loop {
        let Ok(lock) = cache.lock() else { return };
        // A cache that has been removed and made anew has a builder of its own.
        let is_called_off = &|| stamp::has_been_deleted(&lock);
        let builder = Builder { cache, library, occasion: Occasion::Learning, is_called_off };
        if is_called_off() {
            return;
        }
        match builder.build_next() {
            Ok(Some(_)) => continue,
            Ok(None) => drop(lock),
            Err(_) => return,
        }
        // A run that ends while this lock is held starts no builder, so look again without it.
        if only_builder.unlock().is_err()
            || cache.waiting_record().is_none()
            || only_builder.try_lock().is_err()
        {
            return;
        }
    }
}
