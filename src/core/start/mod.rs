//! Faster starts: `JLI_START=cached` and `quick`.
//!
//! A first run records the classes that it loads. A detached builder turns the record into a class
//! archive, which later runs use for as long as their inputs are unchanged. Whatever goes wrong
//! here, the result is a normal launch.

#![forbid(unsafe_code)]

mod added_flags;
pub mod archive;
pub mod builder;
pub mod cache;
pub mod codec;
pub mod entry;
mod folders_first;
mod history;
mod in_use;
mod inputs;
mod look_up;
mod object_layout;
pub mod recipe;
mod recording;
pub mod report;
mod user_flags;

use std::path::Path;
use std::time::Instant;

use crate::command::Plan;
use crate::formats::jimage;
use crate::installation::settings::{Settings, Start};
use crate::message;
use crate::os::jdk_files;
use crate::os::thread::ThreadsAllowed;
use crate::release::{Release, Version};
use crate::report::trace::Trace;
use crate::text::Bytes;
use crate::vm::new_vm::{Admission, NewVm};
pub use added_flags::drop_inherited;
use builder::Proof;
use in_use::ArchiveInUse;
use look_up::{Decision, LookUp};
use report::{Outcome, Reporter};
use user_flags::UserFlags;

/// The VM that is about to start.
pub struct Vm<'a> {
    pub root: &'a Path,
    pub libjvm: &'a Path,
    pub is_hotspot: bool,
    pub version: Version,
    pub release: &'a Release,
    pub threads: ThreadsAllowed,
    /// This process has already given up one VM, because a jar changed while that one started.
    pub started_over: bool,
    pub can_start_over: bool,
}

impl Vm<'_> {
    fn knows_archives(&self) -> bool {
        self.version.update >= self.release.start.first_update
    }
}

/// What remains to be done once the VM exists, before the main class loads.
pub struct Preparation(Step);

enum Step {
    Nothing,
    Confirm(Box<ArchiveInUse>, Reporter),
    Prove(Proof),
}

impl Preparation {
    pub(crate) fn without_cache(plan: &Plan) -> Self {
        Self(Proof::asked_for_by(plan).map_or(Step::Nothing, Step::Prove))
    }

    pub(crate) fn admit(&self, vm: &NewVm, trace: Trace) -> Admission {
        match &self.0 {
            Step::Nothing => Admission::Run,
            Step::Confirm(archive, reporter) => archive.confirm(vm, reporter, trace),
            Step::Prove(proof) => proof.attempt(vm),
        }
    }
}

/// Puts the options for a faster start before those of `plan`, so that the user's win.
pub fn speed_up(plan: &mut Plan, vm: &Vm, settings: &Settings, trace: Trace) -> Preparation {
    let began = Instant::now();
    let mut reporter = Reporter::of_this_process(plan, vm.root);
    let mut added = Vec::new();
    let decision = user_flags_if_applicable(plan, vm).and_then(|user| {
        if settings.start == Start::Quick {
            added = added_flags::for_quick(&user, &vm.release.start);
        }
        added.extend(reporter.option_for_log(&vm.release.start));
        LookUp::new(plan, vm, &user, settings, &mut reporter)?.decide()
    });
    let mut step = Step::Nothing;
    match decision {
        Ok(Decision::Use { options, archive }) => {
            added.extend(options);
            archive.shorten_class_path(plan);
            step = Step::Confirm(archive, reporter);
        }
        Ok(Decision::Record { options, reason }) => {
            added.extend(options);
            reporter.tell(Outcome::Recording, &reason, trace);
        }
        Err(reason) => reporter.tell(Outcome::Miss, &reason, trace),
    }
    if vm.knows_archives() {
        added = added_flags::between_marks(added);
    }
    plan.vm_options.splice(..0, added);
    trace.elapsed(began, "look up the start-up cache");
    Preparation(step)
}

/// All the options that the VM will read, or why this launch must stay as it is.
fn user_flags_if_applicable(plan: &Plan, vm: &Vm) -> Result<UserFlags, Bytes> {
    if plan.target.is_none() || plan.dry_run || plan.reports != Default::default() {
        return Err(message!("the launcher is asked for a report, not just to run a program"));
    }
    let is_server = vm.libjvm.ends_with(Path::new("server").join(jdk_files::LIBJVM));
    if !vm.is_hotspot || !vm.libjvm.starts_with(vm.root) || !is_server {
        return Err(message!("the VM is not this runtime's HotSpot server VM"));
    }
    let Ok(built_in) = jimage::built_in_options(vm.root) else {
        return Err(message!("the options that are built into this runtime cannot be read"));
    };
    let user = UserFlags::gather(built_in, plan);
    match user.that_forbids_any_change() {
        Some(flag) => Err(message!("the user's {} wins", flag)),
        None => Ok(user),
    }
}
