//! The JREs that JDK 8 may hand over to.

use std::io;
use std::path::{Path, PathBuf};

use super::{env, files, jdk_files, paths};
use crate::cat;
use crate::os::ToPath;
use crate::release::Layout;
use crate::text::{Bytes, BytesExt};

const SYSTEM_FOLDER: &str = "/usr/java";

/// No JRE is registered as the system's own.
pub fn registered(_dot_version: &[u8], _: Layout) -> Option<Result<PathBuf, Bytes>> {
    None
}

/// Releases and their homes. A later group counts only if no earlier one has an acceptable release.
pub fn groups(only_system: bool) -> Vec<Vec<(Bytes, PathBuf)>> {
    let folders = match (env::get("JAVA_VERSION_PATH"), env::get("HOME")) {
        _ if only_system => SYSTEM_FOLDER.into(),
        (Some(path), _) => path,
        (None, Some(home)) => cat!(home, "/java:", SYSTEM_FOLDER),
        (None, None) => SYSTEM_FOLDER.into(),
    };
    paths::split_list(&folders).map(jres_in).collect()
}

fn jres_in(folder: &[u8]) -> Vec<(Bytes, PathBuf)> {
    let mut jres = Vec::new();
    for name in files::names_in(&folder.to_path()) {
        let prefixes = ["jre", "jdk", "j2re", "j2sdk"];
        let path = paths::from_parts(&[folder, &name]);
        if let Some(release) = prefixes.iter().find_map(|prefix| name.after_prefix(prefix))
            && files::may_execute(&jdk_files::java_in(&path))
        {
            jres.push((release.to_vec(), path));
        }
    }
    jres
}

pub fn resolved(jre: &Path) -> io::Result<Bytes> {
    jre.canonicalize().map(paths::to_bytes)
}

/// The launcher to hand over to, unless the `running` one belongs to that JRE.
pub fn launcher_in(jre: &[u8], program: &[u8], running: &Path) -> Option<PathBuf> {
    // By bytes, not by components: scripts may rely on jdk1.7.0_80 passing for jdk1.7.
    (!paths::to_bytes(running).starts_with(jre)).then(|| paths::from_parts(&[jre, b"bin", program]))
}
