//! Faster starts: `JLI_START`.
//!
//! A first run records the classes that it loads. A detached builder turns the record into a class
//! archive, which later runs use for as long as their jars hold the same. Whatever goes wrong here,
//! or cannot be checked, the result is a launch without an archive.

#![forbid(unsafe_code)]

pub mod archive;
pub mod builder;
pub mod cache;
pub mod entry;
mod hand_over;
mod look_up;
pub mod names;
pub mod notes;
mod obstacles;
pub mod places;
pub mod reasons;
pub mod recipe;
pub mod record;
pub mod report;
mod steadiness;
pub mod store;

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use crate::command::Plan;
use crate::command::vm_options::VmOptions;
use crate::hotspot::{options, quick};
use crate::installation::settings::{Settings, Start};
use crate::os::thread::ThreadsAllowed;
use crate::release::{Release, Version};
use crate::report::trace::Trace;
use crate::text::Bytes;
use crate::vm::java_main::Preparing;
use crate::vm::jni::Env;
use hand_over::HandOver;

use look_up::LookUp;
use reasons::Miss;
use record::Recording;
use report::Teller;

/// Runs the launch again in this process, without an archive. It does not return.
pub type StartOver = Box<dyn Fn() + Send + Sync>;

pub struct StartingVm<'a> {
    pub root: &'a Path,
    pub libjvm: &'a Path,
    pub is_hotspot: bool,
    pub version: Version,
    pub release: &'a Release,
    pub threads: ThreadsAllowed,
    /// This process has already given up one VM.
    pub started_over: bool,
    /// `None` for a host that has done work of its own, which must not happen twice.
    pub start_over: Option<&'a dyn Fn() -> StartOver>,
}

/// What a faster start adds to a launch.
#[derive(Default)]
pub struct Preparation {
    options: Vec<Bytes>,
    hand_over: Option<Arc<HandOver>>,
    recording: Option<Arc<Recording>>,
}

impl Preparing for Preparation {
    fn added_options(&self) -> &[Bytes] {
        &self.options
    }

    fn created(&self, env: &Env) {
        self.hand_over.iter().for_each(|hand_over| hand_over.after_creation(env));
    }

    fn reached_main(&self) {
        self.recording.iter().for_each(|recording| recording.reached_main());
    }
}

pub fn speed_up(
    plan: &Plan,
    given: &VmOptions,
    vm: &StartingVm,
    settings: &Settings,
    trace: Trace,
) -> Preparation {
    if settings.start == Start::Stock {
        return builder::proof::asked_for_by(plan, given, vm).unwrap_or_default();
    }
    let began = Instant::now();
    let program = plan.target.as_ref().map_or(&[][..], |target| &target.name);
    let (mut teller, mut preparation) =
        (Teller::of_this_process(program, vm.root, trace), Preparation::default());
    let looked_up = obstacles::to_any_change(plan, given, vm).and_then(|user| {
        let target = plan.target.as_ref().ok_or(Miss::OnlyReports)?;
        if settings.start == Start::Quick {
            preparation.options = quick::flags(&user, &vm.release.start);
        }
        if vm.release.start.has_archives {
            preparation.options.extend(teller.option_for_log());
        }
        LookUp::new(target, vm, &user, settings, &mut teller)?.decide(&mut preparation);
        Ok(())
    });
    if let Err(miss) = looked_up {
        teller.tell(Some(miss), "not used:");
    }
    if let Some(recording) = &preparation.recording {
        preparation.options.extend(recording.options.iter().cloned());
    }
    if vm.version.update >= vm.release.start.first_update_with_marks {
        preparation.options = options::between_marks(preparation.options);
    }
    trace.elapsed(began, "look up the start-up cache");
    preparation
}
