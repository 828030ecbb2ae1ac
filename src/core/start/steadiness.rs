//! Which of a program's jars are worth an archive.
//!
//! A jar that is rebuilt for each run, or never comes again, would cause a build each time. So a
//! fresh jar of a program that has an entry must first recur, the more often the more entries it has.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};

use super::places::Place;
use crate::text::Bytes;

const MOST_RUNS_NEEDED: usize = 8;
const STEADY: u8 = u8::MAX;
/// Beyond so many jars, all is learnt anew.
const MOST_JARS: usize = 2048;

/// By their digests, the name of each jar and in how many runs it has been seen.
#[derive(Default, BorshSerialize, BorshDeserialize)]
pub struct Steadiness(BTreeMap<u128, (Bytes, u8)>);

impl Steadiness {
    /// Counts a run, and marks the jars that have earned an archive. The family has `entries`.
    pub fn judge(&mut self, places: &mut [Place], entries: usize) {
        if self.0.len() > MOST_JARS + places.len() {
            self.0.clear();
        }
        // A second program may have a main class of the same name.
        let is_other_program = || {
            let is_known = |place: &Place| {
                self.0.iter().any(|(&content, (name, _))| {
                    place.content() == Some(content) || *name == place.file_name()
                })
            };
            !places.iter().any(is_known)
        };
        let is_first = entries == 0 || entries == 1 && is_other_program();
        let needed = if is_first { 0 } else { (entries + 1).min(MOST_RUNS_NEEDED) };
        for place in places {
            let Some(content) = place.content() else { continue };
            let (_, runs) = self.0.entry(content).or_insert_with(|| (place.file_name(), 0));
            place.is_steady |= usize::from(*runs) >= needed;
            *runs = if place.is_steady { STEADY } else { *runs + 1 };
        }
    }

    pub fn vouch_for<'a>(&mut self, jars: impl Iterator<Item = &'a Place>) {
        self.0.extend(jars.filter_map(|jar| Some((jar.content()?, (jar.file_name(), STEADY)))));
    }
}
