//! Showing the user's text.

use bstr::ByteSlice;

use crate::cat;
pub use crate::os::shell::word as shell_word;
use crate::text::Bytes;

const LONGEST_SHOWN: usize = 300;

/// `text` with control characters, invisible characters and invalid UTF-8 spelled out.
pub fn escaped(text: &[u8]) -> String {
    let mut shown = String::new();
    for chunk in text.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\\' | '\'' | '"' => shown.push(character),
                _ => shown.extend(character.escape_debug()),
            }
        }
        shown.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    shown
}

pub fn quoted(text: &[u8]) -> Bytes {
    match text.split_at_checked(LONGEST_SHOWN) {
        Some((start, [_, ..])) => cat!("'", start, "...'"),
        _ => cat!("'", text, "'"),
    }
}

/// A class's name as people write it.
pub fn dotted(class: &[u8]) -> Bytes {
    class.replace("/", ".")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_reaches_the_terminal_raw() {
        assert_eq!(
            escaped(b"a\x1b[2J\r\n\xff\xc2\x9b\xe2\x80\xae\xc3\xa9"),
            r"a\u{1b}[2J\r\n\xff\u{9b}\u{202e}é"
        );
    }
}
