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
mod program;
pub mod reasons;
pub mod recipe;
pub mod record;
pub mod report;
pub mod root;
mod steadiness;
pub mod store;

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use crate::command::vm_options::VmOptions;
use crate::command::{Plan, Target};
use crate::hotspot::{app_loader, options, quick};
use crate::installation::settings::{Settings, Start};
use crate::late_profiling::Off;
use crate::os::stdio::Muted;
use crate::os::thread::ThreadsAllowed;
use crate::release::{Release, Version};
use crate::report::trace::Trace;
use crate::text::Bytes;
use crate::vm::java_main::Preparing;
use crate::vm::libjvm::Vm;
use hand_over::HandOver;

use look_up::LookUp;
use program::Program;
use reasons::{Flags, Miss};
use record::Recording;
use report::{Purpose, Teller};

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
    pub late_profiling_off: Option<&'a Off>,
    /// `None` for a host that has done work of its own, which must not happen twice.
    pub start_over: Option<&'a dyn Fn() -> StartOver>,
}

/// What a faster start adds to a launch.
#[derive(Default)]
pub struct Preparation {
    options: Vec<Bytes>,
    hand_over: Option<HandOver>,
    /// An earlier VM of this process has printed what a VM prints as it starts.
    is_second_vm: bool,
    starts_jmx: bool,
    recording: Option<Arc<Recording>>,
}

impl Preparing for Preparation {
    fn added_options(&self) -> &[Bytes] {
        &self.options
    }

    fn create_vm(&self, create: &dyn Fn() -> Option<Vm>) -> Option<Vm> {
        let muted = self.is_second_vm.then(Muted::begin);
        let vm = create();
        drop(muted);
        let vm = vm?;
        if let Some(hand_over) = &self.hand_over {
            hand_over.after_creation(vm.env());
        }
        if self.starts_jmx && app_loader::start_jmx(vm.env()).is_err() {
            vm.env().describe_exception();
            return None;
        }
        Some(vm)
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
    let began = Instant::now();
    let program = plan.target.as_ref().map_or(&[][..], |target| &target.name);
    let mut teller = Teller::of_this_process(program, vm.root, trace);
    teller.report.late_profiling_off = vm.late_profiling_off.cloned();
    if settings.start == Start::Stock {
        if teller.purpose != Purpose::Normal {
            teller.tell(Some(Miss::NotSet), "not used:");
        }
        return builder::proof::asked_for_by(plan, given, vm).unwrap_or_default();
    }
    let mut preparation = Preparation::default();
    let prepared = obstacles::to_any_change(plan, given, vm).and_then(|user| {
        let target = plan.target.as_ref().ok_or(Miss::OnlyReports)?;
        preparation.prepare(target, &user, vm, settings, &mut teller)
    });
    if let Err(miss) = prepared {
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

impl Preparation {
    /// JMX runs code from the class path and prints its errors, so we start it once the VM is ready.
    fn defer_jmx(&mut self, user: &VmOptions) {
        if user.has(&[options::JMX]) {
            self.starts_jmx = true;
            self.options.push(options::DEFER_JMX.into());
        }
    }

    fn prepare(
        &mut self,
        target: &Target,
        user: &VmOptions,
        vm: &StartingVm,
        settings: &Settings,
        teller: &mut Teller,
    ) -> Result<(), Miss> {
        if settings.start == Start::Quick {
            self.options = quick::flags(user, &vm.release.start);
            teller.report.flags =
                if self.options.is_empty() { Flags::Overruled } else { Flags::Always };
        }
        if vm.release.start.has_archives {
            self.options.extend(teller.option_for_log());
        }
        if vm.started_over {
            self.is_second_vm = true;
            self.defer_jmx(user);
        }
        obstacles::to_an_archive(target, vm, user)?;
        let program = Program::find(target, vm, user, settings, teller.purpose == Purpose::Normal)?;
        LookUp::new(program, vm, user, teller)?.decide(self);
        Ok(())
    }
}
