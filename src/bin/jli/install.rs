//! Installing and uninstalling.
//!
//! The state is read from the files alone, and every step leaves a JDK that starts. So a run may
//! be killed anywhere, and the next one finishes the job. Only a library that is in use and cannot be
//! replaced takes two renames, between which the JDK has none; the next run repairs that too.

use anyhow::{Context, Result, ensure};
use jli_core::os::jdk_files;

use crate::conf::{self, Assignment};
use crate::jdk::Jdk;
use crate::output::warn;
use crate::package::Shipped;
use crate::slot::{self, Slot};
use crate::{os, start_check, support};

pub fn install(jdk: &Jdk, settings: &[Assignment], allow_untested: bool) -> Result<()> {
    support::check(jdk, allow_untested)?;
    let library = Shipped::read()?;
    with_slots(jdk, |slots| {
        bring_up_to_date(jdk, slots, &library)?;
        let mut filled = slots.iter().filter(|slot| slot.library.exists());
        filled.try_for_each(|slot| configure(slot, settings))
    })?;
    if let Some(around) = jdk.surrounding_jdk()
        && around.slots().iter().any(|slot| matches!(slot.our_version(), Ok(None)))
    {
        let home = around.home.display();
        warn(&format!(
            "this is only the JRE within a JDK, so {home}/bin/java and the tools stay on stock. \
             For those, run: jli install {home}"
        ));
    }
    if let Some(loss) = support::lost_behaviour(jdk) {
        warn(&format!("this is {loss}. This library does not, and is not tested on this JDK."));
    }
    if jdk.links_from_itself() {
        warn(
            "this JDK has no jmods, so its jlink checks the JDK's own files and refuses a \
             changed library. Give jlink --ignore-modified-runtime (jpackage: --jlink-options \
             --ignore-modified-runtime), or uninstall before linking.",
        );
    }
    Ok(())
}

/// Like [`install`], for just those copies of the library that were installed before.
pub fn refresh(jdk: &Jdk, allow_untested: bool) -> Result<()> {
    let library = Shipped::read()?;
    let installed =
        |slots: &[Slot]| Vec::from_iter(slots.iter().filter(|slot| slot.has_backup()).cloned());
    let before = installed(&jdk.slots());
    if before.iter().all(|slot| slot.holds(&library.content)) {
        // Saying so needs no right to write.
        say_up_to_date(jdk, &library);
        return Ok(());
    }
    // A JDK that still has our library is the one that the user has accepted. An updated one is not.
    let is_accepted = before.iter().all(|slot| matches!(slot.our_version(), Ok(Some(_))));
    support::check(jdk, allow_untested || is_accepted)?;
    with_slots(jdk, |slots| bring_up_to_date(jdk, &installed(slots), &library))
}

fn bring_up_to_date(jdk: &Jdk, slots: &[Slot], library: &Shipped) -> Result<()> {
    let Shipped { content, version } = library;
    for slot in slots.iter().filter(|slot| !slot.library.exists() && slot.has_backup()) {
        slot.keep(&slot.backup, &slot.library)?;
    }
    let outdated =
        Vec::from_iter(slots.iter().filter(|slot| slot.library.exists() && !slot.holds(content)));
    replace(jdk, slots, &outdated, content)?;
    for slot in &outdated {
        say!("installed libjli {version} as {}", slot.library.display());
    }
    if outdated.is_empty() {
        say_up_to_date(jdk, library);
    }
    Ok(())
}

fn say_up_to_date(jdk: &Jdk, library: &Shipped) {
    say!("{} already has libjli {}", jdk.home.display(), library.version);
}

pub fn uninstall(jdk: &Jdk) -> Result<()> {
    with_slots(jdk, |slots| {
        for slot in slots {
            ensure!(
                slot.has_backup() || slot.our_version()?.is_none(),
                "{} was not put there by jli install, so there is no original to restore; \
                 reinstall the JDK",
                slot.library.display()
            );
        }
        let no_library_is_left = slots.iter().all(|slot| !slot.library.exists());
        slots.iter().try_for_each(|slot| restore(slot, no_library_is_left))
    })
}

/// Runs `work` while no other installer can, and leaves no temporary file.
fn with_slots<T>(jdk: &Jdk, work: impl FnOnce(&[Slot]) -> Result<T>) -> Result<T> {
    let home = jdk.home.display();
    let _lock = os::lock(&jdk.libraries)?;
    let slots = jdk.slots();
    ensure!(!slots.is_empty(), "{home} has no {}", jdk_files::LIBJLI);
    for Slot { folder, .. } in &slots {
        ensure!(
            os::may_write(folder),
            "may not write in {}: run as its owner or root, on a writable file system",
            folder.display()
        );
    }
    slots.iter().try_for_each(Slot::tidy)?;
    let result = work(&slots);
    let tidied = slots.iter().try_for_each(Slot::tidy);
    let value = result?;
    tidied?;
    Ok(value)
}

fn replace(jdk: &Jdk, slots: &[Slot], outdated: &[&Slot], library: &[u8]) -> Result<()> {
    let Some(first) = outdated.first() else { return Ok(()) };
    outdated.iter().try_for_each(|slot| slot.write(&slot.staged, library))?;
    // Tried before it is in place, since a killed run could not roll back.
    start_check::check(jdk, slots, Some(&first.staged))
        .context("java does not start on this library; nothing was changed")?;

    let is_first_time = Vec::from_iter(outdated.iter().map(|slot| !slot.has_backup()));
    let swapped = outdated.iter().try_for_each(|slot| swap(slot));
    let Err(error) = swapped.and_then(|()| start_check::check(jdk, slots, None)) else {
        return Ok(());
    };
    outdated
        .iter()
        .zip(is_first_time)
        .try_for_each(|(slot, is_first_time)| roll_back(slot, is_first_time))
        .with_context(|| format!("{error:#}\nand rolling back failed"))?;
    Err(error.context("the installation failed and was rolled back"))
}

fn swap(slot: &Slot) -> Result<()> {
    if slot.our_version()?.is_none() {
        if slot.conf.exists() && !slot.has_backup() {
            slot.keep(&slot.conf, &slot.conf_backup)?;
        }
        // Any backup that is there already dates from before an update of the JDK.
        slot.keep(&slot.library, &slot.backup)?;
    }
    slot.keep(&slot.library, &slot.previous)?;
    slot.rename(&slot.staged, &slot.library)
}

/// The backups of an earlier installation stay, so that it can still be refreshed or undone.
fn roll_back(slot: &Slot, is_first_time: bool) -> Result<()> {
    if slot.previous.symlink_metadata().is_ok() {
        slot.rename(&slot.previous, &slot.library)?;
    }
    if is_first_time {
        slot::remove(&slot.backup)?;
        slot::remove(&slot.conf_backup)?;
    }
    Ok(())
}

fn configure(slot: &Slot, settings: &[Assignment]) -> Result<()> {
    let text = slot::read_or_empty(&slot.conf)?;
    let edited = settings.iter().fold(text.clone(), conf::with_setting);
    if edited != text {
        slot.write(&slot.conf, &edited)?;
        say!("wrote {}", slot.conf.display());
    }
    Ok(())
}

/// If no library is left, even an outdated backup is better than none.
fn restore(slot: &Slot, no_library_is_left: bool) -> Result<()> {
    let path = slot.library.display();
    if slot.has_backup() {
        restore_conf(slot)?;
    }
    if slot.our_version()?.is_some() || no_library_is_left {
        slot.rename(&slot.backup, &slot.library)?;
        say!("restored {path}");
    } else {
        // A package manager may have updated the JDK, and its library is the newer one.
        slot::remove(&slot.backup)?;
        say!("{path} is the JDK's own already");
    }
    slot::remove(&slot.conf_backup)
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
