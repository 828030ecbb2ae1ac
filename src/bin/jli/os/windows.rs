//! Windows.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::os::windows::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use jli_core::os::arch;
use jli_core::release::{Layout, Release};
use windows_sys::Win32::Foundation::ERROR_SHARING_VIOLATION;
use windows_sys::Win32::Storage::FileSystem::FILE_FLAG_DELETE_ON_CLOSE;

pub const USUAL_SHELL: &str = "powershell";
pub const HOW_TO_GET_RIGHTS: &str = "run as an administrator";

/// Where the list of installations lies.
pub fn state_folder() -> Option<PathBuf> {
    Some(Path::new(&std::env::var_os("LOCALAPPDATA")?).join("jli"))
}

pub fn create_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

/// A new file inherits its folder's access rights.
pub fn create_private_file(path: &Path) -> io::Result<File> {
    File::create_new(path)
}

pub fn let_all_read(_: &File) -> io::Result<()> {
    Ok(())
}

/// Only the name of a file makes it a program.
pub fn is_executable(_: &Path) -> bool {
    false
}

/// [`keep`] makes copies.
pub fn is_same_file(_: &Path, _: &Path) -> bool {
    false
}

/// Waits until no other installer is at work on the JDK. A folder cannot be locked, so the lock is
/// a file that only one process can open, and that goes with that process.
pub fn lock(libraries: &Path) -> Result<File> {
    const PAUSE: Duration = Duration::from_millis(50);
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    // Access is also denied for the moment in which the last owner's file is being deleted.
    let mut denials_left = 20;
    loop {
        match options.open(libraries.join(".jli-lock")) {
            Err(error) if is_sharing_violation(&error) => {}
            Err(error) if error.kind() == ErrorKind::PermissionDenied && denials_left > 0 => {
                denials_left -= 1
            }
            opened => {
                let folder = libraries.display();
                return opened
                    .with_context(|| format!("may not write in {folder}: {HOW_TO_GET_RIGHTS}"));
            }
        }
        std::thread::sleep(PAUSE);
    }
}

/// Only an attempt can tell.
pub fn may_write(folder: &Path) -> bool {
    let probe = folder.join(format!(".jli-probe-{}", std::process::id()));
    File::options()
        .write(true)
        .create(true)
        .custom_flags(FILE_FLAG_DELETE_ON_CLOSE)
        .open(probe)
        .is_ok()
}

/// Keeps the file at `from` under the new name `to` as well. A hard link to a loaded DLL could not
/// be removed again, and some file systems have none.
pub fn keep(from: &Path, to: &Path) -> io::Result<()> {
    let mut original = File::open(from)?;
    let mut copy = File::create_new(to)?;
    io::copy(&mut original, &mut copy)?;
    copy.set_modified(original.metadata()?.modified()?)?;
    copy.sync_all()
}

/// NTFS keeps a journal of names, so a power cut can only undo the latest renames.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// Whether the error may be that of a file which a process has loaded. That can be renamed, but
/// neither replaced nor removed.
pub fn is_in_use(error: &io::Error) -> bool {
    error.kind() == ErrorKind::PermissionDenied || is_sharing_violation(error)
}

fn is_sharing_violation(error: &io::Error) -> bool {
    error.raw_os_error() == Some(ERROR_SHARING_VIOLATION.cast_signed())
}

/// There is no such thing here.
pub fn preload(_: &mut Command, _library: &Path) -> io::Result<()> {
    Ok(())
}

pub fn preloaded_library() -> Option<PathBuf> {
    None
}

/// Ends with the command's status, and returns only on failure.
pub fn replace_process(command: &mut Command) -> io::Error {
    match command.status() {
        Ok(status) => std::process::exit(status.code().unwrap_or(1)),
        Err(error) => error,
    }
}

/// `java.exe` always takes the DLL beside it.
pub fn preload_only(_java: &mut Command, _library: Option<&Path>) -> io::Result<()> {
    Ok(())
}

pub fn can_preload_into(_executable: &Path) -> bool {
    false
}

/// A jpackage application loads the same DLL as `java.exe`.
pub fn application_around(_home: &Path) -> Option<PathBuf> {
    None
}

/// Every executable loads the same DLL as `java.exe`.
pub fn launchers_in(_bin: &Path) -> Vec<PathBuf> {
    Vec::new()
}

/// A new file inherits its folder's access rights, as the JDK's own files have done.
pub fn copy_ownership(_: &File, _model: &Metadata, _may_be_executable: bool) -> io::Result<()> {
    Ok(())
}

/// Completes "The library must be replaced, since".
pub fn obstacle_to_adding(_home: &Path, _bins: &[&Path]) -> Option<String> {
    Some("it lies beside the executables already".into())
}

/// Fails unless our library can live in one process with this one. The error completes "The JDK".
pub fn check_platform_of(library: &[u8]) -> Result<()> {
    if let Some([theirs, ours]) = arch::mismatch(library) {
        bail!("is for {theirs}, for which there is no package; this one is for {ours}");
    }
    Ok(())
}

/// The `java.exe` of JDK 8 has the launcher built in.
pub fn java_loads_library(release: &Release) -> bool {
    release.layout == Layout::Modular
}
