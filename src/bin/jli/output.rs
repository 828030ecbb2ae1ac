//! Text for the user.

use std::io::Write;
use std::path::Path;

use jli_core::os::{locale, paths, shell};

pub fn warn(text: &str) {
    let _ = writeln!(std::io::stderr(), "jli: {text}");
}

pub fn shown(text: &[u8]) -> String {
    String::from_utf8_lossy(&locale::to_utf8(text)).into_owned()
}

/// A `jli` command for one JDK, as it must be typed.
pub fn command_for(home: &Path, subcommand: &str) -> String {
    format!("jli {subcommand} {}", shown(&shell::word(&paths::to_bytes(home))))
}
