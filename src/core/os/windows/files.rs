//! Listing folders and reading files. Rust's own functions reach paths of any length.

use std::fs::{self, DirEntry, File};
use std::io::{self, ErrorKind};
use std::os::windows::fs::FileExt;
use std::path::Path;

use super::paths;
use crate::text::{Bytes, BytesExt};

/// As much of `folder` as can be read, in directory order.
pub fn entries_in(folder: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().map_while(Result::ok)
}

pub fn names_in(folder: &Path) -> impl Iterator<Item = Bytes> + use<> {
    entries_in(folder).map(|entry| paths::to_bytes(entry.file_name()))
}

/// Reads from `offset`, wherever the file's own position is.
pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    file.seek_read(buffer, offset)
}

/// What C reads of a file's content in text mode, where Ctrl-Z ends it. Our readers know CR LF.
pub fn text_in(content: &[u8]) -> &[u8] {
    content.before("\x1a")
}

/// Whether the error says that nothing has that name, or could have it.
pub fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::InvalidFilename)
}
