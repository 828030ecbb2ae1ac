//! The variables from which the VM itself reads options.

use super::argfile;
use crate::os;
use crate::text::Bytes;

/// The VM reads the first before the launcher's options, and the second after them.
pub const NAMES: [&str; 2] = ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"];

pub fn options_in(name: &str) -> Vec<Bytes> {
    argfile::split_variable(&os::env::get(name).unwrap_or_default()).into_iter().flatten().collect()
}
