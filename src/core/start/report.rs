//! Telling what the cache did for a launch: in the trace, and to a `jli cache` command that watches.

use std::io::Write;
use std::path::{Path, PathBuf};

use borsh::{BorshDeserialize, BorshSerialize};

use super::archive::Archive;
use super::places::Place;
use super::reasons::{Exclusion, Flags, Miss};
use super::record::Record;
use super::store;
use crate::hotspot::options::{self, ARCHIVE_NAME};
use crate::late_profiling::Off;
use crate::os::files::{self, Readers};
use crate::os::{self, ToPath, paths};
use crate::report::trace::Trace;
use crate::text::Bytes;
use crate::{cat, message, trace};

/// Names the folder in which each JVM leaves a [`Report`], as `<pid>.report`.
pub const FOLDER_VARIABLE: &str = "_JLI_REPORTS";
/// Set beside it by `jli cache warm`.
pub const WARM_VARIABLE: &str = "_JLI_WARM";

/// Why a JVM was started. Only a normal one changes the cache.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Normal,
    /// It is to leave a record as `<pid>.record`, of which the command builds the archive.
    Warm,
    /// It is to log its classes as `<pid>.loads`.
    Explain,
}

#[derive(Clone, Default, BorshSerialize, BorshDeserialize)]
pub struct Report {
    /// The class, jar or module.
    pub program: Bytes,
    pub root: Bytes,
    /// That of the entry which was used or sought.
    pub key: Option<String>,
    /// The class path, or why none of it can be archived.
    pub places: Vec<Place>,
    pub exclusion: Option<Exclusion>,
    pub archive: Option<Archive>,
    pub miss: Option<Miss>,
    pub flags: Flags,
    pub late_profiling_off: Option<Off>,
}

#[derive(Clone)]
pub(super) struct Teller {
    pub purpose: Purpose,
    pub report: Report,
    /// The path of this process's files, but for their extension.
    stem: Option<PathBuf>,
    trace: Trace,
}

impl Teller {
    pub fn of_this_process(program: &[u8], root: &Path, trace: Trace) -> Self {
        let report =
            Report { program: program.into(), root: paths::to_bytes(root), ..Report::default() };
        // A daemon may outlive the command that has watched it.
        let folder =
            os::env::get(FOLDER_VARIABLE).map(|folder| folder.to_path()).filter(|folder| {
                folder.is_dir() && !program.is_empty() && !os::process::is_secure_execution()
            });
        let purpose = match folder {
            None => Purpose::Normal,
            Some(_) if os::env::is_set(WARM_VARIABLE) => Purpose::Warm,
            Some(_) => Purpose::Explain,
        };
        let stem = folder.map(|folder| folder.join(std::process::id().to_string()));
        Self { purpose, report, stem, trace }
    }

    pub fn record_for_warming(&self) -> Option<Record> {
        let stem = self.stem.as_ref().filter(|_| self.purpose == Purpose::Warm)?;
        Some(Record { folder: stem.with_extension("record") })
    }

    pub fn option_for_log(&self) -> Option<Bytes> {
        let stem = self.stem.as_ref().filter(|_| self.purpose == Purpose::Explain)?;
        let log = stem.with_extension("loads");
        files::create(&log, Readers::All).ok()?;
        Some(options::for_load_log(&log))
    }

    pub fn trace(&self, line: &[u8]) {
        trace!(self.trace, "Start-up cache: {}", line);
    }

    /// `opening` goes before the reason for a miss.
    pub fn tell(&self, miss: Option<Miss>, opening: &str) {
        let report = Report { miss, ..self.report.clone() };
        self.trace(&cat!(
            if report.miss.is_some() { opening } else { "using" },
            " ",
            report.detail()
        ));
        // The earlier image of this process has said why it gave up.
        if let Some(stem) = self.stem.as_ref().filter(|_| report.miss != Some(Miss::StartedOver)) {
            // The command says so if it finds no report.
            let _ = files::create(&stem.with_extension("report"), Readers::All)
                .and_then(|mut file| file.write_all(&store::encode(&report)));
        }
    }
}

impl Report {
    /// The archive for a hit, and else the reason.
    pub fn detail(&self) -> Bytes {
        match (&self.miss, &self.archive) {
            (None, Some(archive)) => message!("{}/{}", archive.folder, ARCHIVE_NAME),
            (miss, _) => miss.as_ref().unwrap_or(&Miss::NoArchive).text(),
        }
    }
}
