//! A finished archive, and whether it fits a launch.
//!
//! The archive lies in a folder of its own with its *stand-ins*: for each jar that has archived classes, a jar
//! with just those. The VM knows no other jars, so the archive depends on what the user's jars hold,
//! and not on where they lie.

use std::fs::{File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use borsh::{BorshDeserialize, BorshSerialize};

use super::names::Names;
use super::{ClassPathEntry, Exclusion, FileMemo, JdkSeal, Miss, Program, RunMark, memo};
use crate::hotspot::options::ARCHIVE_NAME;
use crate::os::{ToPath, files, paths, stamp, trust};
use crate::text::Bytes;

/// The mtime of an archive and its stand-ins, since the epoch. The VM compares a stand-in's, and any
/// write changes it. This one survives the tools that clamp or reset the times in an image.
const MODIFIED: Duration = Duration::from_secs(1);

#[derive(Clone, Default, BorshSerialize, BorshDeserialize)]
pub struct Archive {
    /// The VM looks for the stand-ins where they were at the dump.
    pub folder: Bytes,
    /// The size, identity and digest of the archive's own file. The identity changes once the cache has been restored.
    pub size: u64,
    pub identity: u128,
    pub digest: u128,
    pub jdk: JdkSeal,
    /// The jars that the builder has searched for conflicts, in their order.
    pub jars: Vec<KnownJar>,
    /// How many classes were offered to the VM, the JDK's among them.
    pub classes: usize,
    pub names: Names,
    /// Why classes that the records have are left out, sorted by the hash of their names.
    pub left_out: Vec<(u64, Exclusion)>,
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct KnownJar {
    pub content: u128,
    pub file_name: Bytes,
    /// The size of its stand-in, if it has one.
    pub stand_in: Option<u64>,
}

/// An archive whose files have been checked.
pub struct Held {
    /// The files stay for as long as this is open.
    pub lock: File,
    /// The marks of the runs that have died, though the archive is whole.
    pub cleared_marks: Vec<PathBuf>,
}

#[derive(Debug, PartialEq)]
pub struct StandIn {
    /// The number of the jar among the archive's.
    pub number: usize,
    /// The position of the jar on the launch's class path.
    pub position: usize,
}

impl StandIn {
    pub fn path(folder: &Path, number: usize) -> PathBuf {
        folder.join(format!("{number}.jar"))
    }

    /// The name of an empty class that only this stand-in has.
    pub fn anchor(number: usize) -> Bytes {
        format!("jli$anchor${number}").into()
    }
}

/// Makes an archive or a stand-in last, and gives it the mtime that shows it to be unchanged.
pub fn finish_file(path: &Path) -> io::Result<Metadata> {
    files::let_all_read(path)?;
    let file = File::open(path)?;
    file.set_modified(UNIX_EPOCH + MODIFIED)?;
    file.sync_all()?;
    file.metadata()
}

impl Archive {
    /// The stand-ins, if every archived class is the one that Java would find on `class_path`. Any
    /// entry but the archive's own jars, in their order, is searched for conflicts.
    pub fn fit(&self, class_path: &[ClassPathEntry]) -> Result<Vec<StandIn>, Miss> {
        let mut next = 0;
        let mut stand_ins = Vec::new();
        let mut strangers = Vec::new();
        for (position, entry) in class_path.iter().enumerate() {
            // A jar without a stand-in may be missing, so the search passes over it.
            let is_it = |jar: &KnownJar| entry.content() == Some(jar.content);
            let mut ahead = self.jars.iter().enumerate().skip(next);
            match ahead.find(|(_, jar)| is_it(jar) || jar.stand_in.is_some()) {
                Some((number, jar)) if is_it(jar) => {
                    stand_ins.extend(jar.stand_in.map(|_| StandIn { number, position }));
                    next = number + 1;
                }
                _ => strangers.push((entry, next)),
            }
        }
        let needed_from = |first| self.jars.iter().skip(first).find(|jar| jar.stand_in.is_some());
        if let Some(missing) = needed_from(next) {
            let is_successor = |entry: &&ClassPathEntry| {
                entry.file_name() == missing.file_name && entry.content() != Some(missing.content)
            };
            return Err(match class_path.iter().find(is_successor) {
                Some(entry) => Miss::Changed(entry.path.clone()),
                None => Miss::Lacks(missing.file_name.clone()),
            });
        }
        let mut opened =
            class_path.iter().take(stand_ins.last().map_or(0, |last| last.position + 1));
        if let Some(entry) = opened.find(|entry| entry.may_warn()) {
            return Err(Miss::Conflict(entry.path.clone(), Exclusion::BehindRepeatedAttribute));
        }
        for (entry, next) in strangers {
            let is_early = needed_from(next).is_some();
            let may_conflict = match &entry.jar {
                Some(jar) => jar.content.is_some() && (is_early || jar.guard.is_some()),
                None => is_early,
            };
            if may_conflict {
                let conflicts = self.names.conflicts_in(entry, next, false);
                let mut conflicts = conflicts.map_err(|_| Miss::Unlistable(entry.path.clone()))?;
                if let Some(conflict) = conflicts.pop() {
                    return Err(Miss::Conflict(conflict.file, conflict.why));
                }
            }
        }
        Ok(stand_ins)
    }

    /// Checks the files that the VM will read.
    pub fn hold(
        &self,
        entry: &Path,
        program: &Program,
        jdk_digests: &mut FileMemo<u128>,
    ) -> Result<Held, Miss> {
        let folder = self.folder.to_path();
        let changed = |path: &Path| Miss::Changed(paths::to_bytes(path));
        let trusted =
            |path: &Path, is_of_its_kind: fn(&Metadata) -> bool| match path.symlink_metadata() {
                Ok(found) if is_of_its_kind(&found) && trust::is_protected_as(path, &found) => {
                    Ok(found)
                }
                Ok(_) => Err(Miss::Untrusted(paths::to_bytes(path))),
                Err(_) => Err(changed(path)),
            };
        let unchanged = |path: &Path, size: u64| {
            let file = trusted(path, Metadata::is_file)?;
            let is_same = file.len() == size && file.modified().ok() == Some(UNIX_EPOCH + MODIFIED);
            if is_same { Ok(file) } else { Err(changed(path)) }
        };
        if folder.parent() != Some(entry) {
            return Err(changed(&folder));
        }
        trusted(&folder, Metadata::is_dir)?;
        let lock = files::try_lock_shared(&folder).map_err(|_| changed(&folder))?;
        for (number, jar) in self.jars.iter().enumerate() {
            if let Some(size) = jar.stand_in {
                unchanged(&StandIn::path(&folder, number), size)?;
            }
        }
        let path = folder.join(ARCHIVE_NAME);
        let file = unchanged(&path, self.size)?;
        self.jdk.check(program, jdk_digests, stamp::identity(&file) != self.identity)?;
        let cleared_marks = RunMark::of_dead_runs(&folder);
        let digest = || File::open(&path).and_then(|file| memo::digest_of_file(&file)).ok();
        if !cleared_marks.is_empty() && digest() != Some(self.digest) {
            return Err(Miss::Damaged(paths::to_bytes(&path)));
        }
        Ok(Held { lock, cleared_marks })
    }
}
