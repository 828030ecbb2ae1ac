//! Files of `NAME=value` lines: `jli.conf`, and a JDK's `release`.

use bstr::ByteSlice;

use crate::text::{self, BytesExt};

/// A line that is not blank or a comment.
pub struct Assignment<'a> {
    pub line: usize,
    pub name: &'a [u8],
    /// `None` if the line has no `=`.
    pub value: Option<&'a [u8]>,
}

pub fn assignments(text: &[u8]) -> impl Iterator<Item = Assignment<'_>> {
    text::meaningful_lines(text).map(|(line, text)| {
        let value = text.split_once_str("=").map(|(_, value)| match value.trim_ascii() {
            [b'"', quoted @ .., b'"'] | [b'\'', quoted @ .., b'\''] => quoted,
            plain => plain,
        });
        Assignment { line, name: text.before("=").trim_ascii(), value }
    })
}

/// The last value that `text` gives to `name`.
pub fn value_in<'a>(text: &'a [u8], name: &str) -> Option<&'a [u8]> {
    assignments(text)
        .filter(|line| line.name == name.as_bytes())
        .filter_map(|line| line.value)
        .last()
}
