//! Where JDKs lie.

use std::env;
use std::path::{Path, PathBuf};

use windows_sys::Win32::System::Registry::HKEY_LOCAL_MACHINE;

use super::registry::Key;
use crate::cat;
use crate::os::ToPath;

/// Where a home may lie in a folder that is none itself: in a conda prefix or its `Library`, or in a
/// jpackage application.
pub const HOMES: [&str; 3] = [r"Library\lib\jvm", r"lib\jvm", "runtime"];
/// The folder of a home in or below which its libraries lie.
pub const LIBRARY_FOLDER: &str = "bin";
pub const HOME_VARIABLE: &str = "USERPROFILE";

const VENDORS: [&str; 8] = [
    "Java",
    "Eclipse Adoptium",
    "Eclipse Foundation",
    "Microsoft",
    "Zulu",
    "Amazon Corretto",
    "BellSoft",
    r"SapMachine\JDK",
];
/// A key with one for each version, what lies below those, and the value that names the home.
const REGISTRY: [(&str, &str, &str); 6] = [
    (r"SOFTWARE\JavaSoft\JDK", "", "JavaHome"),
    (r"SOFTWARE\JavaSoft\Java Development Kit", "", "JavaHome"),
    (r"SOFTWARE\JavaSoft\Java Runtime Environment", "", "JavaHome"),
    (r"SOFTWARE\Eclipse Adoptium\JDK", r"\hotspot\MSI", "Path"),
    (r"SOFTWARE\Eclipse Foundation\JDK", r"\hotspot\MSI", "Path"),
    (r"SOFTWARE\AdoptOpenJDK\JDK", r"\hotspot\MSI", "Path"),
];

pub fn system_folders() -> Vec<PathBuf> {
    let bases = ["ProgramFiles", "LOCALAPPDATA"].into_iter().filter_map(env::var_os);
    bases.flat_map(|base| VENDORS.map(|vendor| Path::new(&base).join(vendor))).collect()
}

/// Where mise keeps its data by default.
pub fn further_mise_folder() -> Option<PathBuf> {
    Some(Path::new(&env::var_os("LOCALAPPDATA")?).join("mise"))
}

pub fn registered_homes() -> Vec<PathBuf> {
    let mut homes = Vec::new();
    for (name, below, value) in REGISTRY {
        let Some(key) = Key::open(HKEY_LOCAL_MACHINE, name) else { continue };
        homes.extend(
            key.subkeys()
                .filter_map(|version| key.string(&cat!(version, below), value))
                .map(|home| home.to_path()),
        );
    }
    homes
}

pub fn is_native_executable(_: &Path, header: &[u8]) -> bool {
    header.starts_with(b"MZ")
}
