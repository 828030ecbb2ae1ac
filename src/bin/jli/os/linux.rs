//! Linux with glibc.

use std::ffi::OsString;
use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, ErrorKind};
use std::mem::ManuallyDrop;
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitStatus};

use anyhow::{Result, bail, ensure};
use jli_core::cat;
use jli_core::os::{files, paths};
use jli_core::os::process::Inherited;
use jli_core::text::BytesExt;
use object::{Endianness, elf};
use object::read::elf::{ElfFile64, FileHeader};

/// Where distributions put their JDKs.
pub const JDK_FOLDERS: [&str; 3] = ["/usr/lib/jvm", "/usr/lib64/jvm", "/usr/java"];
pub const PRELOAD_VARIABLE: &str = "LD_PRELOAD";

/// Returns only on failure.
pub fn replace_process(command: &mut Command) -> io::Error {
    command.exec()
}

/// The processes that have inherited this variable, as far as we may see them.
pub fn processes_with(variable: &str, value: &Path) -> Vec<u32> {
    let wanted = cat!(variable, "=", value);
    let has_it = |pid: &u32| {
        let environment = fs::read(format!("/proc/{pid}/environ")).unwrap_or_default();
        environment.split(|&byte| byte == 0).any(|entry| entry == wanted)
    };
    files::names_in(Path::new("/proc")).filter_map(|name| name.decimal()).filter(has_it).collect()
}

pub fn ask_to_end(pid: u32) {
    send(pid, libc::SIGTERM);
}

pub fn kill(pid: u32) {
    send(pid, libc::SIGKILL);
}

fn send(pid: u32, signal: libc::c_int) {
    if let Ok(pid @ 1..) = pid.try_into() {
        // SAFETY: this call has no preconditions.
        unsafe { libc::kill(pid, signal) };
    }
}

/// For a command that changes its user. Nobody else can list the folder, or replace a file in it.
pub fn let_all_add_files(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, Permissions::from_mode(0o1733))
}

/// The number that a shell gives for `status`.
pub fn shell_status(status: ExitStatus) -> u8 {
    let code = status.code().or(status.signal().map(|signal| 128 + signal));
    code.and_then(|code| code.try_into().ok()).unwrap_or(1)
}

/// The loader splits `LD_PRELOAD` at spaces and colons, and knows no quotes. Such a path is
/// reached through a descriptor of its folder, which lasts as long as this process.
pub fn name_for_loader(library: &Path) -> io::Result<OsString> {
    let is_plain = !paths::to_bytes(library).iter().any(|byte| b" :$".contains(byte));
    let (Some(folder), Some(name), false) = (library.parent(), library.file_name(), is_plain) else {
        return Ok(library.into());
    };
    let folder = ManuallyDrop::new(Inherited::new(&File::open(folder)?)?);
    let folder = format!("/proc/{}/fd/{}", std::process::id(), folder.number());
    Ok(Path::new(&folder).join(name).into())
}

/// Gives `file` the owner, group and mode of `model`, but for the right to execute unless it
/// `is_code`.
pub fn copy_ownership(file: &File, model: &Metadata, is_code: bool) -> io::Result<()> {
    let mut mode = model.mode() & if is_code { 0o7777 } else { 0o666 };
    if let Err(error) = fchown(file, Some(model.uid()), Some(model.gid())) {
        // An owner may give a file only to a group of their own. That is no loss if all can read it.
        let is_only_the_group = file.metadata()?.uid() == model.uid();
        if error.kind() != ErrorKind::PermissionDenied || !is_only_the_group {
            return Err(error);
        }
        let (group, others) = (mode >> 3 & 0o7, mode & 0o7);
        if group & 0o4 > others & 0o4 {
            let text = format!("group {} would lose its access; run as root", model.gid());
            return Err(io::Error::new(error.kind(), text));
        }
        mode = mode & 0o707 | others << 3;
    }
    file.set_permissions(Permissions::from_mode(mode))
}

/// Fails unless our library can live in one process with this one. The error completes "The JDK".
pub fn check_platform_of(library: &[u8]) -> Result<()> {
    let file = match ElfFile64::<Endianness>::parse(library) {
        Ok(file) if file.elf_header().e_machine(file.endian()) == elf::EM_X86_64 => file,
        _ => bail!("is for another architecture; this library is for x86-64"),
    };
    let sections = file.elf_section_table();
    let names = sections.symbols(file.endian(), library, elf::SHT_DYNSYM)?.strings();
    let entries = sections.dynamic(file.endian(), library)?.map_or(&[][..], |(entries, _)| entries);
    let is_glibc = |entry: &elf::Dyn64<Endianness>| {
        entry.d_tag.get(file.endian()) == u64::from(elf::DT_NEEDED)
            && names.get(entry.d_val.get(file.endian()) as u32) == Ok(b"libc.so.6")
    };
    ensure!(entries.iter().any(is_glibc), "is for another C library, such as musl; this library needs glibc");
    Ok(())
}
