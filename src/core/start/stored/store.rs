//! The cache's own files: one serialised value each, after a digest that shows any damage.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use borsh::{BorshDeserialize, BorshSerialize};

use crate::cat;
use crate::os::files::{self, Readers};
use crate::os::trust;
use crate::text::Bytes;
use crate::text::collections::digest;

/// More than any file of ours, and than the longest record.
const MOST_BYTES: u64 = 256 << 20;

pub fn digest_of(value: &(impl BorshSerialize + ?Sized)) -> u128 {
    digest(&borsh::to_vec(value).unwrap_or_default())
}

pub fn encode(value: &impl BorshSerialize) -> Bytes {
    let content = borsh::to_vec(value).unwrap_or_default();
    cat!(digest(&content).to_le_bytes(), content)
}

pub fn decode<T: BorshDeserialize>(encoded: &[u8]) -> Option<T> {
    let (stated, content) = encoded.split_first_chunk()?;
    if u128::from_le_bytes(*stated) == digest(content) {
        borsh::from_slice(content).ok()
    } else {
        None
    }
}

pub fn read<T: BorshDeserialize>(path: &Path) -> Option<T> {
    decode(&read_trusted(path)?)
}

/// The content of a regular file that only this user or root can have written.
pub fn read_trusted(path: &Path) -> Option<Bytes> {
    let file = files::open_regular(path).ok()?;
    if trust::is_protected_as(path, &file.metadata().ok()?) { content_of(file) } else { None }
}

/// Whether nobody but this user and root can have put anything into it. A link is no such folder.
pub fn is_trusted_folder(path: &Path) -> bool {
    path.symlink_metadata()
        .is_ok_and(|found| found.is_dir() && trust::is_protected_as(path, &found))
}

pub fn content_of(file: File) -> Option<Bytes> {
    let mut content = Bytes::with_capacity(file.metadata().ok()?.len().min(MOST_BYTES) as usize);
    file.take(MOST_BYTES).read_to_end(&mut content).ok()?;
    Some(content)
}

/// A reader sees the old value or the new one.
pub fn replace(path: &Path, value: &impl BorshSerialize, readers: Readers) -> io::Result<()> {
    let content = encode(value);
    // Past its limit on the size of files, a process would be killed.
    if files::room_for_file(&path.with_file_name(""))? < content.len() as u64 {
        return Err(io::ErrorKind::StorageFull.into());
    }
    let next = path.with_extension(format!("{}.new", std::process::id()));
    let written = files::create(&next, readers).and_then(|mut file| file.write_all(&content));
    written.and_then(|()| fs::rename(&next, path)).inspect_err(|_| drop(fs::remove_file(&next)))
}

pub fn name_from_time() -> String {
    format!("{:x}", since_epoch().as_nanos())
}

pub fn since_epoch() -> Duration {
    UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// The bytes in a file, or in a folder and all below it.
pub fn size_of_tree(path: &Path) -> u64 {
    match path.symlink_metadata() {
        Ok(found) if found.is_dir() => {
            files::entries_in(path).map(|part| size_of_tree(&part.path())).sum()
        }
        found => found.map_or(0, |file| file.len()),
    }
}

/// `None` also for a time in the future.
pub fn age_of(path: &Path) -> Option<Duration> {
    path.symlink_metadata().ok()?.modified().ok()?.elapsed().ok()
}
