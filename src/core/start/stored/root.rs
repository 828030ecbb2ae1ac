//! The folder that `JLI_CACHE_DIR` names. It may hold anything, so each version of this library works in a
//! subfolder, and touches only the files there whose [names](super::keys) prove them to be its own. A
//! subfolder that holds nothing else gets a mark, which lets backups skip it and other versions remove it.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{keys, store};
use crate::installation::identity::VERSION;
use crate::installation::settings::Settings;
use crate::os::files::{self, Readers};
use crate::os::{ToPath, absolute_path_in};
use crate::text::Bytes;

/// The background builder holds a lock on this file. Its mtime tells when a builder was last started.
pub(super) const BUILDER_LOCK: &str = ".builder";
const PREFIX: &str = "jli-";
/// Backup tools know this name and its first line. Other programs write them too, so the second line
/// is the proof. All versions share it.
const TAG_NAME: &str = "CACHEDIR.TAG";
const TAG: &[u8] = b"Signature: 8a477f597d28d172789f06886806bc55\n\
                     # libjli-rs keeps class archives in this folder, and may delete anything in it.\n";

pub fn named_by(settings: &Settings) -> Option<PathBuf> {
    let in_caches = || Some(absolute_path_in("XDG_CACHE_HOME")?.join("jli"));
    let home = || absolute_path_in("HOME").filter(|home| home.is_dir());
    match &settings.cache_dir {
        Some(folder) => match folder.strip_prefix("~") {
            Ok(within_home) => Some(home()?.join(within_home)),
            Err(_) => Some(folder.clone()),
        },
        None => in_caches().or_else(|| Some(home()?.join(".cache/jli"))),
    }
}

pub fn own_folder(root: &Path) -> PathBuf {
    root.join(format!("{PREFIX}{VERSION}"))
}

pub(super) fn is_marked(folder: &Path) -> bool {
    store::is_trusted_folder(folder)
        && store::read_trusted(&folder.join(TAG_NAME)).is_some_and(|tag| tag == TAG)
}

/// Creates the folder and its mark, as far as they are missing.
pub fn create_marked(folder: &Path) -> io::Result<()> {
    files::create_private_path(folder)?;
    let tag = folder.join(TAG_NAME);
    let is_ours = |name: Bytes| match name.as_slice() {
        // A process may have been killed as it wrote the mark.
        name if name == TAG_NAME.as_bytes() => {
            store::read_trusted(&tag).is_some_and(|text| text.is_empty())
        }
        name => name == BUILDER_LOCK.as_bytes() || keys::kind_of(name).is_some(),
    };
    if store::is_trusted_folder(folder) && files::names_in(folder).all(is_ours) {
        // The cache works without it.
        let _ = files::create(&tag, Readers::All).and_then(|mut file| file.write_all(TAG));
    }
    Ok(())
}

/// Removes the marked folders beside `own` that have not been used for so long.
pub fn remove_other_versions(own: &Path, disuse: Duration) {
    let root = own.with_file_name("");
    for name in files::names_in(&root).filter(|name| name.starts_with(PREFIX.as_bytes())) {
        let folder = root.join(name.to_path());
        // Using an entry renews its time.
        let is_unused =
            |part: fs::DirEntry| store::age_of(&part.path()).is_some_and(|age| age >= disuse);
        if folder != own && is_marked(&folder) && files::entries_in(&folder).all(is_unused) {
            // What stays is tried again another time.
            let _ = remove_unless_locked(&folder);
        }
    }
}

/// A builder or a running program holds a lock on each folder that it needs. The mark goes last.
pub(super) fn remove_unless_locked(path: &Path) -> io::Result<()> {
    if !path.symlink_metadata()?.is_dir() {
        return fs::remove_file(path);
    }
    let _lock = files::try_lock(path)?;
    let mut parts = Vec::from_iter(files::entries_in(path).map(|part| part.path()));
    parts.sort_by_key(|part| part.ends_with(TAG_NAME));
    for part in parts {
        remove_unless_locked(&part)?;
    }
    fs::remove_dir(path)
}
