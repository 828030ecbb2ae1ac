//! Byte strings. Arguments, paths and manifest text need not be UTF-8, and are never decoded.

pub mod collections;
pub mod command_line;
pub mod compose;

use std::ffi::CString;

use bstr::ByteSlice;

pub type Bytes = Vec<u8>;

/// What bstr's `ByteSlice` lacks.
pub trait BytesExt {
    /// The text before the first `separator`, or all of it.
    fn before(&self, separator: &str) -> &[u8];
    fn after_prefix(&self, prefix: &str) -> Option<&[u8]>;
    fn starts_with_any(&self, prefixes: &[&str]) -> bool;
    fn is_any(&self, words: &[&str]) -> bool;
    fn ends_with_ignoring_case(&self, suffix: &str) -> bool;
    fn without_bom(&self) -> &[u8];
    /// The value of a non-empty run of decimal digits that fits `N`.
    fn decimal<N: std::str::FromStr>(&self) -> Option<N>;
    /// The text as C would see it: up to its first NUL.
    fn to_c_string(&self) -> CString;
}

impl BytesExt for [u8] {
    fn before(&self, separator: &str) -> &[u8] {
        self.split_once_str(separator).map_or(self, |(before, _)| before)
    }

    fn after_prefix(&self, prefix: &str) -> Option<&[u8]> {
        self.strip_prefix(prefix.as_bytes())
    }

    fn starts_with_any(&self, prefixes: &[&str]) -> bool {
        prefixes.iter().any(|prefix| self.starts_with(prefix.as_bytes()))
    }

    fn is_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self == word.as_bytes())
    }

    fn ends_with_ignoring_case(&self, suffix: &str) -> bool {
        let (_, tail) = self.split_at(self.len().saturating_sub(suffix.len()));
        tail.eq_ignore_ascii_case(suffix.as_bytes())
    }

    fn without_bom(&self) -> &[u8] {
        self.after_prefix("\u{feff}").unwrap_or(self)
    }

    fn decimal<N: std::str::FromStr>(&self) -> Option<N> {
        if !self.iter().all(u8::is_ascii_digit) {
            return None;
        }
        str::from_utf8(self).ok()?.parse().ok()
    }

    fn to_c_string(&self) -> CString {
        CString::new(self).or_else(|_| CString::new(self.before("\0"))).unwrap_or_default()
    }
}

/// The lines of `text`, which may end in LF, CRLF or CR; the last needs no end.
pub fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let end = text.iter().position(|byte| matches!(byte, b'\r' | b'\n'));
        let (line, rest) = text.split_at(end.unwrap_or(text.len()));
        text = rest.after_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
        Some(line)
    })
}

/// The trimmed lines of a hand-edited file that are neither blank nor `#` comments, each with
/// its number.
pub fn meaningful_lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    (1..)
        .zip(lines(text.without_bom()).map(<[u8]>::trim_ascii))
        .filter(|(_, line)| line.first().is_some_and(|&first| first != b'#'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_end_counts_once() {
        let found: Vec<_> = lines(b"a\r\nb\rc\n\nd").collect();
        assert_eq!(found, [&b"a"[..], b"b", b"c", b"", b"d"]);
    }

    #[test]
    fn meaningful_lines_keep_their_numbers() {
        let found: Vec<_> = meaningful_lines(b"\xef\xbb\xbf a \r\n\r\n  # c\r\nb").collect();
        assert_eq!(found, [(1, &b"a"[..]), (4, b"b")]);
    }

    #[test]
    fn decimals_are_digits_only() {
        assert_eq!(b"42".decimal(), Some(42u8));
        assert!([&b""[..], b"+1", b"256", b"1 "].iter().all(|text| text.decimal::<u8>().is_none()));
    }
}
