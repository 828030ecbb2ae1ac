//! The only writes into the VM's memory: the thresholds of its compilers, and its wait at exit.
//!
//! A flag is written only if its name, type and value are the expected ones, and only with a value that
//! the option parser accepts. `TieredStopAtLevel` must never join these flags, since the compiler
//! threads assume that it is constant.

use std::ffi::CStr;

use super::flags::{FlagTable, WritableFlag};

/// A number of calls, or of calls and turns of loops, after which the VM compiles a method.
struct Threshold {
    flag: &'static CStr,
    usual: isize,
    raised: isize,
}

/// Those for tier 3, code from the fast compiler C1 that gathers a profile, rise by half. More would
/// help on one processor, and cost on several, where C1 works beside the program.
///
/// Those for tier 4, code from the optimising compiler C2, rise eightfold. More would cost a short
/// computation over a tenth of its speed, on JDK 8 too. They must share one factor, since the VM also
/// judges by them whether a callee's profile is ripe when it compiles the caller.
const THRESHOLDS: [Threshold; 7] = [
    Threshold { flag: c"Tier3InvocationThreshold", usual: 200, raised: 300 },
    Threshold { flag: c"Tier3MinInvocationThreshold", usual: 100, raised: 150 },
    Threshold { flag: c"Tier3CompileThreshold", usual: 2_000, raised: 3_000 },
    Threshold { flag: c"Tier4InvocationThreshold", usual: 5_000, raised: 40_000 },
    Threshold { flag: c"Tier4MinInvocationThreshold", usual: 600, raised: 4_800 },
    Threshold { flag: c"Tier4CompileThreshold", usual: 15_000, raised: 120_000 },
    Threshold { flag: c"Tier4BackEdgeThreshold", usual: 40_000, raised: 320_000 },
];

/// How often the VM waits another 10 ms at its exit for daemon threads that are in native code.
pub const WAIT_AT_EXIT: &CStr = c"UserThreadWaitAttemptsAtExit";
const USUAL_ATTEMPTS: isize = 30;
/// The VM waits once more than the flag says, so this is 30 ms.
const FEWER_ATTEMPTS: isize = 2;

/// Whether the loaded VM compiles with C1 and then C2, by the usual thresholds. The VM may still change
/// that while it is being created.
pub fn has_usual_compilers() -> bool {
    FlagTable::of_vm().is_some_and(|table| are_usual(&table))
}

fn are_usual(table: &FlagTable) -> bool {
    table.boolean(c"TieredCompilation") == Some(true)
        && table.number(c"TieredStopAtLevel") == Some(4)
        && table.boolean(c"UseJVMCICompiler") != Some(true)
        && THRESHOLDS.iter().all(|one| table.number(one.flag) == Some(one.usual))
}

/// While this exists, the thresholds are raised. Dropping it puts back each one that nobody else has
/// changed meanwhile.
pub struct RaisedThresholds(Vec<WritableFlag>);

impl RaisedThresholds {
    /// For a VM that has been created. `None` unless it has the usual compilers.
    pub fn raise() -> Option<Self> {
        let table = FlagTable::of_vm().filter(are_usual)?;
        // SAFETY: the VM only compares a method's counters with these flags, anew for each decision.
        // No compiled code holds them. A thread that sees old and new values mixed only compiles a
        // method earlier or later.
        let flags = THRESHOLDS.iter().map(|one| unsafe { table.writable(one.flag) });
        let flags: Vec<_> = flags.collect::<Option<_>>()?;
        for (flag, threshold) in flags.iter().zip(&THRESHOLDS) {
            flag.replace(threshold.usual, threshold.raised);
        }
        Some(Self(flags))
    }
}

impl Drop for RaisedThresholds {
    fn drop(&mut self) {
        for (flag, threshold) in self.0.iter().zip(&THRESHOLDS) {
            flag.replace(threshold.raised, threshold.usual);
        }
    }
}

/// For a VM that has been created. Does nothing if the VM lacks the flag, as those before 22 do.
pub fn shorten_wait_at_exit() {
    // SAFETY: the VM reads this flag only as it ends, as the limit of a loop.
    let flag = FlagTable::of_vm().and_then(|table| unsafe { table.writable(WAIT_AT_EXIT) });
    if let Some(flag) = flag {
        flag.replace(USUAL_ATTEMPTS, FEWER_ATTEMPTS);
    }
}
