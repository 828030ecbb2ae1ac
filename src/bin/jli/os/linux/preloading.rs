//! Starting a command on a library of our choice.

use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io, mem};

use jli_core::os::preloading::{self, Preload};
use jli_core::os::{self, ToPath, jdk_files, trust};

/// Makes the command's JVMs use `library`, for as long as this process lives.
pub fn preload(command: &mut Command, library: &Path) -> io::Result<()> {
    preload_after(command, library, os::env::get(preloading::VARIABLE).as_deref())
}

/// Makes `java` start on `library` if there is one, or else on its own. Nothing else is preloaded.
pub fn preload_only(java: &mut Command, library: Option<&Path>) -> io::Result<()> {
    java.env_remove(preloading::VARIABLE);
    library.map_or(Ok(()), |library| preload_after(java, library, None))
}

fn preload_after(command: &mut Command, library: &Path, others: Option<&[u8]>) -> io::Result<()> {
    let preload = Preload::for_descendants(library)?;
    command.env(preloading::VARIABLE, preload.after(others).to_path());
    mem::forget(preload);
    Ok(())
}

pub fn can_preload_into(executable: &Path) -> bool {
    !trust::raises_privileges(executable)
}

/// Under `jli run`, the library that every `java` gets.
pub fn preloaded_library() -> Option<PathBuf> {
    let all = env::var_os(preloading::VARIABLE)?;
    env::split_paths(&all).find(|library| library.ends_with(jdk_files::LIBJLI))
}

/// Returns only on failure.
pub fn replace_process(command: &mut Command) -> io::Error {
    command.exec()
}
