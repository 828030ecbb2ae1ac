//! Paths and lists of them as native strings, which here are bytes in no particular encoding.

use std::ffi::{CString, OsStr};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use crate::text::{Bytes, BytesExt};

pub const SEPARATOR: &str = "/";
/// Stands between the entries of a class path.
pub const LIST_SEPARATOR: &str = ":";

pub fn from_bytes(text: &[u8]) -> PathBuf {
    OsStr::from_bytes(text).into()
}

pub fn to_bytes(path: impl AsRef<OsStr>) -> Bytes {
    path.as_ref().as_bytes().to_vec()
}

pub(super) fn to_c_string(path: &Path) -> CString {
    path.as_os_str().as_bytes().to_c_string()
}

/// `parts` joined as text. Unlike [`Path::join`], an empty or absolute part is not special.
pub fn from_parts(parts: &[&[u8]]) -> PathBuf {
    from_bytes(&parts.join(SEPARATOR.as_bytes()))
}

/// The path that a `file:` or relative URL names.
pub fn from_url(url: &[u8]) -> Bytes {
    let path = url.after_prefix("file://").or(url.after_prefix("file:")).unwrap_or(url);
    percent_encoding::percent_decode(path).collect()
}

/// An absolute path without links.
pub fn real(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

/// `path` with the separator of jars and class names. Its length stays the same.
pub fn with_slashes(path: &[u8]) -> Bytes {
    path.into()
}

pub fn has_separator(text: &[u8]) -> bool {
    text.contains(&b'/')
}

pub fn ends_with_separator(text: &[u8]) -> bool {
    text.ends_with(b"/")
}

pub fn without_final_separator(text: &[u8]) -> &[u8] {
    text.strip_suffix(b"/").unwrap_or(text)
}

/// The folder of `path` with its final separator, or nothing.
pub fn folder_of(path: &[u8]) -> &[u8] {
    let end = path.rfind_byte(b'/').map_or(0, |separator| separator + 1);
    path.get(..end).unwrap_or_default()
}

/// An empty list has one empty entry, as it has for Java.
pub fn split_list(list: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    list.split(|&byte| byte == b':')
}

pub fn join_list(entries: &[Bytes]) -> Bytes {
    entries.join(LIST_SEPARATOR.as_bytes())
}
