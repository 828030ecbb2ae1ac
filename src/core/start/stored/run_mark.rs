//! Noticing that a run with an archive has not come to its end, as when the archive has crashed it.
//!
//! Each run holds a locked file in the folder `runs` beside the archive, and removes that as it exits. A
//! file without a lock thus belongs to a run that has died, and the next launch verifies the whole archive.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::store;
use crate::os::files::{self, Readers};

const FOLDER: &str = "runs";

pub struct RunMark {
    path: PathBuf,
    _lock: File,
}

impl RunMark {
    /// `archive` is the archive's folder.
    pub fn set(archive: &Path) -> io::Result<Self> {
        let folder = archive.join(FOLDER);
        files::create_private(&folder)?;
        let path = folder.join(format!("{}-{}", std::process::id(), store::name_from_time()));
        let lock = files::create(&path, Readers::Owner)?;
        lock.lock()?;
        Ok(Self { path, _lock: lock })
    }

    pub fn clear(&self) {
        // A mark that stays only costs the next launch some time.
        let _ = fs::remove_file(&self.path);
    }

    pub fn of_dead_runs(archive: &Path) -> Vec<PathBuf> {
        let marks = files::entries_in(&archive.join(FOLDER)).map(|mark| mark.path());
        marks.filter(|mark| files::try_lock_shared(mark).is_ok()).collect()
    }
}
