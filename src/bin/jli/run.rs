//! `jli run`: preloading the library, and choosing the default JDK.

use std::ffi::OsString;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use jli_core::choice::{self, Policy};
use jli_core::jdks::{self, Installed};
use jli_core::os::{NAME, ToPath};

use crate::{os, package, warn, which};

/// Where it can, the command takes the place of this process.
pub fn run(words: &[OsString], policy: Option<&Policy>) -> Result<ExitCode> {
    ensure!(
        cfg!(can_preload) || policy.is_some(),
        "run is unavailable on {NAME}, which cannot preload a library; use jli install on a copy of the JDK"
    );
    let mut command = command_of(words)?;
    os::preload(&mut command, &package::library()?)?;
    if let Some(policy) = policy {
        let default = jdks::defaults().iter().find_map(|place| Installed::at(place));
        let jdk = which::under(policy, default)?.jdk;
        command
            .envs(choice::variables_for(&jdk, policy).map(|(name, value)| (name, value.to_path())));
    }
    let error = os::replace_process(&mut command);
    warn(&format!("cannot run {}: {error}", command.get_program().display()));
    // A shell's statuses.
    let is_absent = error.kind() == std::io::ErrorKind::NotFound;
    Ok(ExitCode::from(if is_absent { 127 } else { 126 }))
}

pub fn command_of(words: &[OsString]) -> Result<Command> {
    let (program, args) = words.split_first().context("no command given")?;
    let mut command = Command::new(program);
    command.args(args);
    Ok(command)
}
