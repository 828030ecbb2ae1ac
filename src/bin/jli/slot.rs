//! One copy of libjli.so, and the files that an installation keeps beside it.
//!
//! Files change only by rename, so that each name always leads to a whole file, and neither hard
//! links nor running JVMs are affected. Installations depend on the names here: keep them.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use jli_core::installation::{identity, settings};
use jli_core::os::{files, jdk_files};

use crate::os;

/// How the names of earlier libraries begin that running JVMs keep from being removed.
const RETIRED: &str = ".jli-retired-";

#[derive(Clone)]
pub struct Slot {
    pub folder: PathBuf,
    pub library: PathBuf,
    pub conf: PathBuf,
    /// The original library. The name does not start with `lib`, so that ldconfig passes it by.
    pub backup: PathBuf,
    /// A jli.conf that was there before the first installation.
    pub conf_backup: PathBuf,
    /// What the user has accepted about this JDK, one objection on each line. It also marks a JDK
    /// from which `refresh` has taken the library.
    pub accepted: PathBuf,
    /// The next library, before it is renamed into place.
    pub staged: PathBuf,
    /// The last library, until the next is known to work.
    pub previous: PathBuf,
    temporary: PathBuf,
    /// A library that is in use, for the moment in which it has made way for the next.
    displaced: PathBuf,
}

impl Slot {
    pub fn new(folder: &Path) -> Self {
        Self {
            folder: folder.into(),
            library: folder.join(jdk_files::LIBJLI),
            conf: folder.join(settings::FILE_NAME),
            backup: folder.join(format!("stock-{}", jdk_files::LIBJLI)),
            conf_backup: folder.join("stock-jli.conf"),
            accepted: folder.join("jli-accepted"),
            staged: folder.join(".jli-staged"),
            previous: folder.join(".jli-previous"),
            temporary: folder.join(".jli-temporary"),
            displaced: folder.join(".jli-displaced"),
        }
    }

    pub fn has_backup(&self) -> bool {
        self.backup.symlink_metadata().is_ok()
    }

    /// Whether a file here shows that `jli install` has been run.
    pub fn is_marked(&self) -> bool {
        self.has_backup() || self.accepted.exists()
    }

    pub fn is_ours(&self) -> bool {
        matches!(self.our_version(), Ok(Some(_)))
    }

    /// Whether a run was killed after the library had made way, and before the next was in place.
    pub fn is_half_replaced(&self) -> bool {
        self.displaced.exists() && !self.library.exists()
    }

    pub fn holds(&self, library: &[u8]) -> bool {
        fs::read(&self.library).is_ok_and(|content| content == library)
    }

    /// The library's version, if it is ours.
    pub fn our_version(&self) -> Result<Option<String>> {
        Ok(identity::version_in(&read_or_empty(&self.library)?))
    }

    /// Whether a run was killed here.
    pub fn has_leftovers(&self) -> bool {
        self.temporary_files().iter().any(|path| path.exists())
    }

    fn temporary_files(&self) -> [&Path; 4] {
        [&self.staged, &self.previous, &self.temporary, &self.displaced]
    }

    /// Repairs or removes what a killed run may have left.
    pub fn tidy(&self) -> Result<()> {
        if self.is_half_replaced() {
            self.rename(&self.displaced, &self.library)?;
        }
        // One that is still in use waits for a later run.
        let _ = patiently(|| self.remove_retired());
        self.temporary_files().into_iter().try_for_each(|path| self.discard(path))
    }

    /// Tries every file, and returns the first error.
    fn remove_retired(&self) -> Result<()> {
        let mut outcome = Ok(());
        for entry in files::entries_in(&self.folder) {
            if entry.file_name().to_string_lossy().starts_with(RETIRED) {
                outcome = outcome.and(remove(&entry.path()));
            }
        }
        outcome
    }

    /// Removes a file, or puts it out of the way if it is in use.
    fn discard(&self, path: &Path) -> Result<()> {
        match patiently(|| remove(path)) {
            Err(error) if is_in_use(&error) => {
                let mut names = (1..).map(|number| self.folder.join(format!("{RETIRED}{number}")));
                let free = names.find(|name| !name.exists()).unwrap_or_default();
                os::rename(path, &free).map_err(|_| error)
            }
            removed => removed,
        }
    }

    /// Writes `content` to `path`, with the owner and mode of the library `model`.
    pub fn write(&self, path: &Path, content: &[u8], model: &Path) -> Result<()> {
        let written = model.metadata().and_then(|model| {
            let mut file = File::create_new(&self.temporary)?;
            file.write_all(content)?;
            os::copy_ownership(&file, &model, path == self.staged)?;
            file.sync_all()
        });
        written.with_context(|| format!("cannot write in {}", self.folder.display()))?;
        self.rename(&self.temporary, path)
    }

    /// Keeps the file at `from` as `to` as well.
    pub fn keep(&self, from: &Path, to: &Path) -> Result<()> {
        os::keep(from, &self.temporary)
            .with_context(|| format!("cannot keep {}", from.display()))?;
        self.rename(&self.temporary, to)
    }

    pub fn rename(&self, from: &Path, to: &Path) -> Result<()> {
        let renamed = match os::rename(from, to) {
            Err(error) if os::is_in_use(&error) && to == self.library && to.exists() => {
                self.discard(&self.displaced)?;
                os::rename(to, &self.displaced).and_then(|()| os::rename(from, to))
            }
            renamed => renamed,
        };
        renamed.with_context(|| format!("cannot replace {}", to.display()))?;
        // Between two names of one file, a rename does nothing.
        remove(from)
    }
}

/// Runs `work` while no other installer can, and leaves no temporary file in the folders of `slots`.
pub fn exclusively<T>(
    folder_to_lock: &Path,
    slots: impl Fn() -> Vec<Slot>,
    work: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let _lock = os::lock(folder_to_lock)?;
    let slots = slots();
    for Slot { folder, .. } in &slots {
        ensure!(
            os::may_write(folder),
            "may not write in {}: run as its owner or root, on a writable file system",
            folder.display()
        );
    }
    slots.iter().try_for_each(Slot::tidy)?;
    let result = work();
    let tidied = slots.iter().try_for_each(Slot::tidy);
    let value = result?;
    tidied?;
    Ok(value)
}

/// If no library is left, even an outdated backup is better than none.
pub fn fall_back_on_backups(slots: &[Slot]) -> Result<()> {
    if slots.iter().any(|slot| slot.library.exists()) {
        return Ok(());
    }
    let mut backed_up = slots.iter().filter(|slot| slot.has_backup());
    backed_up.try_for_each(|slot| slot.keep(&slot.backup, &slot.library))
}

pub fn read_or_empty(path: &Path) -> Result<Vec<u8>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        read => read.with_context(|| format!("cannot read {}", path.display())),
    }
}

pub fn remove(path: &Path) -> Result<()> {
    if path.symlink_metadata().is_err() {
        return Ok(());
    }
    fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))
}

/// Repeats a removal for a while if a file is in use. A process that has just ended, such as the one
/// that tried a library, holds its files a little longer.
fn patiently(removal: impl Fn() -> Result<()>) -> Result<()> {
    const ATTEMPTS: u32 = 40;
    const PAUSE: Duration = Duration::from_millis(50);
    for _ in 1..ATTEMPTS {
        match removal() {
            Err(error) if is_in_use(&error) => std::thread::sleep(PAUSE),
            removed => return removed,
        }
    }
    removal()
}

fn is_in_use(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(os::is_in_use)
}
