//! Adding records to an entry.

use std::path::Path;
use std::time::UNIX_EPOCH;

use super::dump::Dump;
use super::jars::Jars;
use super::loaded::LoadedClasses;
use super::selection::Selection;
use super::stand_in;
use crate::hotspot::SIGNS_OF_AGENTS;
use crate::os::files::{self, Readers};
use crate::os::{ToPath, paths, resources, stamp};
use crate::start::running::starter::SPARE_THREADS;
use crate::start::stored::{
    Archive, BuildFailure, Cache, Entry, Index, JdkSeal, Miss, Notes, Record, Run, store,
};
use crate::text::BytesExt;

/// In the background, a further record is worth a build if it adds one class in so many.
const WORTHWHILE_SHARE: usize = 50;
/// Generous estimates.
const ARCHIVE_BYTES_PER_CLASS: u64 = 12 << 10;
const MEMORY_PER_CLASS: u64 = 24 << 10;
const MEMORY_FOR_VM: u64 = 96 << 20;
/// The classes of all records that an archive was built from. It lies beside that archive.
const LOADED: &str = "loaded";

pub struct Builder<'a> {
    pub cache: &'a Cache,
    /// Our own file, which the JDK may not have.
    pub library: &'a Path,
    /// Nobody has asked for it, so it must not get into the way of anything.
    pub is_in_background: bool,
    pub is_called_off: fn() -> bool,
}

impl Builder<'_> {
    /// Adds records of one program with one list of jars to its entry. `run` is that of one of them.
    /// The caller holds the cache's lock.
    pub fn build(&self, run: Run, records: &[Record]) -> Result<(), BuildFailure> {
        let jars = Jars::open(&run.class_path, &run.wanted_jars);
        let entry = self.cache.entry(&run.program.key_for(&jars.contents()));
        if !entry.is_trusted() {
            entry.sweep();
        }
        let mut index = match entry.index() {
            Some(Index { failure: Some(BuildFailure::LoadsAgent), .. }) => {
                return Err(BuildFailure::LoadsAgent);
            }
            Some(earlier) => Index { run, ..earlier },
            None => Index { run, archive: None, failure: None, unavoidable: Vec::new() },
        };
        let outcome = self.improve(&mut index, &entry, &jars, records);
        index.failure = outcome.clone().err();
        let stored = if (self.is_called_off)() { Ok(()) } else { entry.replace_index(&index) };
        self.cache.trim();
        outcome.and(stored.map_err(BuildFailure::from))
    }

    fn improve(
        &self,
        index: &mut Index,
        entry: &Entry,
        jars: &Jars,
        records: &[Record],
    ) -> Result<(), BuildFailure> {
        let program = &index.run.program;
        let mut notes = Notes::read(&self.cache.notes_of(program));
        let jdk = JdkSeal::of(program, &mut notes.jdk_digests)?;
        notes.write(&self.cache.notes_of(program));
        let earlier = index.archive.as_ref().filter(|archive| archive.jdk == jdk);
        let known = earlier.and_then(|archive| store::read(&archive.folder.to_path().join(LOADED)));
        let mut loaded: LoadedClasses = known.unwrap_or_default();
        let (known, altered) = (loaded.classes.len(), loaded.altered.len());
        let unarchived = loaded.add(records, jars, &program.root.to_path())?;
        if loaded.classes.iter().any(|(name, _)| name.is_any(&SIGNS_OF_AGENTS)) {
            index.archive = None;
            return Err(BuildFailure::LoadsAgent);
        }
        let enough = if self.is_in_background { known + known / WORTHWHILE_SHARE } else { known };
        let is_good_enough = earlier.is_some_and(|archive| {
            loaded.classes.len() <= enough
                && loaded.altered.len() == altered
                && !matches!(archive.fit(&index.run.class_path), Err(Miss::Conflict(..)))
                && archive.hold(&entry.folder, program, &mut notes.jdk_digests).is_ok()
        });
        if !is_good_enough {
            self.check_resources(loaded.classes.len() as u64)?;
            index.archive = Some(self.make_archive(&index.run, entry, jars, &loaded, jdk)?);
        } else if self.is_in_background {
            index.unavoidable.push(unarchived);
        }
        Ok(())
    }

    fn check_resources(&self, classes: u64) -> Result<(), BuildFailure> {
        if !self.cache.has_room(classes * ARCHIVE_BYTES_PER_CLASS) {
            Err(BuildFailure::NoRoom)
        } else if !self.is_in_background {
            Ok(())
        } else if !resources::has_spare_threads(SPARE_THREADS) {
            Err(BuildFailure::NoThreads)
        } else if resources::spare_memory() < MEMORY_FOR_VM + classes * MEMORY_PER_CLASS {
            Err(BuildFailure::NoMemory)
        } else {
            Ok(())
        }
    }

    fn make_archive(
        &self,
        run: &Run,
        entry: &Entry,
        jars: &Jars,
        loaded: &LoadedClasses,
        jdk: JdkSeal,
    ) -> Result<Archive, BuildFailure> {
        let folder =
            entry.folder.join(format!("{:x}", UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos()));
        files::create_private(&folder)?;
        let selection = Selection::new(loaded, jars, run);
        let known_jars = stand_in::write_all(&folder, jars, &selection)?;
        let dump = Dump::new(&run.program, &folder, &known_jars, self.library, self.is_called_off);
        let file = dump.make(&selection.class_list())?;
        store::replace(&folder.join(LOADED), loaded, Readers::Owner)?;
        files::let_all_read(&folder)?;
        // It would be evicted at once, and built again after each run.
        if store::size_of_tree(&folder) + store::size_of_tree(&entry.record().folder)
            > self.cache.most_bytes
        {
            return Err(BuildFailure::TooLarge);
        }
        Ok(Archive {
            folder: paths::to_bytes(folder),
            size: file.len(),
            identity: stamp::identity(&file),
            jdk,
            jars: known_jars,
            classes: selection.listed_classes().count(),
            names: selection.names(),
            left_out: selection.left_out(),
        })
    }
}
