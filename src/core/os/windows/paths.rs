//! Paths and lists of them as native strings, which here are in the ANSI code page.
//!
//! Both slashes separate folders, but the second byte of a character may look like a backslash.

use std::ffi::{OsStr, OsString};
use std::io;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use super::locale::{self, Substitute};
use crate::text::command_line::characters;
use crate::text::{Bytes, BytesExt};

pub const SEPARATOR: &str = "\\";
/// Stands between the entries of a class path.
pub const LIST_SEPARATOR: &str = ";";

pub fn from_bytes(text: &[u8]) -> PathBuf {
    OsString::from_wide(&locale::decode(text)).into()
}

pub fn to_bytes(path: impl AsRef<OsStr>) -> Bytes {
    locale::encode(&Vec::from_iter(path.as_ref().encode_wide()), Substitute::LookAlike)
}

/// `parts` joined as text. Unlike [`Path::join`], an empty or absolute part is not special.
pub fn from_parts(parts: &[&[u8]]) -> PathBuf {
    from_bytes(&parts.join(SEPARATOR.as_bytes()))
}

/// The path that a `file:` or relative URL names.
pub fn from_url(url: &[u8]) -> Bytes {
    let path = url.after_prefix("file:").unwrap_or(url);
    let path = match path {
        [b'/', b'/', b'/', _, b':', ..] => path.split_at(3).1,
        [b'/', _, b':', ..] => path.split_at(1).1,
        _ => path,
    };
    locale::from_utf8(&percent_encoding::percent_decode(path).decode_utf8_lossy())
}

/// An absolute path without links, spelled as people write it where that is possible.
pub fn real(path: &Path) -> io::Result<PathBuf> {
    dunce::canonicalize(path)
}

/// `path` with the separator of jars and class names. Its length stays the same.
pub fn with_slashes(path: &[u8]) -> Bytes {
    let each = characters(path, locale::is_lead_byte);
    each.flat_map(|character| if character == b"\\" { b"/" } else { character }).copied().collect()
}

pub fn has_separator(text: &[u8]) -> bool {
    with_slashes(text).contains(&b'/')
}

pub fn ends_with_separator(text: &[u8]) -> bool {
    with_slashes(text).ends_with(b"/")
}

pub fn without_final_separator(text: &[u8]) -> &[u8] {
    text.split_at(text.len() - usize::from(ends_with_separator(text))).0
}

/// The folder of `path` with its final separator, or nothing.
pub fn folder_of(path: &[u8]) -> &[u8] {
    let last = with_slashes(path).iter().rposition(|&byte| byte == b'/');
    path.split_at(last.map_or(0, |separator| separator + 1)).0
}

/// An empty list has one empty entry, as it has for Java.
pub fn split_list(list: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    list.split(|&byte| byte == b';')
}

pub fn join_list(entries: &[Bytes]) -> Bytes {
    entries.join(LIST_SEPARATOR.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_slashes_separate() {
        assert_eq!(
            [folder_of(br"a/b\c"), folder_of(br"a\b/c"), folder_of(b"c")],
            [&br"a/b\"[..], br"a\b/", b""]
        );
        assert_eq!(
            [br"a\", b"a/", b"ab"].map(|path| without_final_separator(path).len()),
            [1, 1, 2]
        );
    }

    #[test]
    fn a_url_may_name_a_drive_or_a_server() {
        for (url, path) in [
            ("file:/C:/a%20b", "C:/a b"),
            ("file:///C:/a", "C:/a"),
            ("file://host/a", "//host/a"),
            ("a/b", "a/b"),
        ] {
            assert_eq!(from_url(url.as_bytes()), path.as_bytes());
        }
    }
}
