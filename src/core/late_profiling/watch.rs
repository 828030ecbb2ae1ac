//! Waiting for the end of the start, on the launcher's first thread, which is otherwise idle.

use std::time::Duration;

use parking_lot::{Condvar, Mutex};

use crate::vm::class_counter::ClassCounter;
use crate::vm::overwriting::RaisedThresholds;

/// The start is over once no class has been loaded for this long. Real starts pause for tens of
/// milliseconds, above all on one processor, so a shorter period would end them early.
const QUIET_PERIOD: Duration = Duration::from_millis(250);
/// The start is also over after this many periods.
const MOST_PERIODS: u32 = 20;

/// Shared by the VM's main thread and the thread that watches.
#[derive(Default)]
pub struct Watch {
    phase: Mutex<Phase>,
    changed: Condvar,
}

#[derive(Default)]
enum Phase {
    #[default]
    CreatingVm,
    Starting {
        _until_dropped: RaisedThresholds,
    },
    Over,
}

/// Why the start is over.
#[derive(Debug, PartialEq)]
pub enum End {
    ClassesAreLoaded,
    TimeIsUp,
    /// The main thread has ended, or the thresholds were never raised.
    Cancelled,
}

impl Watch {
    pub fn begin(&self, thresholds: RaisedThresholds) {
        self.enter(Phase::Starting { _until_dropped: thresholds });
    }

    /// Puts the thresholds back, and releases the thread that watches.
    pub fn end(&self) {
        self.enter(Phase::Over);
    }

    fn enter(&self, phase: Phase) {
        *self.phase.lock() = phase;
        self.changed.notify_one();
    }

    /// Returns once the thresholds are stock's again.
    pub fn until_start_is_over(&self) -> End {
        self.changed.wait_while(&mut self.phase.lock(), |phase| matches!(phase, Phase::CreatingVm));
        if !self.lasts_for(Duration::ZERO) {
            return End::Cancelled;
        }
        let counter = ClassCounter::of_vm();
        let classes =
            counter.map(|counter| move || counter.archived().wrapping_add(counter.others()));
        let end = find_end(classes, |time| self.lasts_for(time));
        self.end();
        end
    }

    /// Sleeps for `time`, or until the start is cancelled. Tells whether it is still going on.
    fn lasts_for(&self, time: Duration) -> bool {
        let is_starting = |phase: &mut Phase| matches!(phase, Phase::Starting { .. });
        let mut phase = self.phase.lock();
        self.changed.wait_while_for(&mut phase, is_starting, time);
        is_starting(&mut phase)
    }
}

/// `loaded_classes` is `None` if the VM's counters cannot be read.
fn find_end(
    loaded_classes: Option<impl Fn() -> u64>,
    mut lasts_for: impl FnMut(Duration) -> bool,
) -> End {
    let Some(loaded_classes) = loaded_classes else {
        return if lasts_for(QUIET_PERIOD * MOST_PERIODS) { End::TimeIsUp } else { End::Cancelled };
    };
    for _ in 0..MOST_PERIODS {
        let before = loaded_classes();
        if !lasts_for(QUIET_PERIOD) {
            return End::Cancelled;
        }
        if loaded_classes() == before {
            return End::ClassesAreLoaded;
        }
    }
    End::TimeIsUp
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// For a program that loads classes and runs for so many milliseconds. Returns the end, its time,
    /// and how often the watcher has slept.
    fn simulate(loads_until: Option<u64>, runs_until: u64) -> (End, u64, u32) {
        let now = Cell::new(0);
        let mut sleeps = 0;
        let classes = loads_until.map(|last| {
            let now = &now;
            move || now.get().min(last)
        });
        let end = find_end(classes, |time| {
            sleeps += 1;
            now.set(runs_until.min(now.get() + time.as_millis() as u64));
            now.get() < runs_until
        });
        (end, now.get(), sleeps)
    }

    #[test]
    fn the_start_ends_at_a_quiet_period_or_at_the_limit() {
        const NEVER: u64 = u64::MAX;
        assert_eq!(simulate(Some(0), NEVER), (End::ClassesAreLoaded, 250, 1));
        assert_eq!(simulate(Some(600), NEVER), (End::ClassesAreLoaded, 1000, 4));
        assert_eq!(simulate(Some(NEVER), NEVER), (End::TimeIsUp, 5000, 20));
        assert_eq!(simulate(None, NEVER), (End::TimeIsUp, 5000, 1));
        assert_eq!(simulate(Some(NEVER), 600), (End::Cancelled, 600, 3));
        assert_eq!(simulate(None, 600), (End::Cancelled, 600, 1));
    }
}
