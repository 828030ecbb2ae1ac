//! The mark by which a file is known to be this library, without loading it.
//!
//! Installed copies outlive the command that installed them, so the format never changes.

use bstr::ByteSlice;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// In the style of `what(1)`, so that `strings libjli.so | grep '@(#)'` shows it too.
pub const MARK: &str = concat!("@(#)libjli-rs ", env!("CARGO_PKG_VERSION"), "\0");

/// If this variable is set, a launch begins by writing the mark to stderr. The installer thus learns which
/// library a `java` really loads, even one that runs with privileges.
pub const QUESTION_VARIABLE: &str = "_JLI_IDENTIFY";

/// The version of the library whose file holds `content`, or `None` for any other library.
pub fn version_in(content: &[u8]) -> Option<String> {
    // Derived from the mark: a literal would be a second, false mark in this very library.
    let prefix = std::hint::black_box(MARK).split_inclusive(' ').next()?;
    let (_, rest) = content.split_once_str(prefix)?;
    let (version, _) = rest.split_once_str("\0")?;
    String::from_utf8(version.to_vec()).ok()
}
