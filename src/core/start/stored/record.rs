//! The record of a run: a folder with the VM's log of the classes that it has loaded.
//!
//! The run locks the folder. Once it has reached its main class, it describes itself in the file
//! `running`, and at its end it renames that to `ended`.

use std::fs;
use std::path::PathBuf;

use super::{Run, store};
use crate::os::files;
use crate::text::Bytes;

pub const RUNNING: &str = "running";
pub const ENDED: &str = "ended";
pub const LOAD_LOG: &str = "loads";
pub const CLASS_LIST: &str = "classes";

#[derive(Clone)]
pub struct Record {
    pub folder: PathBuf,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    Absent,
    Recording,
    Killed,
    Ended,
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

    pub fn waits_for_builder(&self) -> bool {
        matches!(self.progress(), Progress::Killed | Progress::Ended)
    }

    pub fn run(&self) -> Option<Run> {
        let found = [RUNNING, ENDED].iter().find_map(|name| store::read(&self.folder.join(name)));
        found.filter(|_| store::is_trusted_folder(&self.folder))
    }

    pub fn read(&self, name: &str) -> Option<Bytes> {
        store::read_trusted(&self.folder.join(name))
    }

    pub fn remove(&self) -> bool {
        fs::remove_dir_all(&self.folder).is_ok()
    }
}
