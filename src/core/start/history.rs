//! Which runs an entry has learnt from, and so whether another one is worth recording.
//!
//! A first run may be untypical: it may crash, or only print its help. So a run records beside the
//! archive if none with its arguments has been seen through, or if the last such run took far more
//! processor time than any recorded one. A budget keeps that from going on for ever.

use super::codec::{self, Decoder, Encoder};
use super::entry::Entry;
use super::user_flags::UserFlags;
use crate::command::Plan;
use crate::os;
use crate::text::Bytes;

const MOST_RECORDS: u32 = 8;
/// A run has done much more if it took twice the time, and this much more.
const MARGIN_MILLISECONDS: u32 = 200;

#[derive(Default)]
struct History {
    records: u32,
    /// The kinds of run that have been recorded through to an orderly end, or to a rest.
    known_kinds: Vec<u128>,
    longest_milliseconds: u32,
}

/// This process, as one of an entry's runs.
#[derive(Clone)]
pub struct Run {
    entry: Entry,
    /// A digest of its arguments, and of whether it has an agent.
    kind: u128,
}

impl Run {
    pub fn new(entry: &Entry, plan: &Plan, user: &UserFlags) -> Self {
        let mut out = Encoder::default();
        out.texts(plan.target.as_ref().map_or(&[], |target| &target.args));
        out.text(user.that_runs_early().unwrap_or_default());
        Self { entry: entry.clone(), kind: codec::digest(&out.finish()) }
    }

    pub fn is_worth_recording(&self) -> bool {
        let history = self.history();
        history.records < MOST_RECORDS && !history.known_kinds.contains(&self.kind)
    }

    pub fn note_begin_of_record(&self) {
        self.change_history(|history| history.records += 1);
    }

    /// For a run that records, when it ends or comes to rest.
    pub fn note_progress(&self, is_orderly: bool) {
        self.change_history(|history| {
            history.longest_milliseconds = history.longest_milliseconds.max(milliseconds_used());
            history.known_kinds.retain(|&kind| kind != self.kind);
            if is_orderly {
                history.known_kinds.push(self.kind);
            }
        });
    }

    /// For a run that does not record.
    pub fn watch_for_more_work(&self) {
        let History { records, longest_milliseconds, .. } = self.history();
        if records >= MOST_RECORDS {
            return;
        }
        let run = self.clone();
        os::process::on_exit(move |_| {
            if milliseconds_used().saturating_sub(MARGIN_MILLISECONDS) / 2 > longest_milliseconds {
                run.change_history(|history| history.known_kinds.retain(|&kind| kind != run.kind));
            }
        });
    }

    fn history(&self) -> History {
        History::decode(&self.entry.history()).unwrap_or_default()
    }

    /// Of two changes at once, one may be lost. That costs a record at most.
    fn change_history(&self, change: impl FnOnce(&mut History)) {
        let mut history = self.history();
        change(&mut history);
        self.entry.store_history(&history.encode());
    }
}

impl History {
    fn encode(&self) -> Bytes {
        let mut out = Encoder::default();
        out.number(self.records);
        out.digests(&self.known_kinds);
        out.number(self.longest_milliseconds);
        out.finish()
    }

    fn decode(encoded: &[u8]) -> Option<Self> {
        let mut from = Decoder::new(encoded)?;
        Some(Self {
            records: from.number()?.min(MOST_RECORDS),
            known_kinds: from.list(Decoder::digest)?,
            longest_milliseconds: from.number()?,
        })
    }
}

fn milliseconds_used() -> u32 {
    os::process::processor_time().as_millis().try_into().unwrap_or(u32::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kind_of_run_is_recorded_until_one_ends_in_order_or_the_budget_is_spent() {
        let folder = tempfile::tempdir().unwrap();
        let run = |kind| Run { entry: Entry { folder: folder.path().into() }, kind };
        let record = |kind, is_orderly| {
            assert!(run(kind).is_worth_recording());
            run(kind).note_begin_of_record();
            run(kind).note_progress(is_orderly);
        };
        record(1, false);
        record(1, true);
        assert!(!run(1).is_worth_recording());
        (2..MOST_RECORDS).for_each(|_| record(2, false));
        assert!(!run(2).is_worth_recording() && !run(3).is_worth_recording());
    }
}
