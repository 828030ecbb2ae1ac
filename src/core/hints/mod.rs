//! Explaining a failed launch. A hint states only what has been checked, and proposes only what gets
//! past the failure.
//!
//! The folders are named for what fails: a jar, the main class, an option, or the VM's own start.
//! Most modules have a table of rules, each a row or one small function. They run only after a
//! failure, except those of `foresight`.

#![forbid(unsafe_code)]

mod attempt;
mod commands;
mod flaws;
mod foresight;
mod jars;
mod main_class;
mod options;
mod other_java;
mod output;
mod runtime_classes;
mod search_path;
mod watcher;
mod wording;

use std::fs::File;
use std::path::Path;

use crate::formats::jar::Source;
use crate::message;
use crate::os::{self, jdk_files, paths};
use crate::report::failure::{Cause, Failure};
use crate::text::Bytes;
pub use attempt::{Arrival, AttemptedLaunch};
use output::{lines, print};
pub(crate) use watcher::Watcher;
use wording::quoted;

/// The lines for a failure that the launcher itself reports.
pub fn for_failure(
    failure: &Failure,
    args: &[Bytes],
    attempt: Option<&AttemptedLaunch>,
) -> Vec<Bytes> {
    lines(match &failure.cause {
        Cause::Stated => Vec::new(),
        Cause::Jar(path) => Vec::from_iter(jars::runnable::explain_refusal(path, args)),
        Cause::Missing(places) if places.is_empty() => {
            vec![message!(
                "neither this executable nor {} lies in a JDK's bin or lib folder",
                jdk_files::LIBJLI
            )]
        }
        Cause::Missing(places) => {
            places.iter().map(|(path, error)| missing_file(&paths::to_bytes(path), error)).collect()
        }
        Cause::Library(path) => Vec::from_iter(foreign_library(path)),
        Cause::VmCreation => attempt.map(options::explain).unwrap_or_default(),
    })
}

/// For a VM that is certain to end the process as it is created.
pub fn print_foreseen(attempt: &AttemptedLaunch, libjvm: &Path) {
    let hints = foresight::certain_failures(attempt, libjvm);
    if !hints.is_empty() {
        print(hints);
        print(Vec::from_iter(attempt.arrival.hint()));
    }
}

/// The line that follows those about any failure.
pub fn for_arrival(arrival: &Arrival) -> Vec<Bytes> {
    lines(Vec::from_iter(arrival.hint()))
}

/// The line that tells a person of a hand-over. `jdk` is its description.
pub fn for_hand_over(jdk: &[u8], reason: &[u8]) -> Bytes {
    output::line("note: ", &message!("running on {}, since {}", jdk, reason))
}

fn missing_file(path: &[u8], error: &std::io::Error) -> Bytes {
    match flaws::in_path(path) {
        Some(flaw) => flaw.hint_if(flaws::exists),
        None => message!("tried {}: {}", quoted(path), os::describe(error)),
    }
}

/// The loader says that such a file does not exist.
fn foreign_library(path: &Path) -> Option<Bytes> {
    let header = File::open(path).ok()?.bytes_at(0, 4096).ok()?;
    let [theirs, ours] = os::arch::mismatch(&header)?;
    let path = quoted(&paths::to_bytes(path));
    Some(message!(
        "{} is built for {}, but this is {}; install a JDK for {}",
        path,
        theirs,
        ours,
        ours
    ))
}
