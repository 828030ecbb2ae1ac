//! `jli uninstall`. Like an installation, it may be killed anywhere.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use jli_core::jdks::Folders;
use jli_core::os::jdk_files::LIBJLI;
use jli_core::os::jdk_places::HOMES;
use jli_core::os::paths;

use crate::copies::Copies;
use crate::jdk::Jdk;
use crate::slot::{self, Slot};

/// The files of an installation whose JDK a package manager has removed.
pub struct Remains {
    pub home: PathBuf,
    copies: Copies,
}

impl Remains {
    pub fn at(path: &Path) -> Option<Self> {
        if Folders::at(path).is_some() {
            return None;
        }
        let homes = HOMES.iter().map(|nested| path.join(nested)).chain([path.into()]);
        homes
            .filter_map(|home| paths::real(&home).ok())
            .map(|home| Self { copies: Copies::in_home(&home, None), home })
            .find(|remains| remains.copies.is_installed())
    }

    pub fn remove(&self) -> Result<()> {
        let touched = self.copies.to_write(false);
        slot::exclusively(&self.home, || touched.clone(), || undo(&self.copies))?;
        // Our files have kept the package manager from removing these.
        for slot in &touched {
            for folder in slot.folder.ancestors().take_while(|part| part.starts_with(&self.home)) {
                let _ = fs::remove_dir(folder);
            }
        }
        say!("removed what was left in {}, whose JDK is gone", self.home.display());
        Ok(())
    }
}

pub fn uninstall(jdk: &Jdk) -> Result<()> {
    let work = || {
        let slots = jdk.copies.slots();
        for slot in &slots {
            ensure!(
                slot.has_backup() || slot.our_version()?.is_none(),
                "{} was not put there by jli install, so there is no original to restore; \
                 reinstall the JDK",
                slot.library.display()
            );
        }
        if !jdk.copies.is_installed() {
            ensure!(!slots.is_empty(), "{} has no {LIBJLI}", jdk.home.display());
            say!("{} has the JDK's own library already", jdk.home.display());
        }
        slot::fall_back_on_backups(&slots)?;
        undo(&jdk.copies)
    };
    slot::exclusively(&jdk.libraries, || jdk.copies.to_write(false), work)
}

/// The settings go back while the signs of the installation last, and their backup goes after those.
fn undo(copies: &Copies) -> Result<()> {
    let (slots, added) = (copies.slots(), copies.added());
    for slot in slots.iter().filter(|slot| slot.is_marked() || !added.is_empty()) {
        restore_conf(slot)?;
    }
    added.iter().try_for_each(remove_added)?;
    slots.iter().filter(|slot| slot.has_backup()).try_for_each(restore)?;
    slots.iter().try_for_each(|slot| slot::remove(&slot.accepted))?;
    slots.iter().try_for_each(|slot| slot::remove(&slot.conf_backup))
}

/// Removes the library that was added, but keeps the settings and a mark for the next `refresh`.
pub fn take_out(copies: &Copies) -> Result<()> {
    for slot in copies.slots().iter().filter(|slot| slot.library.exists() && !slot.is_marked()) {
        slot.write(&slot.accepted, b"", &slot.library)?;
    }
    copies.added().iter().try_for_each(remove_added)
}

pub fn remove_added(bin: &Slot) -> Result<()> {
    slot::remove(&bin.library)?;
    say!("removed {}", bin.library.display());
    Ok(())
}

/// Gives the JDK its own library back, and leaves no backup.
pub fn restore(slot: &Slot) -> Result<()> {
    let path = slot.library.display();
    if slot.our_version()?.is_some() {
        slot.rename(&slot.backup, &slot.library)?;
        say!("restored {path}");
        return Ok(());
    }
    // A package manager has removed the library, or put a newer one there.
    slot::remove(&slot.backup)?;
    if slot.library.exists() {
        say!("{path} is the JDK's own already");
    }
    Ok(())
}

fn restore_conf(slot: &Slot) -> Result<()> {
    let text = slot::read_or_empty(&slot.conf)?;
    if text != slot::read_or_empty(&slot.conf_backup)? {
        say!(
            "dropping these lines of {}:\n{}",
            slot.conf.display(),
            String::from_utf8_lossy(&text).trim_end()
        );
    }
    if slot.conf_backup.exists() {
        slot.keep(&slot.conf_backup, &slot.conf)
    } else {
        slot::remove(&slot.conf)
    }
}
