//! The names of an archive's classes, and what in another entry of the class path conflicts with them.
//!
//! The VM hands out an archived class without asking the loader's path. So the builder searches all
//! entries for conflicts, and each launch those that the builder has not seen or that can change.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};

use borsh::{BorshDeserialize, BorshSerialize};
use bstr::ByteSlice;

use super::{ClassPathEntry, Exclusion};
use crate::cat;
use crate::formats::jar::ZipFile;
use crate::os::{ToPath, files, paths, stamp};
use crate::text::collections::digest;
use crate::text::{Bytes, BytesExt};

/// Sorted hashes, each with the last jar that it occurs in. A class `a/b/C` gives those of its file
/// `a/b/C.class`, of the folders `a/` and `a/b/`, and of its package `a/b/*`.
#[derive(Clone, Default, BorshSerialize, BorshDeserialize)]
pub struct Names(Vec<(u64, u32)>);

pub struct Conflict {
    /// The hash of the class or package.
    pub hash: u64,
    pub file: Bytes,
    pub why: Exclusion,
}

/// A file system may ignore case. A collision only makes a conflict where there is none.
fn hash(name: &[u8]) -> u64 {
    digest(&name.to_ascii_lowercase()) as u64
}

pub fn hash_of_class(class: &[u8]) -> u64 {
    hash(&cat!(class, ".class"))
}

pub fn hash_of_package(class: &[u8]) -> u64 {
    hash(&cat!(paths::folder_of(class), "*"))
}

impl Names {
    /// Takes each class with the number of its jar.
    pub fn of<'a>(classes: impl Iterator<Item = (&'a [u8], usize)>) -> Self {
        let mut names = BTreeMap::new();
        for (class, jar) in classes {
            let folders = class.find_iter("/").filter_map(|end| class.get(..=end)).map(hash);
            for hash in folders.chain([hash_of_class(class), hash_of_package(class)]) {
                let last: &mut u32 = names.entry(hash).or_default();
                *last = (*last).max(u32::try_from(jar).unwrap_or(u32::MAX));
            }
        }
        Self(names.into_iter().collect())
    }

    pub fn has_class(&self, class: &[u8]) -> bool {
        self.jar_of(hash_of_class(class)).is_some()
    }

    /// `next` is the number of the first jar that does not stand before `entry`. It may be `entry`.
    pub fn conflicts_in(
        &self,
        entry: &ClassPathEntry,
        next: usize,
        is_next: bool,
    ) -> io::Result<Vec<Conflict>> {
        let Some(jar) = &entry.jar else { return self.conflicts_in_folder(&entry.path, next) };
        let mut conflicts = Vec::new();
        let mut note = |hash, first: usize, why| {
            if self.jar_of(hash).is_some_and(|jar| jar >= first) {
                conflicts.push(Conflict { hash, file: entry.path.clone(), why });
            }
        };
        let file = files::open_without_waiting(&entry.path.to_path())?;
        if stamp::identity(&file.metadata()?) != entry.identity {
            return Err(ErrorKind::NotFound.into());
        }
        let listed = ZipFile::new(file).and_then(|archive| {
            archive.for_each(|record| {
                let name = record.name_for_java();
                if !name.ends_with(b".class") {
                    return;
                }
                let variant = name.after_prefix("META-INF/versions/");
                let variant =
                    variant.and_then(|rest| rest.split_once_str("/")).map(|(_, file)| file);
                match variant {
                    Some(file) => note(hash(file), next, Exclusion::Versioned),
                    None if is_next && name == record.name => {
                        note(hash(name), next + 1, Exclusion::Hidden)
                    }
                    None => note(hash(name), next, Exclusion::Hidden),
                }
                if let Some(guard) = jar.guard {
                    note(hash_of_package(variant.unwrap_or(name)), 0, guard);
                }
            })
        });
        listed.map(|()| conflicts).map_err(|_| ErrorKind::InvalidData.into())
    }

    /// Lists only the folders of those packages from which a later jar has an archived class.
    fn conflicts_in_folder(&self, root: &[u8], next: usize) -> io::Result<Vec<Conflict>> {
        let is_later = |name: &[u8]| self.jar_of(hash(name)).is_some_and(|jar| jar >= next);
        let mut waiting = vec![Bytes::new()];
        let mut conflicts = Vec::new();
        while let Some(package) = waiting.pop() {
            let listing = match fs::read_dir(cat!(root, "/", package).to_path()) {
                Err(error)
                    if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
                {
                    continue;
                }
                listing => listing?,
            };
            for file in listing {
                let name = cat!(package, paths::to_bytes(file?.file_name()));
                if name.ends_with_ignoring_case(".class") && is_later(&name) {
                    let file = cat!(root, "/", name);
                    conflicts.push(Conflict { hash: hash(&name), file, why: Exclusion::Hidden });
                }
                waiting.extend(Some(cat!(name, "/")).filter(|inner| is_later(inner)));
            }
        }
        Ok(conflicts)
    }

    fn jar_of(&self, hash: u64) -> Option<usize> {
        let index = self.0.binary_search_by_key(&hash, |&(hash, _)| hash).ok()?;
        self.0.get(index).map(|&(_, jar)| jar as usize)
    }
}
