//! The record of a run: a folder with the VM's log of the classes that it has loaded.
//!
//! The run locks the folder. Once it has reached its main class, it adds its request as `running`,
//! and at its end it renames that to `ended`. The VM reaches its files through descriptors of ours,
//! so deleting the cache cannot make it fail or complain.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use borsh::{BorshDeserialize, BorshSerialize};

use super::builder::Starter;
use super::places::Place;
use super::recipe::{Family, Recipe};
use super::store;
use crate::hotspot::options;
use crate::os::files::{self, Readers};
use crate::os::thread::ThreadsAllowed;
use crate::os::{self, stamp, trust};
use crate::release::StartUp;
use crate::text::Bytes;

const RUNNING: &str = "running";
const ENDED: &str = "ended";
pub const LOAD_LOG: &str = "loads";
pub const CLASS_LIST: &str = "classes";

/// A server may load classes for ever. Its record ends at this size of a file.
const MOST_BYTES: u64 = 32 << 20;
const WATCH_INTERVAL: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct Record {
    pub folder: PathBuf,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Request {
    pub recipe: Recipe,
    pub places: Vec<Place>,
    pub jdk_stamp: u128,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    Absent,
    Recording,
    Killed,
    Ended,
}

/// Tells whether the JDK is still the recorded one, without the cost of reading it.
pub fn jdk_stamp(family: &Family) -> u128 {
    store::digest_of(
        &family
            .jdk_files()
            .map(|path| path.metadata().ok().map(|file| stamp::inode_size_and_mtime(&file))),
    )
}

impl Record {
    pub fn progress(&self) -> Progress {
        if self.folder.join(ENDED).exists() {
            Progress::Ended
        } else if !self.folder.join(RUNNING).exists() {
            Progress::Absent
        } else if files::is_locked(&self.folder) {
            Progress::Recording
        } else {
            Progress::Killed
        }
    }

    pub fn request(&self) -> Option<Request> {
        let folder = self.folder.symlink_metadata().ok();
        let folder = folder.filter(|found| trust::is_protected_as(&self.folder, found));
        folder.and_then(|_| {
            [RUNNING, ENDED].iter().find_map(|name| store::read(&self.folder.join(name)))
        })
    }

    pub(super) fn read(&self, name: &str) -> Bytes {
        store::read_trusted(&self.folder.join(name)).unwrap_or_default()
    }

    pub(super) fn remove(&self) -> bool {
        fs::remove_dir_all(&self.folder).is_ok()
    }
}

/// This process's own record.
pub(super) struct Recording {
    record: Record,
    request: Request,
    /// The lock and the VM's files stay open, so that their numbers never mean other files.
    lock: File,
    files: Vec<File>,
    pub options: Vec<Bytes>,
    starter: Option<Starter>,
    is_running: AtomicBool,
}

impl Recording {
    /// Fails with `WouldBlock` if another run records there. `starter` is called at the end.
    pub fn begin(
        record: Record,
        request: Request,
        starter: Option<Starter>,
        start: &StartUp,
        threads: ThreadsAllowed,
    ) -> io::Result<Arc<Self>> {
        files::create_private(&record.folder)?;
        let lock = files::try_lock(&record.folder)?;
        if [RUNNING, ENDED].iter().any(|name| record.folder.join(name).exists()) {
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
        if start.records_class_list {
            options.push(options::for_class_list(&create(CLASS_LIST)?));
        }
        let is_running = AtomicBool::new(false);
        let recording =
            Arc::new(Self { record, request, lock, files, options, starter, is_running });
        let (watched, at_exit) = (Arc::clone(&recording), Arc::clone(&recording));
        os::thread::spawn_background(threads, move || watched.watch());
        os::process::on_exit(move |_| {
            at_exit.end();
            std::mem::forget(at_exit);
        });
        Ok(recording)
    }

    pub fn reached_main(&self) {
        let path = self.record.folder.join(RUNNING);
        let is_running =
            self.is_ours() && store::replace(&path, &self.request, Readers::Owner).is_ok();
        self.is_running.store(is_running, Ordering::Release);
    }

    /// The folder may have been removed, and another run may have made a new one.
    fn is_ours(&self) -> bool {
        self.lock.metadata().is_ok_and(|folder| !stamp::is_deleted(&folder))
    }

    fn end(&self) {
        let folder = &self.record.folder;
        if !self.is_ours() {
            return;
        }
        if !self.is_running.load(Ordering::Acquire) {
            self.record.remove();
            // This fails unless the entry was made for this record alone.
            let _ = folder.parent().map(fs::remove_dir);
        } else if fs::rename(folder.join(RUNNING), folder.join(ENDED)).is_ok()
            && let Some(starter) = &self.starter
        {
            starter.start();
        }
    }

    /// The VM cannot be told to stop writing, so what nobody will read is thrown away.
    fn watch(&self) -> ! {
        loop {
            std::thread::sleep(WATCH_INTERVAL);
            for file in &self.files {
                let Ok(found) = file.metadata() else { continue };
                if stamp::is_deleted(&found) || found.len() > 4 * MOST_BYTES {
                    let _ = file.set_len(0);
                } else if found.len() > MOST_BYTES {
                    self.end();
                }
            }
        }
    }
}
