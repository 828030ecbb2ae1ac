//! The cache's own files: one serialised value each, after a digest that shows any damage.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::Duration;

use borsh::{BorshDeserialize, BorshSerialize};

use crate::cat;
use crate::installation::identity;
use crate::os::files::{self, Readers};
use crate::os::trust;
use crate::text::Bytes;
use crate::text::collections::digest;

/// More than any file of ours, and than the longest record.
const MOST_BYTES: u64 = 256 << 20;

/// Another version of this library gets other digests, and so neither finds nor reads our files.
pub fn digest_of(value: &(impl BorshSerialize + ?Sized)) -> u128 {
    digest(&borsh::to_vec(&(identity::VERSION, value)).unwrap_or_default())
}

pub fn encode(value: &impl BorshSerialize) -> Bytes {
    let content = borsh::to_vec(value).unwrap_or_default();
    cat!(digest_of(&content).to_le_bytes(), content)
}

pub fn decode<T: BorshDeserialize>(encoded: &[u8]) -> Option<T> {
    let (stated, content) = encoded.split_first_chunk()?;
    (u128::from_le_bytes(*stated) == digest_of(content)).then(|| borsh::from_slice(content).ok())?
}

pub fn read<T: BorshDeserialize>(path: &Path) -> Option<T> {
    decode(&read_trusted(path)?)
}

/// The content of a regular file that only this user or root can have written.
pub fn read_trusted(path: &Path) -> Option<Bytes> {
    let file = files::open_regular(path).ok()?;
    trust::is_protected_as(path, &file.metadata().ok()?).then(|| content_of(file))?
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
    if files::room_for_file(&path.with_file_name("")) < content.len() as u64 {
        return Err(io::ErrorKind::StorageFull.into());
    }
    let next = path.with_extension(format!("{}.new", std::process::id()));
    let written = files::create(&next, readers).and_then(|mut file| file.write_all(&content));
    written.and_then(|()| fs::rename(&next, path)).inspect_err(|_| drop(fs::remove_file(&next)))
}

/// `None` also for a time in the future.
pub fn age_of(path: &Path) -> Option<Duration> {
    path.symlink_metadata().ok()?.modified().ok()?.elapsed().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_was_written_is_read_and_any_damage_is_seen() {
        let texts = vec![Bytes::new(), b"a\0\xff".to_vec()];
        let encoded = encode(&texts);
        assert_eq!(decode(&encoded), Some(texts));
        for index in 0..encoded.len() {
            let mut damaged = encoded.clone();
            damaged[index] ^= 1;
            assert_eq!([&damaged, &encoded[..index]].map(decode::<Vec<Bytes>>), [None, None]);
        }
    }
}
