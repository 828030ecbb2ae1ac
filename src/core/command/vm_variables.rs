//! The variables from which the VM itself reads options.

use super::{Plan, argfile};
use crate::os;
use crate::text::Bytes;

/// The VM reads the first before the launcher's options, and the second after them.
pub const NAMES: [&str; 2] = ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"];

pub fn options_in(name: &str) -> Vec<Bytes> {
    argfile::split_variable(&os::env::get(name).unwrap_or_default()).into_iter().flatten().collect()
}

/// JDK 8 tracks native memory only if the launcher passes the option.
pub fn adopt_memory_tracking(plan: &mut Plan) {
    let mut options = NAMES.into_iter().flat_map(options_in);
    if plan.memory_tracking.is_empty()
        && let Some(option) =
            options.rfind(|option| option.starts_with(b"-XX:NativeMemoryTracking="))
    {
        plan.add_option(option);
    }
}
