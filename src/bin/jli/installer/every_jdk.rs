//! `jli refresh`, and `--all`. A failure in one JDK does not stop the others, and each JDK that is left
//! out is named.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result, ensure};
use jli_core::jdks::{self, PassedOver, Unfit, fitness, places};
use jli_core::os::files;

use super::list::{Future, List};
use super::objections::Allowance;
use super::one_jdk::{Installer, installation_of, remains_at};
use crate::conf::Assignment;
use crate::jdk::Jdk;
use crate::os;
use crate::output::{command_for, shown, warn};

struct Found {
    jdk: Jdk,
    /// The reason to leave it out.
    unfit: Option<Unfit>,
}

#[derive(Default)]
struct Tally {
    tried: usize,
    failed: usize,
}

/// With `also_future`, each later `refresh` installs into the JDKs that have appeared.
pub fn install(
    installer: Installer,
    settings: &[Assignment],
    allowance: Allowance,
    also_future: bool,
) -> Result<()> {
    let found = find(&places::all(), &[]);
    ensure!(!found.is_empty() || also_future, "no JDK was found; name one");
    if also_future && installer.is_dry_run {
        say!("would have jli refresh install into the JDKs that appear later");
    } else if also_future {
        List::update(|list| {
            list.future = Some(Future { settings: settings.into(), excluded: Vec::new() })
        })?;
        say!("jli refresh will install into the JDKs that appear later");
    }
    let mut tally = Tally::default();
    for found in &found {
        let outcome = if found.may_be_installed() {
            installer.install(&found.jdk, settings, allowance)
        } else {
            Ok(())
        };
        tally.count(found.jdk.home(), outcome);
    }
    tally.result()
}

pub fn uninstall(installer: Installer, only_system: bool) -> Result<()> {
    let list = List::read();
    if list.future.is_some() && installer.is_dry_run {
        say!("would stop jli refresh from installing into the JDKs that appear later");
    } else if list.future.is_some() {
        List::update(|list| list.future = None)?;
        say!("jli refresh will no longer install into the JDKs that appear later");
    }
    let searched = if only_system { places::of_system() } else { places::all() };
    let listed = if only_system { Vec::new() } else { list.installed };
    let mut tally = Tally::default();
    for Found { jdk, unfit } in find(&searched, &listed) {
        let home = jdk.home();
        let outcome = match unfit {
            Some(reason @ Unfit::Changeable(_)) if is_installed(&jdk) => {
                Err(Error::msg(left_out(home, &reason, "uninstall")))
            }
            Some(reason @ Unfit::Changeable(_)) => {
                warn(&left_out(home, &reason, "uninstall"));
                Ok(())
            }
            _ if !may_write(&jdk, "uninstall") => Ok(()),
            // Uninstalling starts nothing, so the JDK need not be whole.
            _ => installer.uninstall(&jdk),
        };
        tally.count(home, outcome);
    }
    let mut remains =
        Vec::from_iter(searched.iter().chain(&listed).filter_map(|place| remains_at(place)));
    remains.sort();
    remains.dedup();
    for home in remains {
        let outcome = match check_protection(&home) {
            Err(reason) => Err(Error::msg(left_out(&home, &reason, "uninstall"))),
            Ok(()) => installer.remove_remains(&home),
        };
        tally.count(&home, outcome);
    }
    forget_those_gone(installer, &listed);
    tally.result()
}

pub fn refresh(installer: Installer, allowance: Allowance) -> Result<()> {
    let list = List::read();
    forget_those_gone(installer, &list.installed);
    let mut tally = Tally::default();
    for found in find(&places::all(), &list.installed) {
        let home = found.jdk.home();
        if is_installed(&found.jdk) {
            tally.count(home, found.refresh(installer, allowance));
        } else if let Some(future) = &list.future
            && !future.excluded.iter().any(|excluded| excluded == home)
            && found.may_be_installed()
            // The user has not named this JDK, so one that is refused stays on stock and fails nothing.
            && let Err(error) = installer.install(&found.jdk, &future.settings, allowance)
        {
            warn(&format!(
                "{} stays on stock: {error:#}\nTo stop trying, run: {}",
                home.display(),
                command_for(home, "uninstall")
            ));
        }
    }
    tally.result()
}

impl Found {
    /// Says why not.
    fn may_be_installed(&self) -> bool {
        if let Some(reason) = &self.unfit {
            warn(&left_out(self.jdk.home(), reason, "install"));
            return false;
        }
        may_write(&self.jdk, "install")
    }

    fn refresh(&self, installer: Installer, allowance: Allowance) -> Result<()> {
        let home = self.jdk.home();
        if let Some(reason) = &self.unfit {
            return Err(Error::msg(left_out(home, reason, "refresh")));
        }
        installer.refresh(&self.jdk, allowance).map_err(|error| {
            let library =
                if self.jdk.our_library().is_some() { "its earlier libjli" } else { "stock" };
            error.context(format!("{} is on {library}", home.display()))
        })
    }
}

/// A JDK whose files cannot be read counts as installed, so that the error is shown.
fn is_installed(jdk: &Jdk) -> bool {
    installation_of(jdk).map_or(true, |found| found.is_installed())
}

/// The user has named the `listed` JDKs, so they may be no more than an application's runtime.
fn find(searched: &[PathBuf], listed: &[PathBuf]) -> Vec<Found> {
    let (fit, passed_over) = jdks::survey(&[searched, listed].concat());
    let fit = fit.into_iter().map(|jdk| (jdk.folders, None));
    let others = passed_over.into_iter().map(|PassedOver { folders, reason }| {
        let is_listed = listed.contains(&folders.home);
        (folders, Some(reason).filter(|_| !is_listed))
    });
    let judge = |(folders, unfit): (jdks::Folders, _)| Found {
        unfit: check_protection(&folders.home).err().or(unfit),
        jdk: Jdk::from(folders),
    };
    fit.chain(others).map(judge).collect()
}

fn forget_those_gone(installer: Installer, listed: &[PathBuf]) {
    for home in listed.iter().filter(|home| home.try_exists().is_ok_and(|exists| !exists)) {
        say!(
            "{} is gone, and {} the list of installations",
            home.display(),
            if installer.is_dry_run { "would leave" } else { "leaves" }
        );
        installer.update_list(|list| list.remove(home));
    }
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

/// If this user may not, says who can run the `subcommand`.
fn may_write(jdk: &Jdk, subcommand: &str) -> bool {
    let may_write = os::may_write(&jdk.folders.libraries);
    if !may_write {
        let command = command_for(jdk.home(), subcommand);
        say!(
            "skipped {}, which this user may not write. Its owner can run: {command}",
            jdk.home().display()
        );
    }
    may_write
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

impl Tally {
    fn count(&mut self, home: &Path, outcome: Result<()>) {
        self.tried += 1;
        if let Err(error) = outcome {
            let text = format!("{error:#}");
            let home = home.display().to_string();
            warn(&if text.contains(&home) { text } else { format!("{home}: {text}") });
            self.failed += 1;
        }
    }

    fn result(self) -> Result<()> {
        ensure!(self.failed == 0, "failed in {} of {} JDKs", self.failed, self.tried);
        Ok(())
    }
}
