//! The thresholds of learning. [`decision`](super::look_up::decision) has the rule that they serve.

use std::time::Duration;

/// A run with an archive falls short if it loads at least so many classes past it,
pub const FEWEST_CLASSES: u64 = 100;
/// and if those are at least one in so many of its classes.
pub const SMALLEST_SHARE: u64 = 20;

/// A list of jars that has no entry is recorded after at most so many runs that fell short.
pub const MOST_RUNS_NEEDED: usize = 8;

/// For so long, a failed build or a refused archive is not tried again, and a build counts as a recent
/// attempt at the program.
pub const RECENT: Duration = Duration::from_secs(60 * 60);

/// A launch stops recording after so many records of runs that did not fall short. Without this limit, one
/// rare run that fell short would make each ordinary run pay for a record until the rare one came again.
pub const MOST_NEEDLESS_RECORDS: u32 = 16;

/// Unless a user asks for the build, a further record is worth one if it adds one class in so many.
pub const WORTHWHILE_SHARE: usize = 50;
