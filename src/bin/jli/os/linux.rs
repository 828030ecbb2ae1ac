//! Linux.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, ErrorKind};
use std::mem::ManuallyDrop;
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use jli_core::os::process::Inherited;
use jli_core::os::{arch, c_library, files, jdk_files, paths};
use jli_core::release::Release;
use object::read::elf::{ElfFile64, FileHeader};
use object::{Endianness, elf};

const PRELOAD_VARIABLE: &str = "LD_PRELOAD";

/// Waits until no other installer is at work on the JDK.
pub fn lock(libraries: &Path) -> Result<File> {
    files::lock(libraries).with_context(|| format!("cannot lock {}", libraries.display()))
}

pub fn may_write(folder: &Path) -> bool {
    files::may_write(folder)
}

/// Keeps the file at `from` under the new name `to` as well.
pub fn keep(from: &Path, to: &Path) -> io::Result<()> {
    fs::hard_link(from, to)
}

/// Returns once the new name would survive a power cut.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)?;
    File::open(to.with_file_name(""))?.sync_all()
}

/// Whether the error may be that of a file which a process has loaded. That is no obstacle here.
pub fn is_in_use(_: &io::Error) -> bool {
    false
}

/// Makes the command's JVMs use `library`.
pub fn preload(command: &mut Command, library: &Path) -> io::Result<()> {
    // Last, since sanitizers and allocators insist on being first.
    let mut all = env::var_os(PRELOAD_VARIABLE).unwrap_or_default();
    all.push(if all.is_empty() { "" } else { paths::LIST_SEPARATOR });
    all.push(name_for_loader(library)?);
    command.env(PRELOAD_VARIABLE, all);
    Ok(())
}

/// Under `jli run`, the library that every `java` gets.
pub fn preloaded_library() -> Option<PathBuf> {
    env::split_paths(&env::var_os(PRELOAD_VARIABLE)?)
        .find(|library| library.ends_with(jdk_files::LIBJLI))
}

/// Makes `java` start on `candidate` if there is one, or else on its own library.
pub fn choose_library(java: &mut Command, candidate: Option<&Path>) -> io::Result<()> {
    match candidate {
        Some(candidate) => java.env(PRELOAD_VARIABLE, name_for_loader(candidate)?),
        None => java.env_remove(PRELOAD_VARIABLE),
    };
    Ok(())
}

/// The loader only complains about a library that it cannot preload.
pub fn says_library_was_passed_over(output: &str) -> bool {
    output.contains(PRELOAD_VARIABLE)
}

/// Every release loads its library.
pub fn check_release(_: &Release, _allow_untested: bool) -> Result<()> {
    Ok(())
}

/// Returns only on failure.
pub fn replace_process(command: &mut Command) -> io::Error {
    command.exec()
}

/// For a command that changes its user. Nobody else can list the folder, or replace a file in it.
pub fn let_all_add_files(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, Permissions::from_mode(0o1733))
}

/// The loader splits `LD_PRELOAD` at spaces and colons, and knows no quotes. Such a path is
/// reached through a descriptor of its folder, which lasts as long as this process.
fn name_for_loader(library: &Path) -> io::Result<OsString> {
    let is_plain = !paths::to_bytes(library).iter().any(|byte| b" :$".contains(byte));
    let (Some(folder), Some(name), false) = (library.parent(), library.file_name(), is_plain)
    else {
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
    let ours = platform_name(arch::ELF_MACHINE, c_library::IS_MUSL).unwrap_or_default();
    let Some(theirs) = platform_of(library) else {
        bail!(
            "is for another architecture or C library, for which there is no package; this one is for {ours}"
        );
    };
    let version = env!("CARGO_PKG_VERSION");
    ensure!(
        theirs == ours,
        "is for {theirs}, and this package for {ours}; use jli-{version}-{theirs}.tar.gz"
    );
    Ok(())
}

fn platform_of(library: &[u8]) -> Option<String> {
    let file = ElfFile64::<Endianness>::parse(library).ok()?;
    let (sections, order) = (file.elf_section_table(), file.endian());
    let names = sections.symbols(order, library, elf::SHT_DYNSYM).ok()?.strings();
    let (entries, _) = sections.dynamic(order, library).ok()??;
    let needs = entries.iter().filter(|entry| entry.d_tag.get(order) == u64::from(elf::DT_NEEDED));
    let mut needed = needs.filter_map(|entry| names.get(entry.d_val.get(order) as u32).ok());
    // musl's is libc.so, or on Alpine libc.musl-x86_64.so.1.
    let c_library = needed.find(|name| name.starts_with(b"libc."))?;
    platform_name(file.elf_header().e_machine(order), c_library != b"libc.so.6")
}

/// As in the names of our packages.
fn platform_name(machine: u16, is_musl: bool) -> Option<String> {
    let architecture = match machine {
        elf::EM_X86_64 => "x86_64",
        elf::EM_AARCH64 => "aarch64",
        _ => return None,
    };
    Some(format!("linux-{}{architecture}", if is_musl { "musl-" } else { "" }))
}
