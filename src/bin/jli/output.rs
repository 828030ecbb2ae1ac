//! Text for the user.

use std::io::Write;

use jli_core::os::locale;

pub fn warn(text: &str) {
    let _ = writeln!(std::io::stderr(), "jli: {text}");
}

pub fn shown(text: &[u8]) -> String {
    String::from_utf8_lossy(&locale::to_utf8(text)).into_owned()
}
