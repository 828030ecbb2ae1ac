//! Putting the library into its places: in all of them, or in none.

use anyhow::{Context, Result};

use crate::jdk::Jdk;
use crate::slot::{self, Slot};
use crate::start_check;

/// `slots` hold the JDK's own library, and the settings. `targets` are some of those, or folders of
/// executables that are to get a library.
pub fn place(jdk: &Jdk, slots: &[Slot], targets: &[&Slot], library: &[u8]) -> Result<()> {
    let (Some(first_target), Some(first_slot)) = (targets.first(), slots.first()) else {
        return Ok(());
    };
    for target in targets {
        let model = if target.library.exists() { target } else { first_slot };
        target.write(&target.staged, library, &model.library)?;
    }
    // Tried before it is in place, since a killed run could not roll back.
    start_check::check(jdk, slots, Some(&first_target.staged))
        .context("java does not start on this library; nothing was changed")?;

    let has_added = !jdk.copies.added().is_empty();
    let fresh = Vec::from_iter(slots.iter().filter(|slot| !slot.is_marked() && !has_added));
    let files = targets.iter().flat_map(|target| [&target.library, &target.backup]);
    let files = files.chain(fresh.iter().map(|slot| &slot.conf_backup));
    // The backups of an earlier installation stay, so that it can still be refreshed or undone.
    let new_files = Vec::from_iter(files.filter(|file| file.symlink_metadata().is_err()));

    let placed = keep_settings(&fresh).and_then(|()| targets.iter().copied().try_for_each(swap));
    let Err(error) = placed.and_then(|()| start_check::check(jdk, slots, None)) else {
        return Ok(());
    };
    let mut swapped = targets.iter().filter(|target| target.previous.symlink_metadata().is_ok());
    swapped
        .try_for_each(|target| target.rename(&target.previous, &target.library))
        .and_then(|()| new_files.iter().try_for_each(|file| slot::remove(file)))
        .with_context(|| format!("{error:#}\nand rolling back failed"))?;
    Err(error.context("the installation failed and was rolled back"))
}

fn keep_settings(slots: &[&Slot]) -> Result<()> {
    let mut configured = slots.iter().filter(|slot| slot.conf.exists());
    configured.try_for_each(|slot| slot.keep(&slot.conf, &slot.conf_backup))
}

fn swap(target: &Slot) -> Result<()> {
    if target.library.exists() {
        if target.our_version()?.is_none() {
            // Any backup that is there already dates from before an update of the JDK.
            target.keep(&target.library, &target.backup)?;
        }
        target.keep(&target.library, &target.previous)?;
    }
    target.rename(&target.staged, &target.library)
}
