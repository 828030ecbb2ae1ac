//! The files that an archive was made from, and whether they are still the same.
//!
//! The VM checks only size and mtime, or nothing, and then runs stale code. Here inode and ctime
//! answer quickly; where they differ, as after a copy, the content's digest decides.

use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use xxhash_rust::xxh3::Xxh3Default;

use crate::bytes::{self, Bytes, BytesExt};
use crate::cat;

/// A file that changed more recently could change again within the same tick of its ctime.
const COARSEST_TICK: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    pub path: Bytes,
    /// Size and mtime, by which the VM itself would refuse the archive. Zero for no file.
    shape: u128,
    /// Device, inode and ctime.
    identity: u128,
    content: u128,
}

pub enum Verdict {
    Same,
    /// The content is the same, and the input now holds a new identity that is worth storing.
    Moved,
    Changed,
}

pub fn digest(content: &[u8]) -> u128 {
    xxhash_rust::xxh3::xxh3_128(content)
}

fn stamps(file: Option<&Metadata>) -> (u128, u128) {
    let of = |numbers: [u64; 4]| digest(numbers.map(u64::to_le_bytes).as_flattened());
    file.map_or((0, 0), |file| {
        // Whole seconds, since image layers keep no more; a folder's listing is its content.
        let shape = if file.is_dir() { 1 } else { of([file.size(), file.mtime() as u64, 0, 0]) };
        (shape, of([file.dev(), file.ino(), file.ctime() as u64, file.ctime_nsec() as u64]))
    })
}

fn content_of(path: &Path) -> io::Result<u128> {
    if path.is_dir() {
        let names = fs::read_dir(path)?
            .map(|entry| Ok(digest(bytes::of_path(entry?.file_name().as_ref()))));
        return names.into_iter().try_fold(0, |sum, name: io::Result<u128>| Ok(sum ^ name?));
    }
    if !path.is_file() {
        return Ok(0);
    }
    let (mut file, mut hasher, mut buffer) =
        (File::open(path)?, Xxh3Default::new(), vec![0; 128 << 10]);
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(hasher.digest128()),
            count => hasher.update(buffer.get(..count).unwrap_or_default()),
        }
    }
}

impl Input {
    pub fn examine(path: &[u8]) -> io::Result<Self> {
        let (shape, identity) = stamps(path.as_path().metadata().ok().as_ref());
        Ok(Self { path: path.into(), shape, identity, content: content_of(path.as_path())? })
    }

    pub fn check(&mut self) -> Verdict {
        let file = self.path.as_path().metadata().ok();
        let (shape, identity) = stamps(file.as_ref());
        if (shape, identity) == (self.shape, self.identity) {
            return Verdict::Same;
        }
        let changed_at = UNIX_EPOCH
            + Duration::from_secs(
                file.and_then(|file| u32::try_from(file.ctime()).ok()).unwrap_or(0).into(),
            );
        let is_settled = changed_at.elapsed().is_ok_and(|age| age > COARSEST_TICK);
        if shape != self.shape || content_of(self.path.as_path()).ok() != Some(self.content) {
            return Verdict::Changed;
        }
        if !is_settled {
            return Verdict::Same;
        }
        self.identity = identity;
        Verdict::Moved
    }
}

/// Three digests, a path and a NUL for each input, after a digest of all that.
pub fn encode(inputs: &[Input]) -> Bytes {
    let record = |input: &Input| {
        cat!(
            [input.shape, input.identity, input.content].map(u128::to_le_bytes).as_flattened(),
            input.path,
            "\0"
        )
    };
    let body: Bytes = inputs.iter().flat_map(record).collect();
    cat!(digest(&body).to_le_bytes(), body)
}

pub fn decode(mut encoded: &[u8]) -> Option<Vec<Input>> {
    let number =
        |rest: &mut &[u8]| Some(u128::from_le_bytes(rest.split_off(..16)?.try_into().ok()?));
    if number(&mut encoded)? != digest(encoded) {
        return None;
    }
    let mut inputs = Vec::new();
    while !encoded.is_empty() {
        let (shape, identity, content) =
            (number(&mut encoded)?, number(&mut encoded)?, number(&mut encoded)?);
        let path = std::ffi::CStr::from_bytes_until_nul(encoded).ok()?.to_bytes();
        encoded = encoded.get(path.len() + 1..)?;
        inputs.push(Input { path: path.into(), shape, identity, content });
    }
    Some(inputs)
}
