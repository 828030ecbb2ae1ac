//! Byte strings. Arguments, paths and manifest text need not be UTF-8, and are never decoded.

pub mod compose;

use std::ffi::{CString, OsStr};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

pub type Bytes = Vec<u8>;

pub trait BytesExt {
    fn position_of(&self, needle: &str) -> Option<usize>;
    /// The text before and after the first `separator`.
    fn cut(&self, separator: &str) -> Option<(&[u8], &[u8])>;
    /// The text before and after the last `separator`.
    fn cut_last(&self, separator: &str) -> Option<(&[u8], &[u8])>;
    /// The text before the first `separator`, or all of it.
    fn before(&self, separator: &str) -> &[u8];
    fn after_prefix(&self, prefix: &str) -> Option<&[u8]>;
    fn starts_with_any(&self, prefixes: &[&str]) -> bool;
    fn is_any(&self, words: &[&str]) -> bool;
    fn ends_with_ignoring_case(&self, suffix: &str) -> bool;
    fn split_on(&self, separator: u8) -> impl DoubleEndedIterator<Item = &[u8]>;
    fn replacing(&self, from: u8, to: u8) -> Bytes;
    fn without_bom(&self) -> &[u8];
    /// The value of a non-empty run of decimal digits that fits `N`.
    fn decimal<N: std::str::FromStr>(&self) -> Option<N>;
    fn as_path(&self) -> &Path;
    /// The text as C would see it: up to its first NUL.
    fn to_c_string(&self) -> CString;
}

impl BytesExt for [u8] {
    fn position_of(&self, needle: &str) -> Option<usize> {
        let (first, needle) = (needle.as_bytes().first()?, needle.as_bytes());
        self.windows(needle.len()).position(|run| run.first() == Some(first) && run == needle)
    }

    fn cut(&self, separator: &str) -> Option<(&[u8], &[u8])> {
        let (before, rest) = self.split_at_checked(self.position_of(separator)?)?;
        Some((before, rest.get(separator.len()..)?))
    }

    fn cut_last(&self, separator: &str) -> Option<(&[u8], &[u8])> {
        let at = self.windows(separator.len()).rposition(|run| run == separator.as_bytes())?;
        Some((self.get(..at)?, self.get(at + separator.len()..)?))
    }

    fn before(&self, separator: &str) -> &[u8] {
        self.cut(separator).map_or(self, |(before, _)| before)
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
        let tail = self.len().checked_sub(suffix.len()).and_then(|start| self.get(start..));
        tail.is_some_and(|tail| tail.eq_ignore_ascii_case(suffix.as_bytes()))
    }

    fn split_on(&self, separator: u8) -> impl DoubleEndedIterator<Item = &[u8]> {
        self.split(move |&byte| byte == separator)
    }

    fn replacing(&self, from: u8, to: u8) -> Bytes {
        self.iter().map(|&byte| if byte == from { to } else { byte }).collect()
    }

    fn without_bom(&self) -> &[u8] {
        self.after_prefix("\u{feff}").unwrap_or(self)
    }

    fn decimal<N: std::str::FromStr>(&self) -> Option<N> {
        let digits = self.iter().all(u8::is_ascii_digit).then_some(self)?;
        str::from_utf8(digits).ok()?.parse().ok()
    }

    fn as_path(&self) -> &Path {
        Path::new(OsStr::from_bytes(self))
    }

    fn to_c_string(&self) -> CString {
        CString::new(self).or_else(|_| CString::new(self.before("\0"))).unwrap_or_default()
    }
}

pub fn of_path(path: &Path) -> &[u8] {
    path.as_os_str().as_bytes()
}

/// `parts` joined as text. Unlike [`Path::join`], an empty or absolute part is not special.
pub fn path_from(parts: &[&[u8]]) -> PathBuf {
    parts.join(&b'/').as_path().to_owned()
}

/// The path that a `file:` or relative URL names.
pub fn path_of_url(url: &[u8]) -> Bytes {
    let path = url.after_prefix("file://").or(url.after_prefix("file:")).unwrap_or(url);
    percent_encoding::percent_decode(path).collect()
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
