//! `jli install` and `jli refresh`.
//!
//! The state is read from the files alone, and every step leaves a JDK that starts. So a run may
//! be killed anywhere, and the next one finishes the job. Only a library that is in use and cannot be
//! replaced takes two renames, between which the JDK has none; the next run repairs that too.

use anyhow::{Result, ensure};
use jli_core::os::jdk_files;

use crate::conf::{self, Assignment};
use crate::jdk::{Jdk, Way};
use crate::output::warn;
use crate::package::Shipped;
use crate::slot::{self, Slot};
use crate::support::{self, Allowance, Objection};
use crate::{placing, uninstall};

pub fn install(jdk: &Jdk, settings: &[Assignment], allowance: Allowance) -> Result<()> {
    let way = jdk.way();
    let accepted = support::check(jdk, &way, allowance)?;
    let library = Shipped::read()?;
    exclusively(jdk, &way, || {
        let slots = jdk.copies.slots();
        slot::fall_back_on_backups(&slots)?;
        let slots = with_library(slots);
        ensure!(!slots.is_empty(), "{} has no {}", jdk.home.display(), jdk_files::LIBJLI);
        bring_up_to_date(jdk, &way, &slots, &library, &accepted)?;
        slots.iter().try_for_each(|slot| configure(slot, settings))
    })?;
    if let Some(around) = jdk.surrounding_jdk()
        && !around.libraries_in_use().iter().all(Slot::is_ours)
    {
        let home = around.home.display();
        warn(&format!(
            "this is only the JRE within a JDK, so {home}/bin/java and the tools stay on stock. \
             For those, run: jli install {home}"
        ));
    }
    accepted.iter().filter_map(Objection::reminder).for_each(|text| warn(&text));
    Ok(())
}

/// Like [`install`], for just those copies of the library that were installed before and still exist.
pub fn refresh(jdk: &Jdk, allowance: Allowance) -> Result<()> {
    let (library, way, added) = (Shipped::read()?, jdk.way(), jdk.copies.added());
    let installed = || {
        let mut slots = with_library(jdk.copies.slots());
        slots.retain(|slot| slot.is_marked() || !added.is_empty());
        slots
    };
    let holds_ours = |slot: &Slot| slot.holds(&library.content);
    let is_current = match way {
        Way::Beside => {
            jdk.copies.bins.iter().all(holds_ours) && !installed().iter().any(Slot::has_backup)
        }
        Way::Replacing(_) => added.is_empty() && installed().iter().all(holds_ours),
    };
    if installed().is_empty() {
        say!("{} has lost its {}, and is left alone", jdk.home.display(), jdk_files::LIBJLI);
        return Ok(());
    }
    // An update would have put the JDK's own library back, but it leaves one that was added.
    let accepted = match way {
        Way::Replacing(_) if is_current => Ok(Vec::new()),
        _ => support::check(jdk, &way, allowance),
    };
    match accepted {
        Err(refusal) if !added.is_empty() => {
            exclusively(jdk, &way, || uninstall::take_out(&jdk.copies))?;
            Err(refusal.context("the library has been taken out, and its settings are kept"))
        }
        Err(refusal) => Err(refusal),
        // Saying so needs no right to write.
        Ok(accepted) if is_current && accepted.iter().all(|one| one.is_recorded_in(jdk)) => {
            say_up_to_date(jdk, &library);
            Ok(())
        }
        Ok(accepted) => exclusively(jdk, &way, || {
            bring_up_to_date(jdk, &way, &installed(), &library, &accepted)
        }),
    }
}

fn exclusively(jdk: &Jdk, way: &Way, work: impl FnOnce() -> Result<()>) -> Result<()> {
    slot::exclusively(&jdk.libraries, || jdk.copies.to_write(matches!(way, Way::Beside)), work)
}

fn with_library(mut slots: Vec<Slot>) -> Vec<Slot> {
    slots.retain(|slot| slot.library.exists());
    slots
}

/// What the other way has left goes only once this one works.
fn bring_up_to_date(
    jdk: &Jdk,
    way: &Way,
    slots: &[Slot],
    library: &Shipped,
    accepted: &[Objection],
) -> Result<()> {
    let targets = if matches!(way, Way::Beside) { &jdk.copies.bins } else { slots };
    let outdated = Vec::from_iter(targets.iter().filter(|slot| !slot.holds(&library.content)));
    placing::place(jdk, slots, &outdated, &library.content)?;
    for slot in &outdated {
        say!("installed libjli {} as {}", library.version, slot.library.display());
    }
    if outdated.is_empty() {
        say_up_to_date(jdk, library);
    }
    slots.iter().try_for_each(|slot| support::record(slot, accepted))?;
    match way {
        Way::Beside => {
            slots.iter().filter(|slot| slot.has_backup()).try_for_each(uninstall::restore)
        }
        Way::Replacing(_) => jdk.copies.added().iter().try_for_each(uninstall::remove_added),
    }
}

fn say_up_to_date(jdk: &Jdk, library: &Shipped) {
    say!("{} already has libjli {}", jdk.home.display(), library.version);
}

fn configure(slot: &Slot, settings: &[Assignment]) -> Result<()> {
    let text = slot::read_or_empty(&slot.conf)?;
    let edited = settings.iter().fold(text.clone(), conf::with_setting);
    if edited != text {
        slot.write(&slot.conf, &edited, &slot.library)?;
        say!("wrote {}", slot.conf.display());
    }
    Ok(())
}
