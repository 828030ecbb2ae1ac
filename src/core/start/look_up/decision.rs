//! Which archive a launch uses, and whether it records. Nothing here touches a file.
//!
//! A run *falls short* if it has no archive, or loads many classes past the one that it has. One rule
//! says when to learn: **a launch records once enough runs with its very jars have fallen short.**
//! Without an archive, it records at once. With an archive, it waits for one run that falls short. Jars
//! that have no entry yet wait for one such run for each recent attempt at another entry of the program,
//! so jars that keep changing cause few builds.

use crate::start::stored::{BuildFailure, Miss};
use crate::start::thresholds::{FEWEST_CLASSES, MOST_RUNS_NEEDED, SMALLEST_SHARE};

/// What the look-up has found out about one of the program's entries.
#[derive(Clone, Debug)]
pub struct EntryFacts {
    /// The entry is for exactly the jars of this launch.
    pub is_own: bool,
    /// The entry's record is still to be built, or its last build was within the hour.
    pub is_recent: bool,
    pub has_archive: bool,
    pub failure: Option<BuildFailure>,
    /// The number of classes in its archive, or why this launch cannot use it.
    pub usable: Result<usize, Miss>,
}

#[derive(Debug, PartialEq)]
pub struct Decision {
    /// The index of the entry whose archive is used.
    pub archive: Result<usize, Miss>,
    pub record: Option<Scope>,
}

/// Which jars a record is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    AllJars,
    /// The launch's jars are met for the first time, and the new ones may never come again.
    JarsOfOtherArchives,
}

/// `short_runs` counts the runs with this launch's jars that have fallen short.
pub fn decide(entries: &[EntryFacts], short_runs: u32) -> Decision {
    let own = entries.iter().find(|entry| entry.is_own);
    let archive = choose_archive(entries, own);
    let is_due =
        runs_needed(entries, own, &archive).is_some_and(|needed| short_runs as usize >= needed);
    let is_first_meeting =
        own.is_none() && short_runs == 0 && entries.iter().any(|entry| entry.has_archive);
    let scope = if is_first_meeting { Scope::JarsOfOtherArchives } else { Scope::AllJars };
    Decision { archive, record: is_due.then_some(scope) }
}

/// Returns the launch's own archive, or else the largest that fits.
fn choose_archive(entries: &[EntryFacts], own: Option<&EntryFacts>) -> Result<usize, Miss> {
    // Another list of jars says nothing of this one's agents, unless it has one.
    let may_borrow = !entries
        .iter()
        .any(|entry| entry.failure.as_ref().is_some_and(BuildFailure::is_about_agent));
    let allowed = entries.iter().enumerate().filter(|(_, entry)| entry.is_own || may_borrow);
    let usable = allowed
        .filter_map(|(index, entry)| Some((entry.is_own, *entry.usable.as_ref().ok()?, index)));
    if let Some((.., index)) = usable.max() {
        return Ok(index);
    }
    let telling = own.into_iter().chain(entries.iter().filter(|entry| entry.has_archive));
    let mut misses = telling.filter_map(|entry| entry.usable.clone().err());
    Err(misses.find(|miss| *miss != Miss::NoArchive).unwrap_or(Miss::NoArchive))
}

/// How many runs must have fallen short before this launch records. `None` if a record would not help.
fn runs_needed(
    entries: &[EntryFacts],
    own: Option<&EntryFacts>,
    archive: &Result<usize, Miss>,
) -> Option<usize> {
    if matches!(archive, Err(Miss::FewDescriptors | Miss::Unlistable(_) | Miss::RefusedBefore)) {
        return None;
    }
    let least_runs = if archive.is_ok() { 1 } else { 0 };
    if let Some(own) = own {
        let would_fail_again =
            own.failure.as_ref().is_some_and(|failure| failure.is_lasting() || own.is_recent);
        return if would_fail_again { None } else { Some(least_runs) };
    }
    // A launch without an archive counts only the attempts that have given none.
    let is_attempt =
        |entry: &&EntryFacts| entry.is_recent && (archive.is_ok() || !entry.has_archive);
    let recent_attempts = entries.iter().filter(is_attempt).count();
    Some(recent_attempts.clamp(least_runs, MOST_RUNS_NEEDED))
}

/// For a run with an archive. A number of classes is `unavoidable` if a record with about as many
/// has shown that they cannot be archived.
pub fn falls_short(archived: u64, others: u64, unavoidable: &[u64]) -> bool {
    let is_many = |count: u64, whole: u64| count >= FEWEST_CLASSES.max(whole / SMALLEST_SHARE);
    is_many(others, archived.saturating_add(others))
        && unavoidable.iter().all(|&known| is_many(others.abs_diff(known), known))
}
