//! Whether a JDK's executables would load a library that is added to their own folder.

use std::fs;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use jli_core::os::jdk_files::LIBJLI;
use jli_core::os::jdk_places::JPACKAGE_RUNTIME;
use jli_core::os::{ToPath, files, paths, trust};

use super::elf::Linkage;

/// Completes "The library must be replaced, since". `bins` are the folders that would get one.
pub fn obstacle_to_adding(home: &Path, bins: &[&Path]) -> Option<String> {
    if home.ends_with(JPACKAGE_RUNTIME) {
        return Some("a jpackage application opens it by its path".into());
    }
    let mut has_launcher = false;
    for executable in bins.iter().flat_map(|bin| executables_in(bin)) {
        let Ok(content) = fs::read(&executable) else {
            return Some(format!("{} cannot be read", executable.display()));
        };
        let needs_library = |linkage: &Linkage| linkage.needed.contains(&LIBJLI.as_bytes());
        let Some(linkage) = Linkage::of(&content).filter(needs_library) else { continue };
        if trust::raises_privileges(&executable) {
            return Some(format!(
                "{} has capabilities, or sets its user or group",
                executable.display()
            ));
        }
        if !finds_added_first(&executable, linkage.search_path, bins) {
            return Some(format!("{} does not look in its own folder first", executable.display()));
        }
        has_launcher = true;
    }
    (!has_launcher).then(|| "the JDK has no executable that looks for it".into())
}

/// Without links, since the loader goes by the real file.
fn executables_in(bin: &Path) -> Vec<PathBuf> {
    let real = files::entries_in(bin).filter_map(|entry| paths::real(&entry.path()).ok());
    let mut all = Vec::from_iter(real.filter(|file| file.is_file() && !file.ends_with(LIBJLI)));
    all.sort();
    all
}

fn finds_added_first(executable: &Path, search_path: &[u8], bins: &[&Path]) -> bool {
    let origin = paths::to_bytes(executable.parent().unwrap_or(executable));
    for entry in paths::split_list(search_path) {
        let entry = entry.replace("${ORIGIN}", "$ORIGIN");
        // Only the loader knows its other variables.
        if entry.replace("$ORIGIN", "").contains(&b'$') {
            return false;
        }
        let folder = entry.replace("$ORIGIN", &origin).to_path();
        if folder.is_relative() {
            continue;
        }
        if paths::real(&folder).is_ok_and(|real| bins.contains(&real.as_path())) {
            return true;
        }
        if folder.join(LIBJLI).exists() {
            return false;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_folder_with_a_library_decides() -> std::io::Result<()> {
        let folder = tempfile::tempdir()?;
        let home = paths::real(folder.path())?;
        let bin = home.join("bin");
        fs::create_dir(&bin)?;
        fs::create_dir(home.join("lib"))?;
        fs::write(home.join("lib").join(LIBJLI), "")?;
        for (search_path, expected) in [
            ("$ORIGIN:$ORIGIN/../lib", true),
            ("${ORIGIN}/.:$ORIGIN/../lib", true),
            ("$ORIGIN/../..:/absent:$ORIGIN:$ORIGIN/../lib", true),
            (&format!("{0}/bin:{0}/lib", home.display()), true),
            ("$ORIGIN/../lib:$ORIGIN", false),
            ("$ORIGIN/../$LIB:$ORIGIN", false),
            ("$ORIGIN/../lib/jli", false),
            ("", false),
        ] {
            let found = finds_added_first(&bin.join("java"), search_path.as_bytes(), &[&bin]);
            assert_eq!(found, expected, "{search_path}");
        }
        Ok(())
    }
}
