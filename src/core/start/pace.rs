//! `JLI_START=auto`: whether a program's runs are short and mostly start-up.
//!
//! Start-up is the time in which classes are being loaded. The processor time for each class does not
//! tell: it is the same for Maven as for a loop of a third of a second. So a thread watches the
//! VM's count of classes, and adds up the processor time that passes while it stands still.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use borsh::{BorshDeserialize, BorshSerialize};

use super::notes::Notes;
use crate::hotspot::class_counter::ClassCounter;
use crate::os::thread::ThreadsAllowed;
use crate::os::{self, process};

const INTERVAL: Duration = Duration::from_millis(20);
/// Sockets are looked for once in so many intervals.
const INTERVALS_BETWEEN_SEARCHES: u32 = 5;
const LONGEST_SHORT_RUN: Duration = Duration::from_secs(15);
/// So much processor time after a class still counts as start-up.
const AFTER_A_CLASS: Duration = Duration::from_millis(30);
/// A run computes if more than one part in so many is not start-up. Tools have up to a fifth.
const SHARE_OF_COMPUTATION: u32 = 4;
/// How many short runs in a row earn the flags. The number doubles each time that they were wrong.
const FIRST_RUNS_NEEDED: u32 = 2;
const MOST_RUNS_NEEDED: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Pace {
    Short,
    Long,
    Computing,
    Serving,
}

/// The runs of one program on one class path.
#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct History {
    /// The short runs since the last other one, as far as they are needed.
    pub short_runs: u32,
    pub runs_needed: u32,
    pub last_other: Option<Pace>,
}

impl Default for History {
    fn default() -> Self {
        Self { short_runs: 0, runs_needed: FIRST_RUNS_NEEDED, last_other: None }
    }
}

impl History {
    pub fn has_earned_flags(&self) -> bool {
        self.short_runs >= self.runs_needed
    }

    fn add(&mut self, run: Pace) {
        if run == Pace::Short {
            self.short_runs = self.runs_needed.min(self.short_runs.saturating_add(1));
            return;
        }
        if self.has_earned_flags() {
            self.runs_needed = MOST_RUNS_NEEDED.min(self.runs_needed.saturating_mul(2));
        }
        (self.short_runs, self.last_other) = (0, Some(run));
    }
}

#[derive(Default)]
struct Meter {
    classes: i64,
    /// Processor time: at the last new class, and in all the pauses before that.
    last_class: Duration,
    earlier_pauses: Duration,
}

impl Meter {
    /// Tells whether the run has been mostly start-up so far.
    fn see(&mut self, classes: i64, before: Duration, now: Duration) -> bool {
        let pause_until =
            |end: Duration, meter: &Self| end.saturating_sub(meter.last_class + AFTER_A_CLASS);
        if classes != self.classes {
            self.earlier_pauses += pause_until(before, self);
            (self.classes, self.last_class) = (classes, now);
        }
        (self.earlier_pauses + pause_until(now, self)) * SHARE_OF_COMPUTATION <= now
    }
}

/// Where this run's pace is to be noted.
pub(super) struct Timer {
    pub notes: PathBuf,
    pub program: u128,
    pub threads: ThreadsAllowed,
}

impl Timer {
    /// A run that is not short is noted as soon as that is clear, since it may never end in order.
    pub fn start(&self) {
        let Some(counter) = ClassCounter::of_vm() else { return };
        let (notes, program, began) = (self.notes.clone(), self.program, Instant::now());
        let note = move |run| Notes::update(&notes, |notes| notes.history_of(program).add(run));
        let (mut meter, mut before) = (Meter::default(), Duration::ZERO);
        let look = move || {
            let now = process::processor_time();
            meter.see(counter.read(), std::mem::replace(&mut before, now), now)
        };
        // Whoever takes it out has the verdict.
        let watch = Arc::new(Mutex::new(Some((look, note))));
        let at_exit = Arc::clone(&watch);
        let is_watched = os::thread::spawn_background(self.threads, move || {
            for turn in 1.. {
                std::thread::sleep(INTERVAL);
                let Ok(mut watch) = watch.lock() else { return };
                let Some((look, _)) = watch.as_mut() else { return };
                look();
                let is_serving =
                    turn % INTERVALS_BETWEEN_SEARCHES == 0 && process::listens_on_a_port();
                if (is_serving || began.elapsed() > LONGEST_SHORT_RUN)
                    && let Some((_, note)) = watch.take()
                {
                    return note(if is_serving { Pace::Serving } else { Pace::Long });
                }
            }
        });
        process::on_exit(move |status| {
            let Some((mut look, note)) = at_exit.lock().ok().and_then(|mut watch| watch.take())
            else {
                return;
            };
            if !look() {
                note(Pace::Computing);
            } else if is_watched && status.is_none_or(|status| status == 0) {
                // A service that fails as it starts is short too.
                note(Pace::Short);
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_that_were_wrong_take_longer_to_earn_again() {
        let mut history = History::default();
        let mut after = |runs: &[Pace]| {
            runs.iter().for_each(|&run| history.add(run));
            history.has_earned_flags()
        };
        assert!(
            !after(&[Pace::Long, Pace::Short]) && after(&[Pace::Short]) && after(&[Pace::Short])
        );
        assert!(!after(&[Pace::Computing]) && !after(&[Pace::Short; 3]) && after(&[Pace::Short]));
    }

    #[test]
    fn a_pause_counts_though_classes_follow_it() {
        let is_start_up = |counts: &[i64]| {
            let (mut meter, time) = (Meter::default(), |turn| INTERVAL * turn);
            (0..)
                .zip(counts)
                .map(|(turn, &count)| meter.see(count, time(turn), time(turn + 1)))
                .last()
        };
        assert_eq!(is_start_up(&[1, 2, 2, 3, 3, 3, 4, 5]), Some(true));
        assert_eq!(is_start_up(&[1, 2, 2, 2, 2, 2, 2, 5]), Some(false));
    }
}
