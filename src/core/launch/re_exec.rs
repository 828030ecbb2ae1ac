//! The stages that may replace this process.

use std::iter::once;
use std::path::Path;

use super::Launch;
use crate::command::early::JreOption;
use crate::command::vm_flags;
use crate::formats::jar::Manifest;
use crate::report::failure::Failure;
use crate::runtime::selection::{self, SELECTED_VARIABLE};
use crate::runtime::{Runtime, handover, library_path};
use crate::text::Bytes;
use crate::{cat, message, os, trace};

/// Tells the next image to do without a class archive.
pub(super) const STARTED_OVER_VARIABLE: &str = "_JLI_STARTED_OVER";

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
        let error =
            os::process::exec(&executable, once(&invocation.program_name).chain(args()), &[]);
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
        trace!(self.trace, "{}", EXEC_MARKER);
        let args = vm_flags::without(&self.invocation.args, &runtime.data_model_flags);
        Err(self.exec_again(executable, args, (library_path::VARIABLE, &value)))
    }

    /// Gives up a VM whose class archive no longer matches the jars. The program has not begun.
    pub(super) fn start_over(&self, executable: &Path) -> Failure {
        trace!(self.trace, "{}", EXEC_MARKER);
        self.exec_again(executable, self.invocation.args.iter(), (STARTED_OVER_VARIABLE, b"1"))
    }

    fn exec_again<'a>(
        &'a self,
        executable: &Path,
        args: impl Iterator<Item = &'a Bytes>,
        variable: (&str, &[u8]),
    ) -> Failure {
        let argv: Vec<_> = once(&self.invocation.program).chain(args).collect();
        let error = handover::exec(executable, &argv, variable);
        Failure::new(message!(
            "{}\nError: trying to exec {}.\n\
             Check if file exists and permissions are set correctly.",
            os::describe(&error),
            executable
        ))
    }
}
