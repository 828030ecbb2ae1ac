//! `jli run`: preloading the library.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use jli_core::os::paths;

use crate::{os, package, warn};

/// Returns only if the command cannot be started.
pub fn run(words: &[OsString]) -> Result<ExitCode> {
    let mut command = preloaded(words, &package::library()?)?;
    let error = os::replace_process(&mut command);
    warn(&format!("cannot run {}: {error}", command.get_program().display()));
    // A shell's statuses.
    let is_absent = error.kind() == std::io::ErrorKind::NotFound;
    Ok(ExitCode::from(if is_absent { 127 } else { 126 }))
}

/// `words` as a command whose JVMs use `library`.
pub fn preloaded(words: &[OsString], library: &Path) -> Result<Command> {
    let (program, args) = words.split_first().context("no command given")?;
    let mut preload = os::name_for_loader(library)?;
    // Last, since sanitizers and allocators insist on being first.
    if let Some(mut others) = env::var_os(os::PRELOAD_VARIABLE).filter(|others| !others.is_empty())
    {
        others.push(paths::LIST_SEPARATOR);
        others.push(preload);
        preload = others;
    }
    let mut command = Command::new(program);
    command.args(args).env(os::PRELOAD_VARIABLE, preload);
    Ok(command)
}
