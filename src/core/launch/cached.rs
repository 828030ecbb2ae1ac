//! The stages that involve the start-up cache.

use std::path::Path;

use super::early_exit::exit_early;
use super::re_exec::exec_again;
use super::state::Launch;
use crate::command::invocation::Invocation;
use crate::command::vm_options::VmOptions;
use crate::command::{Mode, Plan, Target};
use crate::formats::jar;
use crate::hints::AttemptedLaunch;
use crate::hotspot;
use crate::installation::settings::Start;
use crate::late_profiling::Off;
use crate::os::child::Inheritance;
use crate::os::exec_message::ExecMessage;
use crate::os::thread::ThreadsAllowed;
use crate::start::look_up::starting_vm::{StartOver, StartingVm};
use crate::start::{self, Preparation};
use crate::vm::libjvm::Libjvm;

/// Does not return if this process was started as the cache's builder.
pub(super) fn serve_if_builder(invocation: &Invocation) {
    start::builder::serve_if_asked(&invocation.program, &invocation.args);
}

impl Launch {
    pub(super) fn drop_inherited_options(&self, plan: &mut Plan) {
        hotspot::options::drop_inherited(&mut plan.vm_options, &self.release.start);
    }

    pub(super) fn speed_up(
        &self,
        attempt: &AttemptedLaunch,
        all_options: Option<&VmOptions>,
        (libjvm, path): (&Libjvm, &Path),
        late_profiling_off: Option<Off>,
        threads: ThreadsAllowed,
    ) -> Preparation {
        let Self { version, release, started_over, .. } = *self;
        let start_over = self
            .executable_in(&attempt.home)
            .map(|executable| move || self.prepare_start_over(&executable));
        let is_wanted =
            |target: &&Target| target.mode == Mode::Jar && self.settings.start != Start::Stock;
        let jar = attempt.plan.target.as_ref().filter(is_wanted);
        let vm = StartingVm {
            root: &attempt.home.root,
            libjvm: path,
            is_hotspot: libjvm.is_hotspot,
            version,
            threads,
            release,
            started_over,
            manifest: jar.and_then(|jar| jar::open(&jar.name).and_then(|jar| jar.manifest()).ok()),
            prepare_start_over: start_over.as_ref().map(|prepare| prepare as _),
        };
        start::speed_up(
            &attempt.plan,
            &attempt.options,
            all_options,
            &vm,
            &self.settings,
            late_profiling_off,
            self.trace,
        )
    }

    /// For giving up a VM in which the program has not begun.
    fn prepare_start_over(&self, executable: &Path) -> StartOver {
        let Invocation { program, args, errors, .. } = &self.invocation;
        let (executable, program, args) = (executable.to_owned(), program.clone(), args.clone());
        let (inheritance, errors, trace) = (Inheritance::as_it_is_now(), *errors, self.trace);
        let message = ExecMessage { has_started_over: true, ..self.message_for_re_exec() };
        Box::new(move || {
            inheritance.restore();
            exit_early(
                &exec_again(
                    &executable,
                    &program,
                    &Vec::from_iter(&args),
                    &[],
                    message.clone(),
                    trace,
                ),
                errors,
            )
        })
    }
}
