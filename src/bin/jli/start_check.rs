//! Checking that a JDK starts.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use jli_core::command::preprocess::OPTIONS_VARIABLE;
use jli_core::command::vm_options;
use jli_core::own_vms;

use crate::jdk::Jdk;
use crate::os;
use crate::slot::Slot;

/// Starts each `java` of the JDK, on `candidate` if there is one, or else as it is installed.
pub fn check(jdk: &Jdk, slots: &[Slot], candidate: Option<&Path>) -> Result<()> {
    let can_use_java = candidate.is_none() || cfg!(can_preload);
    let mut commands: Vec<_> =
        jdk.launchers().iter().filter(|_| can_use_java).map(Command::new).collect();
    if commands.is_empty()
        && let Some(slot) = slots.first()
    {
        let mut host = Command::new(std::env::current_exe()?);
        host.arg("host").arg(candidate.unwrap_or(&slot.library));
        commands.push(host);
    }
    for mut command in commands {
        for variable in vm_options::VARIABLES.into_iter().chain([OPTIONS_VARIABLE]) {
            command.env_remove(variable);
        }
        os::choose_library(&mut command, candidate)?;
        let program = command.get_program().display().to_string();
        let output = command
            .envs(own_vms::PLAIN_SETTINGS)
            .args(own_vms::LEAVE_NO_FILES)
            .args(["-Xmx64m", "-version"])
            .stdin(Stdio::null())
            .output()
            .with_context(|| format!("cannot run {program}"))?;
        let said =
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).trim().to_owned();
        let started = output.status.success()
            && (candidate.is_none() || !os::says_library_was_passed_over(&said));
        ensure!(started, "{program} -version ended with {}:\n{said}", output.status);
    }
    Ok(())
}
