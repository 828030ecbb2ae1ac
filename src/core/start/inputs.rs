//! The files that an archive was made from, and whether they are still the same.
//!
//! The VM checks only size and mtime, or nothing, and then runs stale code. Here a file's identity
//! answers quickly; where that differs, as after a copy, the content's digest decides.

use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use xxhash_rust::xxh3::Xxh3Default;

use super::codec::{Decoder, Encoder, digest};
use crate::os::{files, paths, stamp};

/// A file that changed more recently could change again within the same tick of its clock.
const COARSEST_TICK: Duration = Duration::from_secs(2);

/// What matters about a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Watch {
    /// What is there, if anything.
    Content,
    /// That, and where its links lead: Java derives other paths, or a class's source, from it.
    Location,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    pub path: PathBuf,
    watch: Watch,
    seen: Sighting,
    content: u128,
}

/// All that can be learnt about an input without reading it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sighting {
    /// A difference here means a change, whatever the content is. The VM itself would refuse the
    /// archive for another size or mtime.
    shape: u128,
    /// Covers the symbolic link too, if the path names one.
    identity: u128,
    /// The identity is old enough to be relied on from now on.
    is_settled: bool,
}

pub enum Verdict {
    Same,
    /// The content is the same, and the input now holds a new identity that is worth storing.
    Moved,
    Changed,
}

impl Input {
    pub fn examine(path: PathBuf, watch: Watch) -> io::Result<Self> {
        let mut seen = Looker::default().look_at(&path, watch);
        seen.is_settled = true;
        Ok(Self { content: content_of(&path)?, path, watch, seen })
    }

    pub fn look(&self, looker: &mut Looker) -> Sighting {
        looker.look_at(&self.path, self.watch)
    }

    pub fn check(&mut self, now: &Sighting) -> Verdict {
        if now.is_same_as(&self.seen) {
            return Verdict::Same;
        }
        if now.shape != self.seen.shape || content_of(&self.path).ok() != Some(self.content) {
            return Verdict::Changed;
        }
        if !now.is_settled {
            return Verdict::Same;
        }
        self.seen = now.clone();
        Verdict::Moved
    }

    /// Ignores the identity, which a mere new hard link changes.
    pub fn has_content_of(&self, other: &Self) -> bool {
        (self.seen.shape, self.content) == (other.seen.shape, other.content)
    }

    pub fn encode(&self, out: &mut Encoder) {
        out.path(&self.path);
        out.number(self.watch as u32);
        for digest in [self.seen.shape, self.seen.identity, self.content] {
            out.digest(digest);
        }
    }

    pub fn decode(from: &mut Decoder) -> Option<Self> {
        let path = from.path()?;
        let watch = *[Watch::Content, Watch::Location].get(from.number()? as usize)?;
        let seen = Sighting { shape: from.digest()?, identity: from.digest()?, is_settled: true };
        Some(Self { path, watch, seen, content: from.digest()? })
    }
}

impl Sighting {
    pub fn is_same_as(&self, other: &Self) -> bool {
        (self.shape, self.identity) == (other.shape, other.identity)
    }
}

/// Looks at a series of inputs. Neighbours mostly share their folder, whose links it follows once.
#[derive(Default)]
pub struct Looker {
    folder: PathBuf,
    real_folder: Option<PathBuf>,
}

impl Looker {
    fn look_at(&mut self, path: &Path, watch: Watch) -> Sighting {
        let Ok(named) = path.symlink_metadata() else { return Sighting::default() };
        let is_link = named.is_symlink();
        let followed = if is_link { path.metadata() } else { Ok(named.clone()) };
        let Ok(file) = followed else { return Sighting::default() };
        if !stamp::is_readable_by_all(&file) && !files::may_read(path) {
            // To Java it is as good as absent, though another user may have archived it.
            return Sighting::default();
        }
        let location = match watch {
            Watch::Content => None,
            _ if is_link => path.canonicalize().ok(),
            _ => self.real_folder_of(path),
        };
        let location = digest(&paths::to_bytes(location.unwrap_or_default()));
        if file.is_dir() {
            return Sighting { shape: location, identity: 0, is_settled: true };
        }
        let shape = location ^ digest_of_numbers(&[file.len(), stamp::modified_second(&file)]);
        let identities = [stamp::identity(&named), stamp::identity(&file)];
        let identity = digest_of_numbers(identities.as_flattened());
        Sighting { shape, identity, is_settled: is_settled(&named) && is_settled(&file) }
    }

    fn real_folder_of(&mut self, path: &Path) -> Option<PathBuf> {
        let folder = path.parent()?;
        if folder.as_os_str() != self.folder.as_os_str() {
            self.folder = folder.into();
            self.real_folder = folder.canonicalize().ok();
        }
        self.real_folder.clone()
    }
}

fn is_settled(file: &Metadata) -> bool {
    stamp::changed_at(file).elapsed().is_ok_and(|age| age > COARSEST_TICK)
}

fn digest_of_numbers(numbers: &[u64]) -> u128 {
    digest(&numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>())
}

fn content_of(path: &Path) -> io::Result<u128> {
    if !path.is_file() || !files::may_read(path) {
        return Ok(0);
    }
    let mut file = File::open(path)?;
    let (mut hasher, mut buffer) = (Xxh3Default::new(), vec![0; 128 << 10]);
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(hasher.digest128()),
            count => hasher.update(buffer.get(..count).unwrap_or_default()),
        }
    }
}
