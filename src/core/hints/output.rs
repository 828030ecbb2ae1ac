//! Turning hints into lines.

use super::wording;
use crate::cat;
use crate::os::{self, locale};
use crate::text::Bytes;

/// More would bury the cause.
pub const MOST_HINTS: usize = 4;

pub fn line(label: &str, text: &[u8]) -> Bytes {
    cat!(label, locale::from_utf8(&wording::escaped(&locale::to_utf8(text))))
}

pub fn lines(hints: Vec<Bytes>) -> Vec<Bytes> {
    let mut lines = Vec::new();
    for hint in hints {
        let line = line("hint: ", &hint);
        if lines.len() < MOST_HINTS && !lines.contains(&line) {
            lines.push(line);
        }
    }
    lines
}

/// For where Java or the VM writes its own message, which is stderr even under `javaw`.
pub fn print(hints: Vec<Bytes>) {
    lines(hints).iter().for_each(|line| os::stdio::error_line(line));
}
