//! A command line that is one text, as on Windows: splitting it into words, and spelling a word.
//!
//! These are the Java launcher's own rules, which are not those of the C runtime.

#![forbid(unsafe_code)]

use std::iter::repeat_n;

use super::Bytes;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Word {
    pub text: Bytes,
    /// It has a `*` or `?` outside quotes.
    pub is_pattern: bool,
}

impl Word {
    pub fn literal(text: Bytes) -> Self {
        Self { text, is_pattern: false }
    }
}

/// Tells whether a byte begins a character of two bytes, whose second may look like a backslash.
pub type IsLeadByte = fn(u8) -> bool;

pub fn characters(mut text: &[u8], is_lead_byte: IsLeadByte) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let width = if is_lead_byte(*text.first()?) { 2 } else { 1 };
        let (character, rest) = text.split_at(width.min(text.len()));
        text = rest;
        Some(character)
    })
}

/// Each word, with its spelling in `line`. There is always a first one, which may be empty.
pub fn split(line: &[u8], is_lead_byte: IsLeadByte) -> Vec<(Word, &[u8])> {
    let mut words = Vec::new();
    let mut rest = line;
    loop {
        let (word, length) = first_word(rest, is_lead_byte);
        let (spelling, after) = rest.split_at(length);
        words.push((word, spelling));
        let blanks = after.iter().take_while(|byte| b" \t".contains(byte)).count();
        rest = after.split_at(blanks).1;
        if rest.is_empty() {
            return words;
        }
    }
}

/// Also returns the length of its spelling.
fn first_word(line: &[u8], is_lead_byte: IsLeadByte) -> (Word, usize) {
    let mut word = Word::default();
    let mut length = 0;
    // Text is quoted while this is odd.
    let mut quotes = 0usize;
    let mut backslashes = 0;
    let mut follows_quote = false;
    for character in characters(line, is_lead_byte) {
        let is_quoted = quotes % 2 == 1;
        match character {
            b" " | b"\t" if !is_quoted => break,
            b"\"" if backslashes > 0 => {
                word.text.truncate(word.text.len() - backslashes + backslashes / 2);
                if backslashes % 2 == 1 {
                    word.text.push(b'"');
                } else {
                    quotes += 1;
                }
            }
            b"\"" if follows_quote && !is_quoted => {
                word.text.push(b'"');
                quotes += 1;
            }
            b"\"" => quotes = quotes.checked_sub(1).unwrap_or(1),
            _ => {
                word.is_pattern |= matches!(character, b"*" | b"?") && !is_quoted;
                word.text.extend(character);
            }
        }
        backslashes = if character == b"\\" { backslashes + 1 } else { 0 };
        follows_quote = character == b"\"";
        length += character.len();
    }
    (word, length)
}

/// A spelling that [`split`] reads as `text`, and not as a pattern.
pub fn quoted(text: &[u8], is_lead_byte: IsLeadByte) -> Bytes {
    let mut spelling = vec![b'"'];
    let mut backslashes = 0;
    for character in characters(text, is_lead_byte) {
        if character == b"\"" {
            spelling.extend(repeat_n(b'\\', backslashes + 1));
        }
        spelling.extend(character);
        backslashes = if character == b"\\" { backslashes + 1 } else { 0 };
    }
    spelling.extend(repeat_n(b'\\', backslashes));
    spelling.push(b'"');
    spelling
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each word in brackets, and a `!` after a pattern.
    fn shown(line: &[u8], is_lead_byte: IsLeadByte) -> String {
        let show = |(word, _): (Word, _)| {
            let mark = if word.is_pattern { "!" } else { "" };
            format!("[{}]{mark}", String::from_utf8_lossy(&word.text))
        };
        split(line, is_lead_byte).into_iter().map(show).collect()
    }

    #[test]
    fn words() {
        for (line, expected) in [
            ("", "[]"),
            (" a\t b ", "[][a][b]"),
            (r#""" x"#, "[][x]"),
            (r#""a b c"""#, r#"[a b c"]"#),
            (r#"""a b c"""#, "[a][b][c]"),
            (r#""""a b c""""#, r#"["a b c"]"#),
            (r#"a\\"b c""#, r"[a\b c]"),
            (r#"\""a b""#, r#"[""a b]"#),
            (r#"a\\b\ "c d"#, r"[a\\b\][c d]"),
            (r#"* "*" "a"? '^%'"#, "[*]![*][a?]!['^%']"),
        ] {
            assert_eq!(shown(line.as_bytes(), |_| false), expected, "{line}");
        }
    }

    #[test]
    fn a_second_byte_is_no_backslash() {
        assert_eq!(shown(br#""L\" a"#, |byte| byte == b'L'), r"[L\][a]");
        assert_eq!(shown(br#""L\" a"#, |_| false), r#"[L" a]"#);
    }

    #[test]
    fn a_quoted_word_reads_back() {
        for text in ["", "a b", "*", r"C:\a b\", r#"\"""#, r"L\"] {
            let spelling = quoted(text.as_bytes(), |byte| byte == b'L');
            assert_eq!(shown(&spelling, |byte| byte == b'L'), format!("[{text}]"));
        }
    }
}
