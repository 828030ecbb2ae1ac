//! What has been learnt from reading a file, for as long as the file stays as it is.

use std::collections::BTreeMap;
use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

use borsh::{BorshDeserialize, BorshSerialize};
use xxhash_rust::xxh3::Xxh3Default;

use crate::os::{files, stamp};
use crate::text::collections::Set;

/// Beyond so many files, those that the present launch has not met are forgotten.
const MOST_FILES: usize = 1024;

#[derive(Default, BorshSerialize, BorshDeserialize)]
pub struct FileMemo<T> {
    /// By the files' identities.
    known: BTreeMap<u128, T>,
    #[borsh(skip)]
    met: Set<u128>,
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
        self.met.insert(identity);
        if let Some(known) = self.known.get(&identity) {
            return Ok(known.clone());
        }
        let is_settled = stamp::is_settled(seen);
        let file = files::open_without_waiting(path)?;
        let learnt = learn(&file)?;
        if stamp::inode_size_and_mtime(seen) != stamp::inode_size_and_mtime(&file.metadata()?) {
            return Err(io::ErrorKind::Interrupted.into());
        }
        if is_settled {
            self.known.insert(identity, learnt.clone());
        }
        Ok(learnt)
    }

    pub(super) fn forget_surplus(&mut self) {
        if self.known.len() > MOST_FILES && !self.met.is_empty() {
            self.known.retain(|identity, _| self.met.contains(identity));
        }
    }
}

pub fn digest_of_file(file: &File) -> io::Result<u128> {
    let (mut hasher, mut buffer, mut offset) = (Xxh3Default::new(), vec![0; 128 << 10], 0);
    loop {
        let count = files::read_at(file, &mut buffer, offset)?;
        if count == 0 {
            return Ok(hasher.digest128());
        }
        hasher.update(buffer.get(..count).unwrap_or_default());
        offset += count as u64;
    }
}
