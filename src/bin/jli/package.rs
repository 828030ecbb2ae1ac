//! The library that came with this command, and preloading it.

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use jli_core::os::process::Inherited;
use jli_core::text;

/// In a package it is in `lib/jli`; in a build it is beside the command.
pub fn library() -> Result<PathBuf> {
    let command = env::current_exe().context("cannot find this command's own file")?;
    let places = ["../lib/jli/libjli.so", "libjli.so"].map(|place| command.with_file_name(place));
    let found = places.iter().find_map(|place| place.canonicalize().ok());
    found.with_context(|| format!("the library is missing: expected {}", places[0].display()))
}

/// `words` as a command whose JVMs use `library`.
pub fn preloaded(words: &[OsString], library: &Path) -> Result<Command> {
    let (program, args) = words.split_first().context("no command given")?;
    let mut preload = name_for_loader(library)?;
    // Last, since sanitizers and allocators insist on being first.
    if let Some(mut others) = env::var_os("LD_PRELOAD").filter(|others| !others.is_empty()) {
        others.push(":");
        others.push(preload);
        preload = others;
    }
    let mut command = Command::new(program);
    command.args(args).env("LD_PRELOAD", preload);
    Ok(command)
}

/// The loader splits `LD_PRELOAD` at spaces and colons, and knows no quotes. Such a path is
/// reached through a descriptor of its folder, which lasts as long as this process.
pub fn name_for_loader(library: &Path) -> Result<OsString> {
    let is_plain = !text::of_path(library).iter().any(|byte| b" :$".contains(byte));
    let Some((folder, name)) = library.parent().zip(library.file_name()).filter(|_| !is_plain)
    else {
        return Ok(library.into());
    };
    let descriptor = ManuallyDrop::new(Inherited::new(&File::open(folder)?)?).number();
    Ok(Path::new(&format!("/proc/{}/fd/{descriptor}", std::process::id())).join(name).into())
}
