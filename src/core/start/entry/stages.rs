//! The steps by which a record passes from a run to the builder, and ends there.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use super::{BUILT, Entry, FAILED, INPUTS, MARK, PENDING, RECORDING, refusals, touch};
use crate::os::files::{self, Readers};
use crate::os::{paths, stamp};
use crate::start::archive::Archive;
use crate::start::recipe::Recipe;

/// For the process that recorded to end, after it has said that it does.
const LONGEST_EXIT: Duration = Duration::from_secs(30);

pub enum BuildResult<'a> {
    Archive(&'a Archive),
    /// The record has brought nothing, or is of no use. The next run may record anew.
    Nothing,
    /// Trying again soon would not help.
    Failure,
}

/// The request for a build that a builder has taken up.
pub struct Request(File);

impl Entry {
    /// Returns the lock that shows the run to be alive. Fails with `WouldBlock` while another run
    /// records here or a builder works.
    pub(crate) fn begin_recording(&self, recipe: &Recipe, keeps_archive: bool) -> io::Result<File> {
        let _lock = self.lock_unless_busy()?;
        if !keeps_archive {
            self.remove_files(|path| !refusals::is_recent_tally(path));
        }
        // An earlier run may still write to its own.
        self.remove_record();
        let next = self.file(RECORDING).with_extension("new");
        let mut file = files::create(&next, Readers::All)?;
        file.try_lock()?;
        file.write_all(&recipe.encode())?;
        fs::rename(next, self.file(RECORDING))?;
        Ok(file)
    }

    /// Asks for a build while the record goes on.
    pub(crate) fn hand_in_so_far(&self) -> io::Result<()> {
        self.replace(PENDING, &fs::read(self.file(RECORDING))?, Readers::All)
    }

    pub(crate) fn finish_recording(&self) -> io::Result<()> {
        fs::rename(self.file(RECORDING), self.file(PENDING))
    }

    /// For a builder that holds the entry's lock.
    pub(crate) fn take_request(&self) -> Option<Request> {
        if !self.has_live_recorder() {
            // This fails unless the run was killed before it could do it.
            let _ = self.finish_recording();
        }
        let deadline = Instant::now() + LONGEST_EXIT;
        while files::is_locked(&self.file(PENDING)) && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(10));
        }
        File::open(self.file(PENDING)).ok().map(Request)
    }

    /// Ends a build. An earlier archive stays unless there is a new one.
    pub(crate) fn conclude(&self, request: Request, result: BuildResult) {
        let _ = fs::remove_dir_all(self.scratch_folder());
        if let BuildResult::Archive(archive) = result
            && self.replace(INPUTS, &archive.encode(), Readers::All).is_ok()
        {
            let is_archive = |path: &Path| paths::to_bytes(path).ends_with(MARK.as_bytes());
            self.remove_files(|path| is_archive(path) && path != archive.file.path);
        }
        if request.0.metadata().is_ok_and(|file| stamp::is_deleted(&file)) {
            // The run has handed in more meanwhile.
            return;
        }
        let record_goes_on = self.file(RECORDING).exists();
        if !record_goes_on {
            self.remove_record();
        }
        let pending = self.file(PENDING);
        let _ = match result {
            _ if self.has_archive() => fs::rename(pending, self.file(BUILT)),
            BuildResult::Nothing if record_goes_on => fs::remove_file(pending),
            BuildResult::Nothing => fs::remove_dir_all(&self.folder),
            // A rename needs no room, so even a full disk remembers the failure.
            _ => touch(&pending).and_then(|()| fs::rename(pending, self.file(FAILED))),
        };
    }

    fn remove_record(&self) {
        for file in [self.class_list(), self.load_log()] {
            let _ = fs::remove_file(file);
        }
    }
}
