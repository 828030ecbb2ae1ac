//! A run that records which classes it loads.
//!
//! The VM reaches the record's files through descriptors of ours, so deleting the cache cannot
//! make it fail or complain.

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::builder::Starter;
use super::entry::Entry;
use super::recipe::Recipe;
use super::{added_flags, cache};
use crate::message;
use crate::os::thread::ThreadsAllowed;
use crate::os::{self, files, stamp};
use crate::release::StartUp;
use crate::text::Bytes;

/// A server may load classes for ever. Its record ends when a file has grown to this size.
const MOST_BYTES: u64 = 64 << 20;
const WATCH_INTERVAL: Duration = Duration::from_secs(1);

pub struct Recording {
    entry: Entry,
    /// The entry's lock, until the record is finished.
    lock: Mutex<Option<File>>,
    /// They stay open until the process ends, so that their numbers never mean other files.
    files: Vec<File>,
    options: Vec<Bytes>,
}

impl Recording {
    /// Empties the entry, or says why this run cannot record.
    pub fn begin(entry: Entry, recipe: &Recipe, start: &StartUp) -> Result<Self, Bytes> {
        let folder = entry.folder.clone();
        let unwritable = |error| message!("cannot write in {}: {}", folder, os::describe(&error));
        let cache_folder = folder.parent().unwrap_or(&folder);
        let probe = File::open(cache_folder).map_err(unwritable)?;
        if files::stands_in_for_a_stream(&probe) {
            return Err(message!("a standard stream is closed"));
        }
        if !cache::has_room(cache_folder, 0) {
            return Err(message!("there is too little room in {}", cache_folder));
        }
        files::create_private(&folder).map_err(unwritable)?;
        let Ok(lock) = entry.try_lock() else {
            return Err(message!("another process is recording or building"));
        };
        let lock = Mutex::new(Some(lock));
        let mut recording = Self { entry, lock, files: Vec::new(), options: Vec::new() };
        recording.create_files(recipe, start).map_err(unwritable)?;
        Ok(recording)
    }

    fn create_files(&mut self, recipe: &Recipe, start: &StartUp) -> io::Result<()> {
        self.entry.begin_recording(recipe)?;
        if start.records_class_list {
            let name = self.create(self.entry.class_list())?;
            self.options.push(added_flags::for_class_list(&name));
        }
        if start.archives_application {
            let name = self.create(self.entry.load_log())?;
            self.options.push(added_flags::for_load_log(&name));
        }
        Ok(())
    }

    fn create(&mut self, path: PathBuf) -> io::Result<PathBuf> {
        let file = File::create(path)?;
        let name = files::lasting_name(&file)?;
        // A sandbox may forbid the detour, and the VM would not start.
        File::options().append(true).open(&name)?;
        self.files.push(file);
        Ok(name)
    }

    pub fn options(&self) -> &[Bytes] {
        &self.options
    }

    /// Sees to it that the record is finished, and that `starter` then starts a builder.
    pub fn watch(self, starter: Option<Starter>, threads: ThreadsAllowed) {
        let at_exit = Arc::new((self, starter));
        let in_background = Arc::clone(&at_exit);
        os::thread::spawn_background(threads, move || {
            let (recording, starter) = &*in_background;
            recording.limit_size(starter.as_ref());
        });
        os::process::on_exit(move |_| {
            let (recording, starter) = &*at_exit;
            if let Some(lock) = recording.finish() {
                starter.iter().for_each(Starter::start);
                // The builder waits for this lock, so it works only after the VM is gone.
                std::mem::forget(lock);
            }
            std::mem::forget(at_exit);
        });
    }

    /// Hands out the entry's lock, unless the record has been finished or deleted before.
    fn finish(&self) -> Option<File> {
        let lock = self.lock.lock().ok()?.take()?;
        self.entry.finish_recording().ok()?;
        Some(lock)
    }

    /// The VM cannot be told to stop writing, so what follows the record's end is thrown away.
    fn limit_size(&self, starter: Option<&Starter>) -> ! {
        loop {
            std::thread::sleep(WATCH_INTERVAL);
            for file in &self.files {
                let Ok(found) = file.metadata() else { continue };
                if stamp::is_deleted(&found) || found.len() > 2 * MOST_BYTES {
                    let _ = file.set_len(0);
                } else if found.len() > MOST_BYTES && self.finish().is_some() {
                    starter.into_iter().for_each(Starter::start_and_wait);
                }
            }
        }
    }
}
