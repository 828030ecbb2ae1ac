//! `jli refresh`, and `--all`. A failure in one JDK does not stop the others, and each JDK that is left
//! out is named.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use jli_core::jdks::{self, PassedOver, Unfit, fitness, places};
use jli_core::os::{files, paths, shell};

use crate::conf::Assignment;
use crate::jdk::{Jdk, Way};
use crate::output::{shown, warn};
use crate::slot::Slot;
use crate::support::Allowance;
use crate::uninstall::{self, Remains};
use crate::{install, os};

/// A JDK that was found, and the reason to leave it out, if there is one.
type Found = (Jdk, Option<Unfit>);

#[derive(Default)]
struct Tally {
    tried: usize,
    failed: usize,
}

pub fn install(settings: &[Assignment], allowance: Allowance) -> Result<()> {
    let (found, mut tally) = (find(&places::all()), Tally::default());
    ensure!(!found.is_empty(), "no JDK was found; name one");
    for (jdk, unfit) in found {
        let written = || jdk.copies.to_write(matches!(jdk.way(), Way::Beside));
        let outcome = match unfit {
            Some(reason) => say_left_out(&jdk.home, &reason, "install"),
            None if !may_write(&written()) => say_skipped(&jdk.home, "install"),
            None => install::install(&jdk, settings, allowance),
        };
        tally.count(&jdk.home, outcome);
    }
    tally.result()
}

pub fn uninstall(places: &[PathBuf]) -> Result<()> {
    let mut tally = Tally::default();
    for (jdk, unfit) in find(places) {
        let outcome = match unfit {
            Some(reason @ Unfit::Changeable(_)) if jdk.copies.is_installed() => {
                Err(anyhow::Error::msg(left_out(&jdk.home, &reason, "uninstall")))
            }
            Some(reason @ Unfit::Changeable(_)) => say_left_out(&jdk.home, &reason, "uninstall"),
            _ if !may_write(&jdk.copies.to_write(false)) => say_skipped(&jdk.home, "uninstall"),
            // It starts nothing, so the JDK need not be whole.
            _ => uninstall::uninstall(&jdk),
        };
        tally.count(&jdk.home, outcome);
    }
    for remains in places.iter().filter_map(|place| Remains::at(place)) {
        let outcome = match check_protection(&remains.home) {
            Err(reason) => Err(anyhow::Error::msg(left_out(&remains.home, &reason, "uninstall"))),
            Ok(()) => remains.remove(),
        };
        tally.count(&remains.home, outcome);
    }
    tally.result()
}

pub fn refresh(allowance: Allowance) -> Result<()> {
    let mut tally = Tally::default();
    for (jdk, unfit) in find(&places::all()).iter().filter(|(jdk, _)| jdk.copies.is_installed()) {
        let outcome = match unfit {
            Some(reason) => Err(anyhow::Error::msg(left_out(&jdk.home, reason, "install"))),
            None => install::refresh(jdk, allowance).map_err(|error| {
                let library =
                    if jdk.our_library().is_some() { "its earlier libjli" } else { "stock" };
                error.context(format!("{} is on {library}", jdk.home.display()))
            }),
        };
        tally.count(&jdk.home, outcome);
    }
    tally.result()
}

fn find(places: &[PathBuf]) -> Vec<Found> {
    let (fit, passed_over) = jdks::survey(places);
    let fit = fit.into_iter().map(|jdk| (check_protection(jdk.home()).err(), jdk.folders));
    let others = passed_over.into_iter().map(|PassedOver { folders, reason }| {
        (check_protection(&folders.home).err().or(Some(reason)), folders)
    });
    fit.chain(others).map(|(unfit, folders)| (Jdk::from(folders), unfit)).collect()
}

/// Root may be about to start the JDK, so every file counts that its VM could run or obey.
fn check_protection(home: &Path) -> Result<(), Unfit> {
    let mut files = vec![home.to_path_buf()];
    let mut folders = Vec::from(["bin", "lib", "conf", "jre"].map(|name| home.join(name)));
    while let Some(folder) = folders.pop() {
        for entry in files::entries_in(&folder).filter(|entry| entry.path().exists()) {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(entry.path());
            }
            files.push(entry.path());
        }
    }
    fitness::check_protection(home, &files)
}

fn may_write(slots: &[Slot]) -> bool {
    slots.iter().all(|slot| os::may_write(&slot.folder))
}

fn command_for(home: &Path, subcommand: &str) -> String {
    format!("jli {subcommand} {}", shown(&shell::word(&paths::to_bytes(home))))
}

/// The reason, and the command that acts on the JDK all the same.
pub fn left_out(home: &Path, reason: &Unfit, subcommand: &str) -> String {
    let by_whom = if matches!(reason, Unfit::Changeable(_)) { ", best as its owner" } else { "" };
    format!(
        "left out {}, since {}. Name it{by_whom}: {}",
        home.display(),
        shown(&reason.text()),
        command_for(home, subcommand)
    )
}

fn say_left_out(home: &Path, reason: &Unfit, subcommand: &str) -> Result<()> {
    warn(&left_out(home, reason, subcommand));
    Ok(())
}

fn say_skipped(home: &Path, subcommand: &str) -> Result<()> {
    let command = command_for(home, subcommand);
    say!("skipped {}, which this user may not write. Its owner can run: {command}", home.display());
    Ok(())
}

impl Tally {
    fn count(&mut self, home: &Path, outcome: Result<()>) {
        self.tried += 1;
        if let Err(error) = outcome {
            let (text, home) = (format!("{error:#}"), home.display().to_string());
            warn(&if text.contains(&home) { text } else { format!("{home}: {text}") });
            self.failed += 1;
        }
    }

    fn result(self) -> Result<()> {
        ensure!(self.failed == 0, "failed in {} of {} JDKs", self.failed, self.tried);
        Ok(())
    }
}
