//! What the launches of one program leave for the next ones, beside its entries. Losing a note, as
//! when two launches write at once, only costs time.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use borsh::{BorshDeserialize, BorshSerialize};

use super::class_path::JarFacts;
use super::{FileMemo, store};
use crate::os::files::Readers;
use crate::start::thresholds::{MOST_NEEDLESS_RECORDS, RECENT};

/// Beyond so many notes of one kind, all of them are forgotten.
const MOST_NOTES: usize = 256;

#[derive(Default, BorshSerialize, BorshDeserialize)]
pub struct Notes {
    pub jars: FileMemo<Option<JarFacts>>,
    pub jdk_digests: FileMemo<u128>,
    /// The shortfalls, by the key of the entry that their jars would have.
    shortfalls: BTreeMap<String, Shortfall>,
    /// A digest of each archive and launch that have failed together, and the second in which they did.
    refusals: BTreeMap<u128, u64>,
    /// The keys of the lists of jars with which a run has had an archive, and then got an agent.
    pub got_agent: BTreeSet<String>,
}

/// The runs with one list of jars that have fallen short since the last useful record.
#[derive(Default, BorshSerialize, BorshDeserialize)]
struct Shortfall {
    runs: u32,
    needless_records: u32,
}

impl Notes {
    pub fn read(path: &Path) -> Self {
        store::read(path).unwrap_or_default()
    }

    pub fn update(path: &Path, change: impl FnOnce(&mut Self)) {
        let mut notes = Self::read(path);
        change(&mut notes);
        notes.write(path);
    }

    /// Writes the notes only if they differ from the file's.
    pub fn write(&mut self, path: &Path) {
        self.jars.forget_surplus();
        self.jdk_digests.forget_surplus();
        if self.shortfalls.len() > MOST_NOTES {
            self.shortfalls.clear();
        }
        if self.refusals.len() > MOST_NOTES {
            self.refusals.clear();
        }
        if self.got_agent.len() > MOST_NOTES {
            self.got_agent.clear();
        }
        if store::read_trusted(path) != Some(store::encode(self)) {
            // A read-only cache still serves; it only reads the jars each time.
            let _ = store::replace(path, self, Readers::All);
        }
    }

    pub fn add_refusal(&mut self, attempt: u128) {
        self.refusals.insert(attempt, store::since_epoch().as_secs());
    }

    pub fn has_recent_refusal(&self, attempt: u128) -> bool {
        let now = store::since_epoch().as_secs();
        self.refusals.get(&attempt).is_some_and(|&then| now.abs_diff(then) < RECENT.as_secs())
    }

    pub fn forget_refusals(&mut self) {
        self.refusals.clear();
    }

    pub fn short_runs(&self, key: &str) -> u32 {
        self.shortfalls.get(key).map_or(0, |shortfall| shortfall.runs)
    }

    /// For a run that fell short, made a record, or both.
    pub fn count_run(&mut self, key: &str, fell_short: bool, has_recorded: bool) {
        let shortfall = self.shortfalls.entry(key.into()).or_default();
        if fell_short {
            shortfall.runs = shortfall.runs.saturating_add(1);
        } else {
            shortfall.needless_records = shortfall.needless_records.saturating_add(1);
        }
        if fell_short && has_recorded || shortfall.needless_records >= MOST_NEEDLESS_RECORDS {
            self.shortfalls.remove(key);
        }
    }
}
