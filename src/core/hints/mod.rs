//! Explaining a failed launch. This runs only after a failure, and states only what it checks.

#![forbid(unsafe_code)]

mod at_exit;
mod class_path;
mod jar_file;
mod main_argument;
mod main_class;
pub mod option_history;
mod vm_options;
mod wording;

use crate::command::{Mode, Plan, vm_variables};
use crate::message;
use crate::os::{self, jdk_files, locale, paths};
use crate::release::{Release, Version};
use crate::report::failure::{Cause, Failure};
use crate::runtime::home::Home;
use crate::text::Bytes;
pub(crate) use at_exit::MainClassHint;
use wording::quoted;

/// More would bury the cause.
const MOST_HINTS: usize = 4;

/// What was about to run, and on what.
///
/// Hints are worked out among the VM's threads, where the environment is not safe to read. What they
/// need of it is kept here.
pub struct AttemptedLaunch {
    pub plan: Plan,
    home: Home,
    feature: u32,
    release: &'static Release,
    is_tool: bool,
    locale: Option<locale::Setting>,
    /// The VM's own variables, each with its options.
    variable_options: [(&'static str, Vec<Bytes>); 2],
}

impl AttemptedLaunch {
    pub fn new(
        plan: Plan,
        home: Home,
        version: Version,
        release: &'static Release,
        is_tool: bool,
    ) -> Self {
        let variable_options =
            vm_variables::NAMES.map(|name| (name, vm_variables::options_in(name)));
        let (feature, locale) = (version.feature, locale::setting());
        Self { plan, home, feature, release, is_tool, locale, variable_options }
    }
}

/// For a failure that the launcher itself reports.
pub fn print_for_failure(failure: &Failure, attempt: Option<&AttemptedLaunch>) {
    print(match &failure.cause {
        Cause::Stated => Vec::new(),
        Cause::Jar(path) => jar_file::explain(path).into_iter().collect(),
        Cause::Missing(places) if places.is_empty() => {
            vec![message!(
                "neither this executable nor {} lies in a JDK's bin or lib folder",
                jdk_files::LIBJLI
            )]
        }
        Cause::Missing(places) => {
            places.iter().map(|(path, error)| missing_file(&paths::to_bytes(path), error)).collect()
        }
        Cause::VmCreation => attempt.map(vm_options::explain).unwrap_or_default(),
    })
}

/// For a main class that Java could not load.
fn print_for_main_class(attempt: &AttemptedLaunch) {
    print(match &attempt.plan.target {
        Some(target) if target.mode == Mode::Jar => main_class::explain_jar(&target.name, attempt),
        Some(target) if target.mode == Mode::Class && !attempt.is_tool => {
            main_class::explain_class(target, attempt)
        }
        _ => Vec::new(),
    })
}

fn missing_file(path: &[u8], error: &std::io::Error) -> Bytes {
    wording::flaw_in_path(path)
        .unwrap_or_else(|| message!("tried {}: {}", quoted(path), os::describe(error)))
}

fn print(hints: Vec<Bytes>) {
    let mut printed = Vec::new();
    for hint in hints {
        if printed.len() < MOST_HINTS && !printed.contains(&hint) {
            os::stdio::error_line(&message!("hint: {}", wording::escaped(&hint)));
            printed.push(hint);
        }
    }
}
