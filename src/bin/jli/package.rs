//! The library that came with this command, and preloading it.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use jli_core::os::{jdk_files, paths};

use crate::os;

/// In a package it is in `lib/jli`; in a build it is beside the command.
pub fn library() -> Result<PathBuf> {
    let command = env::current_exe().context("cannot find this command's own file")?;
    let places =
        ["../lib/jli", ""].map(|folder| command.with_file_name(folder).join(jdk_files::LIBJLI));
    let found = places.iter().find_map(|place| place.canonicalize().ok());
    found.with_context(|| format!("the library is missing: expected {}", places[0].display()))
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
