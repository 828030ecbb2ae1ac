//! The only writes into the VM's memory: a few numbers by which HotSpot chooses what to compile next.
//!
//! This is safe for three reasons.
//!
//! - Each number is one of the VM's flags, found through the VM's own table of them. It is written only
//!   if its name, type and value are the expected ones, and in one aligned store.
//! - The VM reads each anew for every decision, and sizes nothing by them. A thread that sees the old
//!   value of one and the new value of another only compiles a method a little earlier or later.
//! - All values but one are within the range that the option parser accepts. The exception is -1 for
//!   `Tier3DelayOn`, which the VM only compares with the length of C2's queue. It then acts as it does
//!   on stock whenever that queue is long.
//!
//! `TieredStopAtLevel` must never join them: the compiler threads assume that it is constant.

use std::ffi::CStr;
use std::sync::atomic::{AtomicIsize, Ordering};

use super::flags::FlagTable;

/// A flag, its default, and its value under late profiling.
const CHANGES: [(&CStr, isize, isize); 3] = [
    // Tier 2 code reports to the VM once in 2^N calls or turns of a loop, and then moves on to tier 3.
    (c"Tier2InvokeNotifyFreqLog", 11, 14),
    (c"Tier2BackedgeNotifyFreqLog", 14, 15),
    // Methods start at tier 2 while C2's queue is longer than this.
    (c"Tier3DelayOn", 5, -1),
];

/// The flags that late profiling changes, in the VM that has been loaded.
pub struct Heuristics {
    flags: Vec<&'static AtomicIsize>,
    is_tiered: Box<dyn Fn() -> bool + Sync>,
}

impl Heuristics {
    /// `None` unless the VM has C1 and C2, and each flag has the expected type and default.
    pub fn find() -> Option<Self> {
        let table = FlagTable::of_vm()?;
        let flags = CHANGES.iter().map(|(name, ..)| table.number(name)).collect::<Option<_>>()?;
        let highest_tier = table.number(c"TieredStopAtLevel")?;
        let tiered = table.boolean(c"TieredCompilation")?;
        let is_tiered = move || {
            // SAFETY: the flag is a `bool`, which the VM writes only while it is being created.
            highest_tier.load(Ordering::Relaxed) == 4 && unsafe { *(tiered as *const u8) } != 0
        };
        Some(Self { flags, is_tiered: Box::new(is_tiered) }).filter(Self::are_as_expected)
    }

    /// For a VM that has been created, and has checked its flags. Tells whether they are now changed.
    pub fn change(&self) -> bool {
        if !self.are_as_expected() {
            return false;
        }
        for (flag, (_, _, value)) in self.flags.iter().zip(CHANGES) {
            flag.store(value, Ordering::Relaxed);
        }
        true
    }

    fn are_as_expected(&self) -> bool {
        let values = self.flags.iter().map(|flag| flag.load(Ordering::Relaxed));
        (self.is_tiered)() && values.eq(CHANGES.map(|(_, default, _)| default))
    }
}
