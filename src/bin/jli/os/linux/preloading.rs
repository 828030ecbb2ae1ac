//! Starting a command on a library of our choice.

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::mem::ManuallyDrop;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use jli_core::os::loader::{self, PRELOAD};
use jli_core::os::process::Inherited;
use jli_core::os::{jdk_files, paths};

/// Makes the command's JVMs use `library`.
pub fn preload(command: &mut Command, library: &Path) -> io::Result<()> {
    // Last, since sanitizers and allocators insist on being first.
    let mut all = env::var_os(PRELOAD).unwrap_or_default();
    all.push(if all.is_empty() { "" } else { paths::LIST_SEPARATOR });
    all.push(name_for_loader(library)?);
    command.env(PRELOAD, all);
    Ok(())
}

/// Under `jli run`, the library that every `java` gets.
pub fn preloaded_library() -> Option<PathBuf> {
    env::split_paths(&env::var_os(PRELOAD)?).find(|library| library.ends_with(jdk_files::LIBJLI))
}

/// Makes `java` start on `candidate` if there is one, or else on its own library.
pub fn choose_library(java: &mut Command, candidate: Option<&Path>) -> io::Result<()> {
    match candidate {
        Some(candidate) => java.env(PRELOAD, name_for_loader(candidate)?),
        None => java.env_remove(PRELOAD),
    };
    Ok(())
}

/// The loader only complains about a library that it cannot preload.
pub fn says_library_was_passed_over(output: &str) -> bool {
    output.contains(PRELOAD)
}

/// Returns only on failure.
pub fn replace_process(command: &mut Command) -> io::Error {
    command.exec()
}

/// A path that the loader cannot take is reached through a descriptor of its folder, which lasts as long
/// as this process.
fn name_for_loader(library: &Path) -> io::Result<OsString> {
    let is_plain = loader::can_preload_by_name(library);
    let (Some(folder), Some(name), false) = (library.parent(), library.file_name(), is_plain)
    else {
        return Ok(library.into());
    };
    let folder = ManuallyDrop::new(Inherited::new(&File::open(folder)?)?);
    let folder = format!("/proc/{}/fd/{}", std::process::id(), folder.number());
    Ok(Path::new(&folder).join(name).into())
}
