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

use crate::command::{Mode, Plan};
use crate::release::Release;
use crate::report::failure::{Cause, Failure};
use crate::runtime::home::Home;
use crate::text::{self, Bytes};
use crate::{message, os};
pub(crate) use at_exit::HintAtExit;
use wording::quoted;

/// More would bury the cause.
const MOST_HINTS: usize = 4;

/// What was about to run, and on what.
pub struct Scene {
    pub plan: Plan,
    pub home: Home,
    pub feature: u32,
    pub release: &'static Release,
    pub is_tool: bool,
}

/// The `hint: ` lines for a failure that the launcher itself reports.
pub fn for_failure(failure: &Failure, scene: Option<&Scene>) -> Vec<Bytes> {
    lines(match &failure.cause {
        Cause::Stated => Vec::new(),
        Cause::Jar(path) => jar_file::explain(path).into_iter().collect(),
        Cause::Missing(places) if places.is_empty() => {
            vec![message!(
                "neither this executable nor libjli.so lies in a JDK's bin or lib folder"
            )]
        }
        Cause::Missing(places) => {
            places.iter().map(|(path, error)| missing_file(text::of_path(path), error)).collect()
        }
        Cause::VmCreation => scene.map(vm_options::explain).unwrap_or_default(),
    })
}

/// The `hint: ` lines for a main class that Java could not load.
fn for_main_class(scene: &Scene) -> Vec<Bytes> {
    lines(match &scene.plan.target {
        Some(target) if target.mode == Mode::Jar => main_class::explain_jar(&target.name, scene),
        Some(target) if target.mode == Mode::Class && !scene.is_tool => {
            main_class::explain_class(target, scene)
        }
        _ => Vec::new(),
    })
}

fn missing_file(path: &[u8], error: &std::io::Error) -> Bytes {
    wording::flaw_in_path(path)
        .unwrap_or_else(|| message!("tried {}: {}", quoted(path), os::describe(error)))
}

fn lines(hints: Vec<Bytes>) -> Vec<Bytes> {
    let mut lines = Vec::new();
    for line in hints.iter().map(|hint| message!("hint: {}", wording::escaped(hint))) {
        if lines.len() < MOST_HINTS && !lines.contains(&line) {
            lines.push(line);
        }
    }
    lines
}
