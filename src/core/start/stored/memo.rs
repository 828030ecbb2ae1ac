//! What has been learnt from reading a file, for as long as the file stays as it is.

use std::collections::BTreeMap;
use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

use borsh::{BorshDeserialize, BorshSerialize};
use xxhash_rust::xxh3::Xxh3Default;

use super::store;
use crate::os::{files, paths, stamp};
use crate::text::collections::digest;

/// Beyond so many files, those that have not been met for the longest are forgotten.
const MOST_FILES: usize = 8192;

#[derive(Clone, Default, BorshSerialize, BorshDeserialize)]
pub struct FileMemo<T> {
    /// By the digest of each file's path, so that a file which is replaced leaves nothing behind.
    known: BTreeMap<u128, Known<T>>,
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
struct Known<T> {
    identity: u128,
    learnt: T,
    /// When the file was last met. A finer time would have each launch write the memo.
    day: u64,
}

impl<T: Clone> FileMemo<T> {
    /// What `learn` makes of the file at `path`, which was seen as `seen`.
    pub fn recall(
        &mut self,
        path: &Path,
        seen: &Metadata,
        learn: impl FnOnce(&File) -> io::Result<T>,
    ) -> io::Result<T> {
        let identity = stamp::identity(seen);
        let key = digest(&paths::to_bytes(path));
        let day = store::since_epoch().as_secs() / (24 * 60 * 60);
        if let Some(known) = self.known.get_mut(&key).filter(|known| known.identity == identity) {
            known.day = day;
            return Ok(known.learnt.clone());
        }
        let is_settled = stamp::is_settled(seen);
        let file = files::open_without_waiting(path)?;
        let learnt = learn(&file)?;
        if stamp::inode_size_and_mtime(seen) != stamp::inode_size_and_mtime(&file.metadata()?) {
            return Err(io::ErrorKind::Interrupted.into());
        }
        if is_settled {
            self.known.insert(key, Known { identity, learnt: learnt.clone(), day });
        }
        Ok(learnt)
    }

    pub(super) fn forget_surplus(&mut self) {
        let Some(surplus @ 1..) = self.known.len().checked_sub(MOST_FILES) else { return };
        let mut by_day = Vec::from_iter(self.known.iter().map(|(&key, known)| (known.day, key)));
        by_day.sort_unstable();
        for (_, key) in by_day.iter().take(surplus) {
            self.known.remove(key);
        }
    }
}

pub fn digest_of_file(file: &File) -> io::Result<u128> {
    let mut hasher = Xxh3Default::new();
    let mut buffer = vec![0; 128 << 10];
    let mut offset = 0;
    loop {
        let count = files::read_at(file, &mut buffer, offset)?;
        if count == 0 {
            return Ok(hasher.digest128());
        }
        hasher.update(buffer.get(..count).unwrap_or_default());
        offset += count as u64;
    }
}
