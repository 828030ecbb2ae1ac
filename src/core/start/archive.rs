//! A finished archive, and whether it fits a launch.
//!
//! It lies in a folder of its own with its *stand-ins*: for each jar that has archived classes, a jar
//! with just those. The VM knows no other jars, so the archive depends on what the user's jars hold,
//! and not on where they lie.

use std::fs::{File, Metadata};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use borsh::{BorshDeserialize, BorshSerialize};

use super::names::Names;
use super::notes::Notes;
use super::places::Place;
use super::reasons::{Exclusion, Miss};
use super::recipe::Family;
use crate::hotspot::options::ARCHIVE_NAME;
use crate::os::{ToPath, files, paths, trust};
use crate::text::Bytes;

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Archive {
    /// The VM looks for the stand-ins where they were at the dump.
    pub folder: Bytes,
    /// Digests of the archive's file, and of the JDK's.
    pub content: u128,
    pub jdk: Vec<u128>,
    /// The jars that the builder has searched for conflicts, in their order.
    pub jars: Vec<KnownJar>,
    pub names: Names,
    /// Why classes that the records have are left out, sorted by the hash of their names.
    pub left_out: Vec<(u64, Exclusion)>,
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct KnownJar {
    pub content: u128,
    pub file_name: Bytes,
    /// The digest of its stand-in, if it has one.
    pub stand_in: Option<u128>,
}

pub struct StandIn {
    /// That of the jar among the archive's.
    pub number: usize,
    /// The index of the jar among the launch's places.
    pub place: usize,
}

impl StandIn {
    pub fn path(folder: &Path, number: usize) -> PathBuf {
        folder.join(format!("{number}.jar"))
    }

    /// The name of an empty class that only this stand-in has.
    pub fn anchor(number: usize) -> Bytes {
        format!("jli$anchor${number}").into()
    }

    /// The VM compares the mtime. This one survives the tools that clamp or reset it in an image.
    pub fn modified() -> SystemTime {
        UNIX_EPOCH + Duration::from_secs(1)
    }
}

impl Archive {
    /// The stand-ins, if every archived class is the one that Java would find in `places`. Any place
    /// but the archive's own jars, in their order, is searched for conflicts.
    pub fn fit(&self, places: &[Place]) -> Result<Vec<StandIn>, Miss> {
        let (mut next, mut stand_ins, mut others) = (0, Vec::new(), Vec::new());
        let needed_from = |first| self.jars.iter().skip(first).find(|jar| jar.stand_in.is_some());
        for (index, place) in places.iter().enumerate() {
            let mut ahead = self.jars.iter().enumerate().skip(next);
            let is_it = |jar: &KnownJar| place.content() == Some(jar.content);
            match ahead.find(|(_, jar)| is_it(jar) || jar.stand_in.is_some()) {
                Some((number, jar)) if is_it(jar) => {
                    stand_ins.extend(jar.stand_in.map(|_| StandIn { number, place: index }));
                    next = number + 1;
                }
                _ => others.push((place, next)),
            }
        }
        if let Some(missing) = needed_from(next) {
            let is_successor = |place: &&Place| {
                place.file_name() == missing.file_name && place.content() != Some(missing.content)
            };
            return Err(match places.iter().find(is_successor) {
                Some(place) => Miss::Changed(place.path.clone()),
                None => Miss::Lacks(missing.file_name.clone()),
            });
        }
        for (place, next) in others {
            let is_early = needed_from(next).is_some();
            if !place
                .jar
                .as_ref()
                .map_or(is_early, |jar| jar.has_classes && (is_early || jar.guard.is_some()))
            {
                continue;
            }
            let conflicts = self.names.conflicts_in(place, next, false);
            if let Some(conflict) =
                conflicts.map_err(|_| Miss::Unlistable(place.path.clone()))?.pop()
            {
                return Err(Miss::Conflict(conflict.file, conflict.why));
            }
        }
        Ok(stand_ins)
    }

    /// Checks the files that the VM will read. They stay for as long as the result is open.
    pub fn hold(&self, entry: &Path, family: &Family, notes: &mut Notes) -> Result<File, Miss> {
        let folder = self.folder.to_path();
        let changed = |path: &Path| Miss::Changed(paths::to_bytes(path));
        if folder.parent() != Some(entry) {
            return Err(changed(&folder));
        }
        let trusted = |path: &Path, is_of_its_kind: fn(&Metadata) -> bool| {
            let found = path.symlink_metadata().map_err(|_| changed(path))?;
            let is_trusted = is_of_its_kind(&found) && trust::is_protected_as(path, &found);
            is_trusted.then_some(found).ok_or_else(|| Miss::Untrusted(paths::to_bytes(path)))
        };
        trusted(&folder, Metadata::is_dir)?;
        let lock = files::try_lock_shared(&folder).map_err(|_| changed(&folder))?;
        for (path, &content) in family.jdk_files().iter().zip(&self.jdk) {
            if path.metadata().ok().and_then(|file| notes.digest_of(path, &file)) != Some(content) {
                return Err(changed(path));
            }
        }
        let jars = self.jars.iter().enumerate();
        let stand_ins =
            jars.filter_map(|(number, jar)| Some((StandIn::path(&folder, number), jar.stand_in?)));
        for (path, content) in stand_ins.chain([(folder.join(ARCHIVE_NAME), self.content)]) {
            let file = trusted(&path, Metadata::is_file)?;
            let is_dated =
                path.ends_with(ARCHIVE_NAME) || file.modified().ok() == Some(StandIn::modified());
            if !is_dated || notes.digest_of(&path, &file) != Some(content) {
                return Err(changed(&path));
            }
        }
        Ok(lock)
    }
}
