//! The library that came with this command.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};
use jli_core::os::{jdk_files, paths};

/// In a package it is in `lib/jli`; in a build it is beside the command.
pub fn library() -> Result<PathBuf> {
    let command = env::current_exe().context("cannot find this command's own file")?;
    let places =
        ["../lib/jli", ""].map(|folder| command.with_file_name(folder).join(jdk_files::LIBJLI));
    let found = places.iter().find_map(|place| paths::real(place).ok());
    found.with_context(|| format!("the library is missing: expected {}", places[0].display()))
}
