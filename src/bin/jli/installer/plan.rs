//! The steps of `install`, `refresh` and `uninstall`, as pure functions of an [`Installation`]. An error
//! is the reason to do nothing.
//!
//! A run may be killed after any step, and the next one finishes the job. So the signs of an installation
//! come before the settings that it writes, and go after them.

use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use jli_core::os::jdk_files::LIBJLI;

use super::folder::Folder;
use super::installation::{Build, Installation, Launcher, Library, OwnPlace, Way};
use super::objections::{Allowance, Objection};
use super::steps::{Plan, StartCheck, Step};
use crate::conf::{self, Assignment};

/// What `install` and `refresh` need beside the JDK's files.
pub struct Order<'a> {
    /// That of this package's library.
    pub version: &'a str,
    pub objections: &'a [Objection],
    pub allowance: Allowance,
    pub settings: &'a [Assignment],
}

/// A folder that is to hold our library.
struct Target<'a> {
    folder: &'a Folder,
    library: Library,
    has_backup: bool,
}

pub fn install(found: &Installation, order: &Order) -> Result<Plan, String> {
    check_objections(found, order)?;
    let mut plan = beginning_with_tidying(found);
    let mut installation = found.clone();
    if !found.has_own_library() {
        // Even an outdated backup is better than no library.
        for place in installation.own.iter_mut().filter(|place| place.has_backup) {
            plan.preparing.push(keep(place.folder.backup(), place.folder.library()));
            place.library = Library::Stock;
        }
    }
    let places =
        Vec::from_iter(installation.own.iter().filter(|place| place.library != Library::Absent));
    let Some(first) = places.first() else { return Err(lacks_library(found)) };
    let launchers = launchers_to_try(found, order, |_| true);
    if !place_library(&mut plan, &installation, &places, &launchers, order.version) {
        let folder = found.added().next().map_or(&first.folder, |bin| &bin.folder);
        plan.preparing.push(Step::Start(StartCheck {
            launchers,
            library: folder.library(),
            is_staged: false,
        }));
    }
    finish_installing(&mut plan, &installation, &places, order);
    Ok(plan)
}

/// Like [`install`], for just those places that were installed before and still have a library.
pub fn refresh(found: &Installation, order: &Order) -> Result<Plan, String> {
    let home = found.home.display();
    if !found.is_installed() {
        return Err(format!("{home} does not have this library; to put it there, run jli install"));
    }
    let mut plan = beginning_with_tidying(found);
    let is_wanted = |place: &&OwnPlace| place.library != Library::Absent && found.covers(place);
    let places = Vec::from_iter(found.own.iter().filter(is_wanted));
    if places.is_empty() {
        plan.finishing.push(Step::Say(format!("{home} has lost its {LIBJLI}, and is left alone")));
        return Ok(plan);
    }
    if let Err(refusal) = check_objections(found, order) {
        // An update puts the JDK's own library back, but it leaves one that was added.
        if found.added().next().is_none() {
            return Err(refusal);
        }
        for place in places.iter().filter(|place| !place.is_marked()) {
            plan.finishing.push(write_beside_library(place, place.folder.accepted(), Vec::new()));
        }
        remove_added(&mut plan, found);
        plan.failure =
            Some(format!("the library has been taken out, and its settings are kept: {refusal}"));
        return Ok(plan);
    }
    let is_left_out = |library: &Path| {
        found.own.iter().any(|place| !found.covers(place) && place.folder.library() == library)
    };
    let launchers =
        launchers_to_try(found, order, |one| !one.library.as_deref().is_some_and(is_left_out));
    place_library(&mut plan, found, &places, &launchers, order.version);
    finish_installing(&mut plan, found, &places, order);
    Ok(plan)
}

pub fn uninstall(found: &Installation) -> Result<Plan, String> {
    if let Some(place) = found.own.iter().find(|place| place.lacks_original()) {
        return Err(format!(
            "{} was not put there by jli install, so there is no original to restore; reinstall the JDK",
            place.folder.library().display()
        ));
    }
    if found.own.is_empty() && !found.has_traces() {
        return Err(lacks_library(found));
    }
    let mut plan = undo(found, !found.has_own_library());
    if !found.has_traces() {
        plan.finishing
            .push(Step::Say(format!("{} has the JDK's own library already", found.home.display())));
    }
    for place in &found.own {
        if place.conf.is_some() && place.conf_backup.is_none() && !found.covers(place) {
            let conf = place.folder.conf();
            let text =
                format!("{} stays, since nothing shows that jli install wrote it", conf.display());
            plan.finishing.push(Step::Say(text));
        }
    }
    Ok(plan)
}

/// For the files of an installation whose JDK a package manager has removed.
pub fn remove_remains(found: &Installation) -> Plan {
    let mut plan = undo(found, false);
    // Our files have kept the package manager from removing these.
    for folder in plan.folders() {
        let within_home = folder.0.ancestors().take_while(|part| part.starts_with(&found.home));
        plan.finishing.extend(within_home.map(|part| Step::RemoveIfEmpty(part.into())));
    }
    let home = found.home.display();
    plan.finishing.push(Step::Say(format!("removed what was left in {home}, whose JDK is gone")));
    plan
}

fn beginning_with_tidying(found: &Installation) -> Plan {
    Plan { preparing: found.untidy.iter().cloned().map(Step::Tidy).collect(), ..Plan::default() }
}

/// A `java` that has the launcher built in cannot show whether the library works.
fn launchers_to_try(
    found: &Installation,
    order: &Order,
    is_served: impl Fn(&Launcher) -> bool,
) -> Vec<PathBuf> {
    if order.objections.iter().any(|objection| matches!(objection, Objection::OnlyTools)) {
        return Vec::new();
    }
    found.launchers.iter().filter(|one| is_served(one)).map(|one| one.java.clone()).collect()
}

fn lacks_library(found: &Installation) -> String {
    format!("{} has no {LIBJLI}", found.home.display())
}

/// Fails at the first objection that the user neither accepts now nor has accepted before.
fn check_objections(found: &Installation, order: &Order) -> Result<(), String> {
    let records = Vec::from_iter(found.own.iter().filter_map(|place| place.accepted.as_ref()));
    // Installations from before `jli-accepted` have no record. An update would have put stock back, so
    // this is still the JDK that the user has accepted.
    let mut replaced = found.own.iter().filter(|place| place.has_backup).peekable();
    let predates_records =
        records.is_empty() && replaced.peek().is_some() && replaced.all(OwnPlace::is_ours);
    let is_recorded =
        |line: &str| records.iter().any(|text| text.lines().any(|one| one == line.as_bytes()));
    let is_accepted = |objection: &&Objection| {
        objection.is_allowed_by(order.allowance)
            || objection.line().is_some_and(|line| predates_records || is_recorded(&line))
    };
    match order.objections.iter().find(|objection| !is_accepted(objection)) {
        Some(objection) => Err(format!("{} {}", found.home.display(), objection.refusal())),
        None => Ok(()),
    }
}

fn targets<'a>(found: &'a Installation, places: &[&'a OwnPlace]) -> Vec<Target<'a>> {
    match found.way {
        Way::Beside => Vec::from_iter(found.bins.iter().map(|bin| Target {
            folder: &bin.folder,
            library: bin.added.clone().map_or(Library::Absent, Library::Ours),
            has_backup: false,
        })),
        Way::Replacing(_) => Vec::from_iter(places.iter().map(|place| Target {
            folder: &place.folder,
            library: place.library.clone(),
            has_backup: place.has_backup,
        })),
    }
}

/// Puts the library into all of its folders, or into none. Tells whether there is anything to do.
fn place_library(
    plan: &mut Plan,
    found: &Installation,
    places: &[&OwnPlace],
    launchers: &[PathBuf],
    version: &str,
) -> bool {
    let is_replacing = found.way != Way::Beside;
    let targets = targets(found, places);
    let is_current =
        |target: &&Target| matches!(target.library, Library::Ours(Build { is_current: true, .. }));
    let outdated = Vec::from_iter(targets.iter().filter(|target| !is_current(target)));
    let superseded = Vec::from_iter(found.added().filter(|_| is_replacing));
    let has_work = !outdated.is_empty() || !superseded.is_empty();
    let (Some(first_target), Some(first_place), true) = (targets.first(), places.first(), has_work)
    else {
        plan.finishing
            .push(Step::Say(format!("{} already has libjli {version}", found.home.display())));
        return false;
    };
    let start = |library, is_staged| {
        Step::Start(StartCheck { launchers: launchers.into(), library, is_staged })
    };

    for target in &outdated {
        let model = if is_replacing { target.folder } else { &first_place.folder }.library();
        plan.preparing.push(Step::Stage {
            path: target.folder.staged(),
            model,
            may_be_executable: is_replacing,
        });
    }
    // The library is tried before it is in place, since a killed run could not roll back.
    plan.preparing.extend(outdated.first().map(|target| start(target.folder.staged(), true)));

    let mut new_backups = Vec::new();
    for place in places.iter().filter(|place| needs_conf_backup(found, place)) {
        plan.placing.push(keep(place.folder.conf(), place.folder.conf_backup()));
        new_backups.push(place.folder.conf_backup());
    }
    for Target { folder, library, has_backup } in outdated {
        if *library == Library::Stock {
            // Any backup that is there already dates from before an update of the JDK.
            plan.placing.push(keep(folder.library(), folder.backup()));
            new_backups.extend((!has_backup).then(|| folder.backup()));
        }
        if *library == Library::Absent {
            plan.rollback.push(Step::Remove(folder.library()));
        } else {
            plan.placing.push(keep(folder.library(), folder.previous()));
            plan.rollback.push(rename(folder.previous(), folder.library()));
        }
        plan.placing.push(rename(folder.staged(), folder.library()));
        let path = folder.library();
        plan.finishing.push(Step::Say(format!("installed libjli {version} as {}", path.display())));
    }
    for bin in superseded {
        // The executables would go on loading this one. It comes back before any backup goes.
        plan.placing.push(rename(bin.folder.library(), bin.folder.previous()));
        plan.rollback.insert(0, rename(bin.folder.previous(), bin.folder.library()));
        plan.finishing.push(Step::Say(format!("removed {}", bin.folder.library().display())));
    }
    plan.placing.push(start(first_target.folder.library(), false));
    // The backup of a jli.conf goes last. Beside that of a library, the user's file would pass for ours.
    plan.rollback.extend(new_backups.into_iter().rev().map(Step::Remove));
    true
}

/// Whether the place has a jli.conf that is the user's own, and is not kept yet.
fn needs_conf_backup(found: &Installation, place: &OwnPlace) -> bool {
    place.conf.is_some() && place.conf_backup.is_none() && !found.covers(place)
}

/// Writes the texts beside the library, and undoes what the way of replacing has left.
fn finish_installing(plan: &mut Plan, found: &Installation, places: &[&OwnPlace], order: &Order) {
    let lines = order.objections.iter().filter_map(Objection::line);
    let record = String::from_iter(lines.map(|line| line + "\n")).into_bytes();
    for place in places {
        let path = place.folder.accepted();
        if record.is_empty() {
            plan.finishing.extend(place.accepted.as_ref().map(|_| Step::Remove(path)));
        } else if place.accepted.as_ref() != Some(&record) {
            plan.finishing.push(write_beside_library(place, path, record.clone()));
        }
        configure(plan, found, place, order.settings);
        if found.way == Way::Beside && place.has_backup {
            restore_library(plan, place, false);
        }
    }
}

fn configure(plan: &mut Plan, found: &Installation, place: &OwnPlace, settings: &[Assignment]) {
    let path = place.folder.conf();
    let old_text = place.conf.as_ref().map(|conf| conf.text.clone()).unwrap_or_default();
    let text = settings.iter().fold(old_text.clone(), conf::with_setting);
    let is_edited = text != old_text;
    // The backup is the user's very file, so the JDK gets a copy that may be edited in place.
    let own_file = place.conf.as_ref().filter(|conf| !conf.is_link);
    let needs_copy =
        own_file.is_some_and(|conf| conf.shares_backup || needs_conf_backup(found, place));
    if is_edited || needs_copy {
        let model = if own_file.is_some() { path.clone() } else { place.folder.library() };
        plan.finishing.push(Step::Write { path: path.clone(), text, model });
    }
    if is_edited {
        plan.finishing.push(Step::Say(format!("wrote {}", path.display())));
    }
}

/// With `restores_absent`, a backup also takes the place of a library that is gone.
fn undo(found: &Installation, restores_absent: bool) -> Plan {
    let mut plan = beginning_with_tidying(found);
    let say_dropped = |place: &OwnPlace| {
        let conf =
            place.conf.as_ref().filter(|conf| Some(&conf.text) != place.conf_backup.as_ref())?;
        let path = place.folder.conf();
        let lines = conf.text.to_str_lossy();
        Some(Step::Say(format!(
            "dropping these lines of {}:\n{}",
            path.display(),
            lines.trim_end()
        )))
    };
    for place in &found.own {
        if place.conf.is_some() && place.conf_backup.is_none() && found.covers(place) {
            plan.finishing.extend(say_dropped(place));
            plan.finishing.push(Step::Remove(place.folder.conf()));
        }
    }
    remove_added(&mut plan, found);
    for place in &found.own {
        if place.has_backup {
            restore_library(&mut plan, place, restores_absent);
        }
        plan.finishing
            .extend(place.accepted.as_ref().map(|_| Step::Remove(place.folder.accepted())));
    }
    // The user's file comes back last. While a sign of the installation is left, it would pass for ours.
    for place in found.own.iter().filter(|place| place.conf_backup.is_some()) {
        plan.finishing.extend(say_dropped(place));
        plan.finishing.push(rename(place.folder.conf_backup(), place.folder.conf()));
    }
    plan
}

fn remove_added(plan: &mut Plan, found: &Installation) {
    for path in found.added().map(|bin| bin.folder.library()) {
        let said = Step::Say(format!("removed {}", path.display()));
        plan.finishing.extend([Step::Remove(path), said]);
    }
}

/// Gives the JDK its own library back, and leaves no backup.
fn restore_library(plan: &mut Plan, place: &OwnPlace, restores_absent: bool) {
    let backup = place.folder.backup();
    let path = place.folder.library();
    let steps = match place.library {
        // A package manager has put a newer library there, or has removed it.
        Library::Stock => {
            vec![
                Step::Remove(backup),
                Step::Say(format!("{} is the JDK's own already", path.display())),
            ]
        }
        Library::Absent if !restores_absent => vec![Step::Remove(backup)],
        Library::Absent | Library::Ours(_) => {
            vec![rename(backup, path.clone()), Step::Say(format!("restored {}", path.display()))]
        }
    };
    plan.finishing.extend(steps);
}

fn write_beside_library(place: &OwnPlace, path: PathBuf, text: Vec<u8>) -> Step {
    Step::Write { path, text, model: place.folder.library() }
}

fn keep(from: PathBuf, to: PathBuf) -> Step {
    Step::Keep { from, to }
}

fn rename(from: PathBuf, to: PathBuf) -> Step {
    Step::Rename { from, to }
}
