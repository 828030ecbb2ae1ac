//! `jli run`: preloading the library, and choosing the default JDK.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, bail, ensure};
use jli_core::choice::{self, JdkSetting};
use jli_core::jdks;
use jli_core::os::{NAME, ToPath};

use crate::installer::objections;
use crate::installer::one_jdk::installation_of;
use crate::jdk::Jdk;
use crate::output::warn;
use crate::{os, package, which};

/// Where it can, the command takes the place of this process.
pub fn run(
    words: &[OsString],
    request: Option<&JdkSetting>,
    allow_untested: bool,
) -> Result<ExitCode> {
    ensure!(
        cfg!(can_preload) || request.is_some(),
        "run is unavailable on {NAME}, which cannot preload a library; use jli install on a copy of the JDK"
    );
    let mut command = command_of(words)?;
    os::preload(&mut command, &package::library()?)?;
    let mut defaults = jdks::defaults();
    if let Some(request) = request {
        let jdk = which::asked_for(request)?;
        command.envs(choice::variables_for(&jdk));
        command.env(choice::SETTING, request.text().to_path());
        defaults = vec![jdk.home().into()];
    }
    if cfg!(can_preload) && !allow_untested {
        expected_jdks(&command, &defaults).iter().try_for_each(check_nothing_is_lost)?;
    }
    let error = os::replace_process(&mut command);
    warn(&format!("cannot run {}: {error}", command.get_program().display()));
    // A shell's statuses.
    let is_absent = error.kind() == std::io::ErrorKind::NotFound;
    Ok(ExitCode::from(if is_absent { 127 } else { 126 }))
}

/// Fails if the JDK's own launcher does more than ours.
fn check_nothing_is_lost(jdk: &Jdk) -> Result<()> {
    match objections::own_launcher(jdk, &installation_of(jdk)?) {
        Some(objection) => bail!("{} {}", jdk.home().display(), objection.refusal()),
        None => Ok(()),
    }
}

/// The JDK whose executable the command names, or else the default ones, which a script would take.
fn expected_jdks(command: &Command, defaults: &[PathBuf]) -> Vec<Jdk> {
    let program = Path::new(command.get_program());
    let has_folder = program.components().count() > 1;
    match has_folder.then(|| Jdk::at(program).ok()).flatten() {
        Some(named) => vec![named],
        None => defaults.iter().filter_map(|place| Jdk::at(place).ok()).collect(),
    }
}

pub fn command_of(words: &[OsString]) -> Result<Command> {
    let (program, args) = words.split_first().context("no command given")?;
    let mut command = Command::new(program);
    command.args(args);
    Ok(command)
}
