//! Checking that a JDK starts.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use jli_core::command::preprocess::OPTIONS_VARIABLE;
use jli_core::command::vm_variables;

use crate::jdk::Jdk;
use crate::os;
use crate::slot::Slot;

/// Small, and leaves no file behind even if the VM crashes.
const ARGS: [&str; 4] =
    ["-Xmx64m", "-XX:-UsePerfData", "-XX:+SuppressFatalErrorMessage", "-version"];

/// Starts each `java` of the JDK, on `candidate` if there is one, or else as it is installed.
pub fn check(jdk: &Jdk, slots: &[Slot], candidate: Option<&Path>) -> Result<()> {
    let mut commands: Vec<_> = jdk.launchers().iter().map(Command::new).collect();
    if commands.is_empty()
        && let Some(slot) = slots.first()
    {
        let mut host = Command::new(std::env::current_exe()?);
        host.arg("host").arg(candidate.unwrap_or(&slot.library));
        commands.push(host);
    }
    for mut command in commands {
        for variable in
            vm_variables::NAMES.into_iter().chain([OPTIONS_VARIABLE, os::PRELOAD_VARIABLE])
        {
            command.env_remove(variable);
        }
        if let Some(candidate) = candidate {
            command.env(os::PRELOAD_VARIABLE, os::name_for_loader(candidate)?);
        }
        let program = command.get_program().display().to_string();
        let output = command
            .args(ARGS)
            .stdin(Stdio::null())
            .output()
            .with_context(|| format!("cannot run {program}"))?;
        let said =
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).trim().to_owned();
        // The loader only complains about a library that it cannot preload.
        let started = output.status.success()
            && (candidate.is_none() || !said.contains(os::PRELOAD_VARIABLE));
        ensure!(started, "{program} -version ended with {}:\n{said}", output.status);
    }
    Ok(())
}
