//! Telling what the cache did for a launch: in the trace, and to a `jli cache` command that watches.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use crate::hotspot::options;
use crate::late_profiling::Off;
use crate::os::files::{self, Readers};
use crate::os::{self, ToPath};
use crate::report::trace::Trace;
use crate::start::stored::report::{FOLDER_VARIABLE, WARM_VARIABLE};
use crate::start::stored::{Miss, Report, store};
use crate::text::Bytes;
use crate::{cat, trace};

/// Why a JVM was started. Only a normal JVM changes the cache. The other purposes hold the path of the
/// JVM's files in the command's folder, without the extension.
#[derive(Clone, PartialEq)]
pub enum Purpose {
    Normal,
    /// The JVM is to leave a record as `<pid>.record`, of which the command builds the archive.
    Warm(PathBuf),
    /// The JVM is to log its classes as `<pid>.loads`.
    Explain(PathBuf),
}

#[derive(Clone)]
pub struct CacheReporter {
    pub purpose: Purpose,
    pub report: Report,
    trace: Trace,
}

impl CacheReporter {
    pub fn new(report: Report, trace: Trace) -> Self {
        // A daemon may outlive the command that has watched it.
        let folder = os::env::get(FOLDER_VARIABLE).map(|folder| folder.to_path());
        let folder = folder.filter(|folder| {
            folder.is_dir() && !report.name.is_empty() && !os::process::is_secure_execution()
        });
        let purpose = match folder.map(|folder| folder.join(std::process::id().to_string())) {
            None => Purpose::Normal,
            Some(stem) if os::env::is_set(WARM_VARIABLE) => Purpose::Warm(stem),
            Some(stem) => Purpose::Explain(stem),
        };
        Self { purpose, report, trace }
    }

    pub fn option_for_log(&self) -> Option<Bytes> {
        let Purpose::Explain(stem) = &self.purpose else { return None };
        let log = stem.with_extension("loads");
        files::create(&log, Readers::All).ok()?;
        Some(options::for_load_log(&log))
    }

    pub fn trace(&self, line: &[u8]) {
        trace!(self.trace, "Start-up cache: {}", line);
    }

    pub fn tell(&self, miss: Option<Miss>) {
        let report = Report { miss, ..self.report.clone() };
        self.trace(&cat!(
            if report.miss.is_some() { "not used: " } else { "using " },
            report.detail()
        ));
        // After starting over, the earlier image of this process has said why.
        if report.miss != Some(Miss::StartedOver) {
            self.write(&report);
        }
    }

    /// The report is written before the created VM can show that late profiling is impossible.
    pub fn amend_late_profiling(&self, off: Off) {
        let written = self.file().and_then(|file| store::decode(&fs::read(file).ok()?));
        if let Some(written) = written {
            self.write(&Report { late_profiling_off: Some(off), ..written });
        }
    }

    fn write(&self, report: &Report) {
        if let Some(path) = self.file() {
            // The command says so if it finds no report.
            let file = files::create(&path, Readers::All);
            let _ = file.and_then(|mut file| file.write_all(&store::encode(report)));
        }
    }

    fn file(&self) -> Option<PathBuf> {
        match &self.purpose {
            Purpose::Normal => None,
            Purpose::Warm(stem) | Purpose::Explain(stem) => Some(stem.with_extension("report")),
        }
    }
}
