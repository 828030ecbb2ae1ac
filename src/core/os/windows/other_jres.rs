//! The JREs that the registry names, which JDK 8 falls back on or hands over to.

use std::io;
use std::path::{Path, PathBuf};

use windows_sys::Win32::System::Registry::{HKEY_CURRENT_USER, HKEY_LOCAL_MACHINE};

use super::paths;
use super::registry::Key;
use crate::os::ToPath;
use crate::release::{Layout, Version};
use crate::text::Bytes;
use crate::{cat, message};

const KEY: &str = r"Software\JavaSoft\Java Runtime Environment";

/// The home of the system's own JRE, if this release asks for it and the caller has stated a
/// version. The error is stock's message.
pub fn registered(dot_version: &[u8], layout: Layout) -> Option<Result<PathBuf, Bytes>> {
    (layout == Layout::PerArchitecture && Version::parse(dot_version).is_some())
        .then(|| current_home(dot_version))
}

fn current_home(wanted: &[u8]) -> Result<PathBuf, Bytes> {
    let key = Key::open(HKEY_LOCAL_MACHINE, KEY)
        .ok_or_else(|| message!("Error: opening registry key '{}'", KEY))?;
    let current = key.string(b"", "CurrentVersion").ok_or_else(|| {
        message!("Error: Failed reading value of registry key:\n\t{}\\CurrentVersion", KEY)
    })?;
    if current != wanted {
        return Err(message!(
            "Error: Registry key '{}'\\CurrentVersion'\nhas value '{}', but '{}' is required.",
            KEY,
            current,
            wanted
        ));
    }
    let home = key.string(&current, "JavaHome").ok_or_else(|| {
        message!("Failed reading value of registry key:\n\t{}\\{}\\JavaHome", KEY, current)
    })?;
    Ok(home.to_path())
}

/// Releases and their homes. A later group counts only if no earlier one has an acceptable release.
pub fn groups(only_system: bool) -> Vec<Vec<(Bytes, PathBuf)>> {
    let hives = [HKEY_CURRENT_USER, HKEY_LOCAL_MACHINE].into_iter().skip(only_system.into());
    let jres_below = |key: Key| {
        let with_home =
            |release: Bytes| key.string(&release, "JavaHome").map(|home| (release, home.to_path()));
        key.subkeys().filter_map(with_home).collect()
    };
    hives.filter_map(|hive| Key::open(hive, KEY)).map(jres_below).collect()
}

/// Links are not followed.
pub fn resolved(jre: &Path) -> io::Result<Bytes> {
    Ok(paths::to_bytes(jre))
}

/// The launcher to hand over to, unless the `running` one belongs to that JRE.
pub fn launcher_in(jre: &[u8], program: &[u8], running: &Path) -> Option<PathBuf> {
    let running = paths::to_bytes(running);
    let belongs = running.get(..jre.len()).is_some_and(|start| start.eq_ignore_ascii_case(jre));
    (!belongs).then(|| paths::from_parts(&[jre, b"bin", &cat!(program, ".exe")]))
}
