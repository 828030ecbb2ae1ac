//! The stages that involve the start-up cache.

use std::path::Path;

use super::Launch;
use super::early_exit::exit_early;
use super::prepared::Prepared;
use super::re_exec::exec_again;
use crate::command::invocation::Invocation;
use crate::command::{Mode, Plan, Target};
use crate::formats::jar;
use crate::hotspot;
use crate::installation::settings::Start;
use crate::late_profiling::Off;
use crate::os::child::Inheritance;
use crate::os::exec_message::ExecMessage;
use crate::os::thread::ThreadsAllowed;
use crate::start::look_up::starting_vm::{StartOver, StartingVm};
use crate::start::{self, Preparation};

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
        prepared: &Prepared,
        late_profiling_off: Option<Off>,
        threads: ThreadsAllowed,
    ) -> Preparation {
        let Self { version, release, started_over, .. } = *self;
        let Prepared { plan, options, all_options, runtime, libjvm } = prepared;
        // Any host but the JDK's own executables has done work of its own, which must not happen twice.
        let is_of_jdk =
            |executable: &&Path| executable.parent() == Some(&runtime.home.root.join("bin"));
        let executable = self.origin.executable.as_deref().filter(is_of_jdk);
        let start_over = executable.map(|executable| move || self.prepare_start_over(executable));
        let is_wanted =
            |target: &&Target| target.mode == Mode::Jar && self.settings.start != Start::Stock;
        let jar = plan.target.as_ref().filter(is_wanted);
        let vm = StartingVm {
            root: &runtime.home.root,
            libjvm: &runtime.libjvm,
            is_hotspot: libjvm.is_hotspot,
            version,
            threads,
            release,
            started_over,
            manifest: jar.and_then(|jar| jar::open(&jar.name).and_then(|jar| jar.manifest()).ok()),
            prepare_start_over: start_over.as_ref().map(|prepare| prepare as _),
        };
        start::speed_up(
            plan,
            options,
            all_options.as_ref(),
            &vm,
            &self.settings,
            late_profiling_off,
            self.trace,
        )
    }

    /// For giving up a VM in which the program has not begun.
    fn prepare_start_over(&self, executable: &Path) -> StartOver {
        let Invocation { program, args, errors, .. } = &self.invocation;
        let executable = executable.to_owned();
        let program = program.clone();
        let args = args.clone();
        let inheritance = Inheritance::as_it_is_now();
        let errors = *errors;
        let trace = self.trace;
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
