//! The stages that may replace this process.

use std::iter::once;
use std::path::Path;

use super::Launch;
use crate::command::early::JreOption;
use crate::command::vm_flags;
use crate::formats::jar::Manifest;
use crate::hints::Arrival;
use crate::os::exec_message::ExecMessage;
use crate::os::{Correction, ToPath};
use crate::report::failure::Failure;
use crate::report::trace::Trace;
use crate::runtime::Runtime;
use crate::runtime::other_jre::{self, SELECTED_VARIABLE};
use crate::text::Bytes;
use crate::{cat, message, os, trace};

const EXEC_MARKER: &str = "TRACER_MARKER:About to EXEC";

impl Launch {
    /// Hands over to the JRE that the options or the manifest ask for, unless this is it.
    /// Then the result is the mark of the selection, if there was one.
    pub(super) fn select_jre(
        &self,
        options: &[(usize, JreOption)],
        manifest: &Manifest,
    ) -> Result<Option<Bytes>, Failure> {
        let Self { invocation, origin, trace, .. } = self;
        let Some(selection) = other_jre::select(options, manifest, invocation, origin, *trace)?
        else {
            return Ok(None);
        };
        let Some(executable) = selection.executable else { return Ok(Some(selection.main_class)) };

        let spent = options.iter().filter(|(_, option)| *option != JreOption::MisspeltNoRestrict);
        let spent: Vec<_> = spent.map(|&(index, _)| index).collect();
        let args = || vm_flags::without(&invocation.args, &spent);
        trace!(trace, "ReExec Command: {} ({})", executable, invocation.program_name);
        trace!(trace, "ReExec Args:{}", args().flat_map(|arg| cat!(" ", arg)).collect::<Bytes>());
        trace!(trace, "{}", EXEC_MARKER);
        let mut variables = self.splash.variables_for_exec();
        variables.push((SELECTED_VARIABLE, &selection.main_class));
        let variables =
            Vec::from_iter(variables.iter().map(|(name, value)| (*name, value.to_path().into())));
        let error = os::process::exec(
            &executable,
            once(&invocation.program_name).chain(args()),
            &variables,
        );
        Err(Failure::new(message!(
            "{}\nError: Exec of {} failed",
            os::describe(&error),
            executable
        )))
    }

    /// The dynamic loader reads its search path only at start, so a correction needs a re-exec.
    pub(super) fn prepare_loader(&self, runtime: &Runtime) -> Result<(), Failure> {
        let Some(correction) =
            os::loader::correction(&runtime.libjvm, &runtime.home.root, self.release)
        else {
            return Ok(());
        };
        let is_needless = matches!(correction, Correction::Needless);
        trace!(self.trace, "mustsetenv: {}", if is_needless { "FALSE" } else { "TRUE" });
        let (Correction::Due(name, value), Some(executable)) =
            (correction, &self.origin.executable)
        else {
            return Ok(());
        };
        let mut variables = self.splash.variables_for_exec();
        if let Some(mark) = &self.selected_jre {
            variables.push((SELECTED_VARIABLE, mark));
        }
        variables.push((name, &value));
        let args = vm_flags::without(&self.invocation.args, &runtime.data_model_flags);
        Err(exec_again(
            executable,
            &self.invocation.program,
            &Vec::from_iter(args),
            &variables,
            self.message_for_re_exec(),
            self.trace,
        ))
    }

    /// What this launcher has been told, and must still know after it has executed itself.
    pub(super) fn message_for_re_exec(&self) -> ExecMessage {
        let hand_over_reason = match &self.arrival {
            Arrival::HandedOver(reason) => Some(reason.clone()),
            Arrival::WithoutChoosing | Arrival::Direct => None,
        };
        ExecMessage {
            has_started_over: self.started_over,
            hand_over_reason,
            ..ExecMessage::default()
        }
    }
}

/// Returns only on failure.
pub(super) fn exec_again(
    executable: &Path,
    program: &Bytes,
    args: &[&Bytes],
    variables: &[(&str, &[u8])],
    message: ExecMessage,
    trace: Trace,
) -> Failure {
    trace!(trace, "{}", EXEC_MARKER);
    let error = os::re_exec::exec(executable, program, args, variables, message);
    Failure::new(message!(
        "{}\nError: trying to exec {}.\n\
         Check if file exists and permissions are set correctly.",
        os::describe(&error),
        executable
    ))
}
