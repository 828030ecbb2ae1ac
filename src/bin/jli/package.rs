//! The library that came with this command.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result};
use jli_core::installation::identity;
use jli_core::os::{jdk_files, paths};

/// In a package it is in `lib/jli`; in a build it is beside the command.
pub fn library() -> Result<PathBuf> {
    let command = env::current_exe().context("cannot find this command's own file")?;
    let places =
        ["../lib/jli", ""].map(|folder| command.with_file_name(folder).join(jdk_files::LIBJLI));
    let found = places.iter().find_map(|place| paths::real(place).ok());
    found.with_context(|| format!("the library is missing: expected {}", places[0].display()))
}

#[derive(Default)]
pub struct Shipped {
    pub content: Vec<u8>,
    pub version: String,
}

impl Shipped {
    pub fn read() -> Result<Self> {
        let path = library()?;
        let content = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let version = identity::version_in(&content)
            .with_context(|| format!("{} is not this package's library", path.display()))?;
        Ok(Self { content, version })
    }
}
