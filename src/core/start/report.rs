//! Telling what the cache did for a launch: in the trace, and to a `jli cache` command that watches.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::added_flags;
use super::codec::{Decoder, Encoder};
use super::recipe::Recipe;
use crate::command::Plan;
use crate::os::files::{self, Readers};
use crate::os::{self, ToPath};
use crate::release::StartUp;
use crate::report::trace::Trace;
use crate::text::Bytes;
use crate::trace;

/// Names the folder in which each JVM leaves a [`Report`], as `<pid>.report`.
pub const FOLDER_VARIABLE: &str = "_JLI_REPORTS";
/// Set beside it by `jli cache warm`.
pub const WARM_VARIABLE: &str = "_JLI_WARM";

/// Why a JVM was started.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Normal,
    /// It is to make a fresh record, of which the command builds the archive.
    Warm,
    /// It is to leave the cache as it is, and to log its classes as `<pid>.loads`.
    Explain,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Hit,
    Miss,
    Recording,
}

pub struct Report {
    /// The class, jar or module.
    pub program: Bytes,
    pub root: PathBuf,
    /// `None` if the launch can have no entry.
    pub recipe: Option<Recipe>,
    pub outcome: Outcome,
    /// The archive for a hit, and else the reason. It holds no option's value.
    pub detail: Bytes,
}

pub(super) struct Reporter {
    pub purpose: Purpose,
    /// The path of this process's files, but for their extension.
    stem: Option<PathBuf>,
    program: Bytes,
    root: PathBuf,
    recipe: Bytes,
}

impl Reporter {
    pub fn of_this_process(plan: &Plan, root: &Path) -> Self {
        let (program, recipe) = (Bytes::new(), Bytes::new());
        let mut reporter =
            Self { purpose: Purpose::Normal, stem: None, program, root: root.into(), recipe };
        if let Some(folder) = os::env::get(FOLDER_VARIABLE)
            && let Some(target) = &plan.target
            && !os::process::is_secure_execution()
            // A daemon may outlive the command that has watched it.
            && folder.to_path().is_dir()
        {
            let is_warming = os::env::is_set(WARM_VARIABLE);
            reporter.purpose = if is_warming { Purpose::Warm } else { Purpose::Explain };
            reporter.stem = Some(folder.to_path().join(std::process::id().to_string()));
            reporter.program = target.name.clone();
        }
        reporter
    }

    pub fn note_recipe(&mut self, recipe: &Recipe) {
        if self.stem.is_some() {
            self.recipe = recipe.encode();
        }
    }

    pub fn option_for_log(&self, start: &StartUp) -> Option<Bytes> {
        if self.purpose != Purpose::Explain || !start.archives_application {
            return None;
        }
        let log = self.stem.as_ref()?.with_extension("loads");
        files::create(&log, Readers::All).ok()?;
        Some(added_flags::for_load_log(&log))
    }

    pub fn tell(&self, outcome: Outcome, detail: &[u8], trace: Trace) {
        let opening = match outcome {
            Outcome::Hit => "using",
            Outcome::Miss => "not used:",
            Outcome::Recording => "recording, because",
        };
        trace!(trace, "Start-up cache: {} {}", opening, detail);
        let Some(stem) = &self.stem else { return };
        let mut out = Encoder::default();
        out.text(&self.program);
        out.path(&self.root);
        out.text(&self.recipe);
        out.number(outcome as u32);
        out.text(detail);
        // The command says so if it finds no report.
        let _ = files::create(&stem.with_extension("report"), Readers::All)
            .and_then(|mut file| file.write_all(&out.finish()));
    }
}

impl Report {
    pub fn decode(encoded: &[u8]) -> Option<Self> {
        let mut from = Decoder::new(encoded)?;
        Some(Self {
            program: from.text()?,
            root: from.path()?,
            recipe: Recipe::decode(&from.text()?),
            outcome: *[Outcome::Hit, Outcome::Miss, Outcome::Recording]
                .get(from.number()? as usize)?,
            detail: from.text()?,
        })
    }
}
