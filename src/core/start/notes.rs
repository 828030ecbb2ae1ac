//! What the launches of one program leave for the next ones, beside its entries. Losing a note, as
//! when two launches write at once, only costs time.

use std::collections::BTreeMap;
use std::fs::{File, Metadata};
use std::io;
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use borsh::{BorshDeserialize, BorshSerialize};
use xxhash_rust::xxh3::Xxh3Default;

use super::entry::RETRY_AFTER;
use super::places::JarFacts;
use super::steadiness::Steadiness;
use super::store;
use crate::os::files::{self, Readers};
use crate::os::stamp;
use crate::text::collections::Set;

/// A file that changed more recently could change again within the same tick of its clock.
const COARSEST_TICK: Duration = Duration::from_secs(2);
/// Beyond so many files, those that the present launch has not met are forgotten.
const MOST_FILES: usize = 1024;

#[derive(Default, BorshSerialize, BorshDeserialize)]
pub struct Notes {
    pub jars: Memory<Option<JarFacts>>,
    /// Of the JDK's files and the entries' own.
    digests: Memory<u128>,
    pub steadiness: Steadiness,
    /// When an archive has failed a launch, by a digest of the two.
    refusals: BTreeMap<u128, u64>,
}

/// What has been learnt from reading files, by their identity.
#[derive(Default, BorshSerialize, BorshDeserialize)]
pub struct Memory<T> {
    known: BTreeMap<u128, T>,
    #[borsh(skip)]
    met: Set<u128>,
}

impl Notes {
    pub fn read(path: &Path) -> Self {
        store::read(path).unwrap_or_default()
    }

    /// Applies `change`, and writes the result if it is new.
    pub fn update(path: &Path, change: impl FnOnce(&mut Self)) {
        let mut notes = Self::read(path);
        change(&mut notes);
        notes.write(path);
    }

    pub fn write(&mut self, path: &Path) {
        self.jars.forget_surplus();
        self.digests.forget_surplus();
        if store::read_trusted(path) != Some(store::encode(self)) {
            // A read-only cache still serves; it only reads the files each time.
            let _ = store::replace(path, self, Readers::All);
        }
    }

    pub fn digest_of(&mut self, path: &Path, file: &Metadata) -> Option<u128> {
        self.digests.recall(path, file, digest_of_file).ok()
    }

    pub fn note_refusal(&mut self, launch: u128) {
        self.refusals.retain(|_, &mut second| is_recent(second));
        self.refusals.insert(launch, UNIX_EPOCH.elapsed().unwrap_or_default().as_secs());
    }

    pub fn was_refused(&self, launch: u128) -> bool {
        self.refusals.get(&launch).is_some_and(|&second| is_recent(second))
    }
}

fn is_recent(second: u64) -> bool {
    let now = UNIX_EPOCH.elapsed().unwrap_or_default();
    now.checked_sub(Duration::from_secs(second)).is_some_and(|age| age < RETRY_AFTER)
}

impl<T: Clone> Memory<T> {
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
        let is_settled = stamp::changed_at(seen).elapsed().is_ok_and(|age| age > COARSEST_TICK);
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

    fn forget_surplus(&mut self) {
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
