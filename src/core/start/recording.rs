//! A run that records which classes it loads.
//!
//! The VM reaches the record's files through descriptors of ours, so deleting the cache cannot
//! make it fail or complain.

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::builder::Starter;
use super::entry::Entry;
use super::history::Run;
use super::recipe::Recipe;
use super::{added_flags, cache};
use crate::message;
use crate::os::files::{self, Readers};
use crate::os::thread::ThreadsAllowed;
use crate::os::{self, stamp};
use crate::release::StartUp;
use crate::text::Bytes;

/// A server may load classes for ever. Its record ends at this size of a file, or after this time.
const MOST_BYTES: u64 = 64 << 20;
const LONGEST_RECORD: Duration = Duration::from_secs(10 * 60);
/// A program that loads no class for so long has come to rest, as a service does once it is up.
const REST: Duration = Duration::from_secs(5);
const WATCH_INTERVAL: Duration = Duration::from_secs(1);

pub struct Recording {
    entry: Entry,
    /// Shows that this process is alive, until the record is finished.
    lock: Mutex<Option<File>>,
    /// They stay open until the process ends, so that their numbers never mean other files.
    files: Vec<File>,
    options: Vec<Bytes>,
}

impl Recording {
    /// Says why not, if this run cannot record.
    pub fn begin(
        entry: &Entry,
        recipe: &Recipe,
        start: &StartUp,
        keeps_archive: bool,
    ) -> Result<Self, Bytes> {
        let folder = &entry.folder;
        let unwritable = |error| message!("cannot write in {}: {}", folder, os::describe(&error));
        let cache_folder = folder.parent().unwrap_or(folder);
        let probe = File::open(cache_folder).map_err(unwritable)?;
        if files::stands_in_for_a_stream(&probe) {
            return Err(message!("a standard stream is closed"));
        }
        if !cache::has_room(cache_folder, 0) {
            return Err(message!("there is too little room in {}", cache_folder));
        }
        files::create_private(folder).map_err(unwritable)?;
        let lock = match entry.begin_recording(recipe, keeps_archive) {
            Ok(lock) => Mutex::new(Some(lock)),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                return Err(message!("another process is recording or building"));
            }
            Err(error) => return Err(unwritable(error)),
        };
        let mut recording =
            Self { entry: entry.clone(), lock, files: Vec::new(), options: Vec::new() };
        recording.create_files(start).map_err(unwritable)?;
        Ok(recording)
    }

    fn create_files(&mut self, start: &StartUp) -> io::Result<()> {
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
        let file = files::create(&path, Readers::Owner)?;
        let name = files::lasting_name(&file)?;
        // A sandbox may forbid the detour, and the VM would not start.
        File::options().append(true).open(&name)?;
        self.files.push(file);
        Ok(name)
    }

    pub fn options(&self) -> &[Bytes] {
        &self.options
    }

    /// Sees to it that the record is handed in, and that `starter` then starts a builder. Without
    /// one, the record is handed in only at its end.
    pub fn watch(self, run: Run, starter: Option<Starter>, threads: ThreadsAllowed) {
        run.note_begin_of_record();
        let at_exit = Arc::new(Watcher { recording: self, run, starter });
        let in_background = Arc::clone(&at_exit);
        os::thread::spawn_background(threads, move || in_background.follow());
        os::process::on_exit(move |status| {
            at_exit.see_exit(status);
            std::mem::forget(at_exit);
        });
    }

    fn size(&self) -> u64 {
        self.files.iter().filter_map(|file| Some(file.metadata().ok()?.len())).max().unwrap_or(0)
    }

    /// Hands out the lock, unless the record has been finished or deleted before.
    fn finish(&self) -> Option<File> {
        let lock = self.lock.lock().ok()?.take()?;
        self.entry.finish_recording().ok()?;
        Some(lock)
    }

    fn hand_in_so_far(&self) -> bool {
        self.lock.lock().is_ok_and(|lock| lock.is_some() && self.entry.hand_in_so_far().is_ok())
    }

    /// The VM cannot be told to stop writing, so what nobody will read is thrown away.
    fn drop_surplus(&self) {
        for file in &self.files {
            if let Ok(found) = file.metadata()
                && (stamp::is_deleted(&found) || found.len() > 2 * MOST_BYTES)
            {
                let _ = file.set_len(0);
            }
        }
    }
}

struct Watcher {
    recording: Recording,
    run: Run,
    starter: Option<Starter>,
}

impl Watcher {
    fn see_exit(&self, status: Option<i32>) {
        self.run.note_progress(status.is_none_or(os::process::is_orderly));
        let Some(lock) = self.recording.finish() else { return };
        if let Some(starter) = &self.starter {
            starter.start();
        }
        // The builder waits for this lock, so it works only after the VM is gone.
        std::mem::forget(lock);
    }

    fn follow(&self) -> ! {
        let began = Instant::now();
        let (mut last_size, mut last_growth, mut size_handed_in) = (0, began, 0);
        loop {
            std::thread::sleep(WATCH_INTERVAL);
            self.recording.drop_surplus();
            let size = self.recording.size();
            // A service goes on loading the odd class, which does not count.
            if size > last_size + last_size / 100 {
                (last_size, last_growth) = (size, Instant::now());
            }
            let is_over = size > MOST_BYTES || began.elapsed() > LONGEST_RECORD;
            let is_due =
                last_growth.elapsed() >= REST && size > size_handed_in + size_handed_in / 20;
            let has_handed_in = if is_over {
                self.recording.finish().is_some()
            } else {
                is_due && self.starter.is_some() && self.recording.hand_in_so_far()
            };
            if has_handed_in && let Some(starter) = &self.starter {
                size_handed_in = size;
                self.run.note_progress(true);
                starter.start_and_wait();
            }
        }
    }
}
