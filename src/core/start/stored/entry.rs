//! One entry of the cache: a folder that holds
//!
//! - `index`, which says what has been built. Renaming a new one over it is the only way in which an
//!   archive comes into use or goes out of it.
//! - a folder for each archive. Every program that uses one holds a shared lock on it, and an
//!   archive that the index no longer names goes once nobody does.
//! - `record`, while a run's record is being made or waits for the builder.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::time::SystemTime;

use borsh::{BorshDeserialize, BorshSerialize};

use super::{Archive, BuildFailure, Notes, Progress, Record, Run, root, store};
use crate::os::ToPath;
use crate::os::files::{self, Readers};

#[derive(Clone, PartialEq)]
pub struct Entry {
    pub folder: PathBuf,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Index {
    /// The last one that was recorded.
    pub run: Run,
    pub archive: Option<Archive>,
    /// Why the last build has failed. An earlier archive stays in use.
    pub failure: Option<BuildFailure>,
    /// For each record that held nothing worth a build, how many of its classes had no archive.
    pub unavoidable: Vec<u64>,
}

impl Entry {
    pub fn key(&self) -> String {
        self.folder.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn is_trusted(&self) -> bool {
        store::is_trusted_folder(&self.folder)
    }

    pub fn index(&self) -> Option<Index> {
        if self.is_trusted() { store::read(&self.index_file()) } else { None }
    }

    pub fn index_file(&self) -> PathBuf {
        self.folder.join("index")
    }

    pub fn replace_index(&self, index: &Index) -> io::Result<()> {
        store::replace(&self.index_file(), index, Readers::All)
    }

    /// Whether it has an archive whose own files, and the JDK's, are as they were.
    pub fn is_ready(&self) -> bool {
        let Some(Index { run, archive: Some(archive), .. }) = self.index() else { return false };
        let mut notes = Notes::read(&self.folder.with_file_name(run.program.name()));
        archive.hold(&self.folder, &run.program, &mut notes.jdk_digests).is_ok()
    }

    pub fn record(&self) -> Record {
        Record { folder: self.folder.join("record") }
    }

    /// `None` unless a launch for it has reached its main class.
    pub fn last_run(&self) -> Option<Run> {
        self.index().map(|index| index.run).or_else(|| self.record().run())
    }

    pub fn mark_used(&self) {
        // A failure only makes the entry go sooner.
        let _ = File::open(&self.folder).and_then(|folder| folder.set_modified(SystemTime::now()));
    }

    pub fn last_used(&self) -> Option<SystemTime> {
        self.folder.symlink_metadata().ok()?.modified().ok()
    }

    pub fn size(&self) -> u64 {
        store::size_of_tree(&self.folder)
    }

    /// Lets other users use the archive. What the recorded runs have left stays private.
    pub fn publish(&self) -> io::Result<()> {
        files::let_all_read(&self.folder)
    }

    /// No launch finds the entry afterwards. Tells whether all is gone, or a running program still
    /// needs its archive. The caller holds the cache's lock.
    pub fn remove(&self) -> io::Result<bool> {
        self.record().remove();
        match fs::remove_file(self.index_file()) {
            Err(error) if error.kind() != io::ErrorKind::NotFound && self.is_trusted() => {
                Err(error)
            }
            _ => Ok(self.sweep()),
        }
    }

    /// Removes what is neither named by the index nor in use, and tells whether that was all. An
    /// entry of another owner has no index for us. The caller holds the cache's lock.
    pub fn sweep(&self) -> bool {
        let mut wanted = Vec::new();
        if let Some(index) = self.index() {
            wanted.push(self.index_file());
            wanted.extend(index.archive.map(|archive| archive.folder.to_path()));
        }
        if self.is_trusted() && self.record().progress() != Progress::Absent {
            wanted.push(self.record().folder);
        }
        if !self.folder.symlink_metadata().is_ok_and(|found| found.is_dir()) {
            return fs::remove_file(&self.folder).is_ok();
        }
        for part in files::entries_in(&self.folder)
            .map(|part| part.path())
            .filter(|part| !wanted.contains(part))
        {
            // What stays is tried again after the next build.
            let _ = root::remove_unless_locked(&part);
        }
        fs::remove_dir(&self.folder).is_ok()
    }
}
