//! The cache's folder: where it is, whether it can be trusted, and how large it may grow.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use super::entry::Entry;
use super::recipe::Recipe;
use crate::bytes::{self, Bytes, BytesExt};
use crate::os::files;
use crate::settings::Settings;
use crate::{message, os};

const MOST_BYTES: u64 = 1 << 30;

pub struct Cache {
    pub folder: PathBuf,
}

impl Cache {
    /// Finds the folder, creating it if need be, or says why there is none to use.
    pub fn open(settings: &Settings) -> Result<Self, Bytes> {
        let folder = settings
            .cache_dir
            .clone()
            .or_else(default_folder)
            .ok_or("there is no home directory")?;
        // Before anything is created: root must leave nothing in the home of a user of sudo.
        let existing = folder.ancestors().find_map(|folder| folder.canonicalize().ok());
        existing.as_deref().map_or(Ok(()), check_ancestry)?;
        let real = files::create_private(&folder).and_then(|()| folder.canonicalize());
        Self::at(
            real.map_err(|error| message!("cannot create {}: {}", folder, os::describe(&error)))?,
        )
    }

    /// An archive is code, so nobody else may be able to put one here.
    pub(super) fn at(folder: PathBuf) -> Result<Self, Bytes> {
        check_ancestry(&folder)?;
        if !folder
            .metadata()
            .is_ok_and(|own| own.uid() == os::process::user_id() && own.mode() & 0o022 == 0)
        {
            return Err(message!("{} is not private to this user", folder));
        }
        if bytes::of_path(&folder).iter().any(|byte| b"%:\"\n".contains(byte)) {
            return Err(message!("{} has a character that VM options cannot carry", folder));
        }
        Ok(Self { folder })
    }

    pub fn entry(&self, recipe: &Recipe) -> Entry {
        Entry { folder: self.folder.join(recipe.key()) }
    }

    /// The entries, the most recently used first. Other files in the folder are not ours.
    pub fn entries(&self) -> Vec<Entry> {
        let is_key = |name: &[u8]| name.len() == 32 && name.iter().all(u8::is_ascii_hexdigit);
        let mut entries: Vec<_> = files::names_in(&self.folder)
            .filter(|name| is_key(name))
            .map(|name| Entry { folder: self.folder.join(name.as_path()) })
            .map(|entry| (entry.last_used(), entry))
            .collect();
        entries.sort_unstable_by_key(|(used, _)| std::cmp::Reverse(*used));
        entries.into_iter().map(|(_, entry)| entry).collect()
    }

    /// Removes the least recently used entries that do not fit.
    pub(super) fn trim(&self) {
        let mut total = 0;
        for entry in self.entries() {
            total += entry.size();
            if total > MOST_BYTES {
                // One that is in use stays until the next build.
                let _ = entry.remove();
            }
        }
    }
}

fn default_folder() -> Option<PathBuf> {
    let absolute =
        |name| std::env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let below_home = || Some(absolute("HOME").filter(|home| home.is_dir())?.join(".cache"));
    Some(absolute("XDG_CACHE_HOME").or_else(below_home)?.join("jli"))
}

fn check_ancestry(folder: &Path) -> Result<(), Bytes> {
    let is_safe = |folder: &Path| {
        folder.metadata().is_ok_and(|found| {
            let is_sticky = found.mode() & 0o1000 != 0;
            [0, os::process::user_id()].contains(&found.uid())
                && (found.mode() & 0o022 == 0 || is_sticky)
        })
    };
    folder
        .ancestors()
        .find(|folder| !is_safe(folder))
        .map_or(Ok(()), |open| Err(message!("others can write in {}", open)))
}
