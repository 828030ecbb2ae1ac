//! This process's own record.
//!
//! The VM reaches its files through descriptors of ours, so deleting the cache cannot make it fail or
//! complain.

use std::fs::{self, File};
use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::starter::Starter;
use crate::hotspot::options;
use crate::os::files::{self, Readers};
use crate::os::{self, stamp};
use crate::start::look_up::starting_vm::StartingVm;
use crate::start::stored::record::{CLASS_LIST, ENDED, LOAD_LOG, RUNNING};
use crate::start::stored::{Progress, Record, Run, store};
use crate::text::Bytes;

/// A server may load classes for ever. Its record ends at this size of a file.
const MOST_BYTES: u64 = 32 << 20;
const WATCH_INTERVAL: Duration = Duration::from_secs(2);

pub struct Recording {
    record: Record,
    run: Run,
    /// The lock and the VM's files stay open, so that their numbers never mean other files.
    lock: File,
    files: Vec<File>,
    pub options: Vec<Bytes>,
    starter: Option<Starter>,
}

impl Recording {
    /// Fails with `WouldBlock` if another run records there. `starter` is called at the end.
    pub fn begin(
        record: Record,
        run: Run,
        starter: Option<Starter>,
        vm: &StartingVm,
    ) -> io::Result<Arc<Self>> {
        files::create_private_path(&record.folder)?;
        let lock = files::try_lock(&record.folder)?;
        if record.progress() != Progress::Absent {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        let mut files = Vec::new();
        let mut create = |name| {
            let file = files::create(&record.folder.join(name), Readers::Owner)?;
            let name = files::lasting_name(&file)?;
            // A sandbox may forbid the detour, and the VM would not start.
            File::options().append(true).open(&name)?;
            files.push(file);
            io::Result::Ok(name)
        };
        let mut options = vec![options::for_load_log(&create(LOAD_LOG)?)];
        if vm.release.start.records_class_list {
            options.push(options::for_class_list(&create(CLASS_LIST)?));
        }
        let recording = Arc::new(Self { record, run, lock, files, options, starter });
        let watched = Arc::clone(&recording);
        os::thread::spawn_background(vm.threads, move || watched.watch());
        Ok(recording)
    }

    pub fn reached_main(&self) {
        if self.is_ours() {
            // Without this file, the record is thrown away at the end.
            let _ = store::replace(&self.record.folder.join(RUNNING), &self.run, Readers::Owner);
        }
    }

    /// The folder may have been removed, and another run may have made a new one.
    fn is_ours(&self) -> bool {
        !stamp::has_been_deleted(&self.lock)
    }

    /// Hands the record to the builder if it `is_wanted`, and else throws it away.
    pub fn end(&self, is_wanted: bool) {
        let folder = &self.record.folder;
        if !self.is_ours() || self.record.progress() == Progress::Ended {
            return;
        }
        if !is_wanted || fs::rename(folder.join(RUNNING), folder.join(ENDED)).is_err() {
            self.record.remove();
            // This fails unless the entry was made for this record alone.
            let _ = fs::remove_dir(folder.with_file_name(""));
        } else if let Some(starter) = &self.starter {
            starter.start();
        }
    }

    /// The VM cannot be told to stop writing, so what nobody will read is thrown away.
    fn watch(&self) -> ! {
        loop {
            std::thread::sleep(WATCH_INTERVAL);
            for file in &self.files {
                let Ok(found) = file.metadata() else { continue };
                if stamp::has_been_deleted(file) || found.len() > 4 * MOST_BYTES {
                    let _ = file.set_len(0);
                } else if found.len() > MOST_BYTES {
                    self.end(true);
                }
            }
        }
    }
}
