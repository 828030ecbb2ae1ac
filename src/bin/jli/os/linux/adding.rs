//! Which programs load a JDK's launcher library, and whether they would load one that is added to `bin`.

use std::path::{Path, PathBuf};

use jli_core::os::jdk_files::LIBJLI;
use jli_core::os::jdk_places::JPACKAGE_RUNTIME;
use jli_core::os::{files, linkage, paths, trust};

/// The folder of the jpackage application's launchers, which open the JDK's own library by its path.
pub fn application_around(home: &Path) -> Option<PathBuf> {
    let application = home.ancestors().nth(Path::new(JPACKAGE_RUNTIME).components().count())?;
    home.ends_with(JPACKAGE_RUNTIME).then(|| application.join("bin"))
}

/// The executables in `bin` that need the launcher library.
pub fn launchers_in(bin: &Path) -> Vec<PathBuf> {
    let mut all = files_in(bin);
    all.retain(|file| linkage::folders_searched_by(file).is_some());
    all
}

fn files_in(bin: &Path) -> Vec<PathBuf> {
    let mut all = Vec::from_iter(files::entries_in(bin).map(|entry| entry.path()));
    all.retain(|file| file.is_file() && !file.ends_with(LIBJLI));
    all.sort();
    all
}

/// Completes "The library must be replaced, since". `bins` are the folders that would get one.
pub fn obstacle_to_adding(home: &Path, bins: &[&Path]) -> Option<String> {
    if application_around(home).is_some() {
        return Some("a jpackage application opens it by its path".into());
    }
    let mut has_launcher = false;
    for executable in bins.iter().flat_map(|bin| files_in(bin)) {
        let name = executable.display();
        if !files::may_read(&executable) {
            return Some(format!("{name} cannot be read"));
        }
        let Some(searched) = linkage::folders_searched_by(&executable) else { continue };
        // A link to another JDK's tool loads that JDK's library in either way.
        if paths::real(&executable).is_ok_and(|real| !real.starts_with(home)) {
            continue;
        }
        if trust::raises_privileges(&executable) {
            return Some(format!("{name} has capabilities, or sets its user or group"));
        }
        let is_bin = |folder: &&PathBuf| bins.contains(&folder.as_path());
        let first = searched.iter().find(|folder| is_bin(folder) || folder.join(LIBJLI).exists());
        if first.filter(is_bin).is_none() {
            return Some(format!("{name} does not look in its own folder first"));
        }
        has_launcher = true;
    }
    (!has_launcher).then(|| "the JDK has no executable that looks for it".into())
}
