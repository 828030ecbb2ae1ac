//! Checking that a JDK starts, and that it does so on this package's library.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use jli_core::command::preprocess::OPTIONS_VARIABLE;
use jli_core::command::vm_options;
use jli_core::installation::identity;
use jli_core::own_vms;

use super::steps::StartCheck;
use crate::os;

/// `version` is that of this package's library.
pub fn check(wanted: &StartCheck, version: &str) -> Result<()> {
    let usable =
        wanted.launchers.iter().filter(|java| !wanted.is_staged || os::can_preload_into(java));
    let mut commands = Vec::from_iter(usable.map(Command::new));
    if commands.is_empty() {
        let mut host = Command::new(std::env::current_exe()?);
        host.arg("host").arg(&wanted.library);
        commands.push(host);
    }
    for mut command in commands {
        for variable in vm_options::VARIABLES.into_iter().chain([OPTIONS_VARIABLE]) {
            command.env_remove(variable);
        }
        os::preload_only(&mut command, wanted.is_staged.then_some(&wanted.library))?;
        let program = command.get_program().display().to_string();
        let output = command
            .envs(own_vms::PLAIN_SETTINGS)
            .env(identity::QUESTION_VARIABLE, "1")
            .args(own_vms::LEAVE_NO_FILES)
            .args(["-Xmx64m", "-version"])
            .stdin(Stdio::null())
            .output()
            .with_context(|| format!("cannot run {program}"))?;
        let said = [output.stdout, output.stderr].concat();
        let shown = String::from_utf8_lossy(&said).replace(identity::MARK, "");
        ensure!(
            output.status.success(),
            "java does not start on this library: {program} -version ended with {}:\n{}",
            output.status,
            shown.trim()
        );
        ensure!(
            identity::version_in(&said).as_deref() == Some(version),
            "{program} does not load {}, but another launcher library",
            wanted.library.display()
        );
    }
    Ok(())
}
