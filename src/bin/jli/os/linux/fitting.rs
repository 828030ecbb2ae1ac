//! Whether our library fits a JDK.

use anyhow::{Result, bail, ensure};
use jli_core::os::linkage::{EM_AARCH64, EM_X86_64, Linkage};
use jli_core::os::{arch, c_library};
use jli_core::release::Release;

pub fn java_loads_library(_: &Release) -> bool {
    true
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
    let linkage = Linkage::of(library)?;
    // musl's is libc.so, or on Alpine libc.musl-x86_64.so.1.
    let c_library = linkage.needed.into_iter().find(|name| name.starts_with(b"libc."))?;
    platform_name(linkage.machine, c_library != b"libc.so.6")
}

/// As in the names of our packages.
fn platform_name(machine: u16, is_musl: bool) -> Option<String> {
    let architecture = match machine {
        EM_X86_64 => "x86_64",
        EM_AARCH64 => "aarch64",
        _ => return None,
    };
    Some(format!("linux-{}{architecture}", if is_musl { "musl-" } else { "" }))
}
