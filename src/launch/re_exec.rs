//! The two stages that may replace this process.

use std::iter::once;

use super::Launch;
use crate::bytes::Bytes;
use crate::command::early::JreOption;
use crate::command::vm_flags;
use crate::error::Failure;
use crate::jar::Manifest;
use crate::runtime::selection::{self, SELECTED_VARIABLE};
use crate::runtime::{Runtime, handover, library_path};
use crate::{cat, message, os, trace};

const EXEC_MARKER: &str = "TRACER_MARKER:About to EXEC";

impl Launch {
    /// Hands over to the JRE that the options or the manifest ask for, unless this is it.
    pub(super) fn select_jre(
        &self,
        options: &[(usize, JreOption)],
        manifest: &Manifest,
    ) -> Result<(), Failure> {
        let Self { invocation, origin, trace, .. } = self;
        let Some(selection) = selection::select(options, manifest, invocation, origin, *trace)?
        else {
            return Ok(());
        };
        os::env::set(SELECTED_VARIABLE, &selection.main_class);
        let Some(executable) = selection.executable else { return Ok(()) };

        let spent = options.iter().filter(|(_, option)| *option != JreOption::MisspeltNoRestrict);
        let spent: Vec<_> = spent.map(|&(index, _)| index).collect();
        let args = || vm_flags::without(&invocation.args, &spent);
        trace!(trace, "ReExec Command: {} ({})", executable, invocation.program_name);
        trace!(trace, "ReExec Args:{}", args().flat_map(|arg| cat!(" ", arg)).collect::<Bytes>());
        trace!(trace, "{}", EXEC_MARKER);
        let error = os::process::exec(&executable, once(&invocation.program_name).chain(args()));
        Err(Failure::new(message!(
            "{}\nError: Exec of {} failed",
            os::describe(&error),
            executable
        )))
    }

    /// The loader reads `LD_LIBRARY_PATH` only at start, so a correction needs a re-exec.
    pub(super) fn correct_library_path(&self, runtime: &Runtime) -> Result<(), Failure> {
        let current =
            os::env::get(library_path::VARIABLE).filter(|_| !os::process::runs_under_other_ids());
        let corrected =
            current.and_then(|current| library_path::corrected(&current, runtime, self.release));
        trace!(self.trace, "mustsetenv: {}", if corrected.is_some() { "TRUE" } else { "FALSE" });
        let Some((value, executable)) = corrected.zip(self.origin.executable.as_ref()) else {
            return Ok(());
        };
        os::env::set(library_path::VARIABLE, &value);
        trace!(self.trace, "{}", EXEC_MARKER);
        let args = vm_flags::without(&self.invocation.args, &runtime.data_model_flags);
        let error = handover::exec(
            executable,
            &once(&self.invocation.program).chain(args).collect::<Vec<_>>(),
        );
        Err(Failure::new(message!(
            "{}\nError: trying to exec {}.\n\
             Check if file exists and permissions are set correctly.",
            os::describe(&error),
            executable
        )))
    }
}
