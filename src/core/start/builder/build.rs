//! Adding records to an entry.

use std::fs::File;
use std::io;
use std::path::Path;

use super::dump::Dump;
use super::jars::Jars;
use super::loaded::LoadedClasses;
use super::selection::Selection;
use super::stand_in;
use crate::hotspot::options::ARCHIVE_NAME;
use crate::hotspot::{SIGN_OF_AGENT, SIGN_OF_ATTACHING};
use crate::os::files::{self, Readers};
use crate::os::{ToPath, paths, resources, stamp};
use crate::start::running::starter::SPARE_THREADS;
use crate::start::stored::{
    Archive, BuildFailure, Cache, Entry, Index, JdkSeal, Miss, Notes, Record, Run, memo, store,
};
use crate::start::thresholds::WORTHWHILE_SHARE;
use crate::text::Bytes;

/// Generous estimates.
const ARCHIVE_BYTES_PER_CLASS: u64 = 12 << 10;
const MEMORY_PER_CLASS: u64 = 24 << 10;
const MEMORY_FOR_VM: u64 = 96 << 20;
/// The classes of all records that an archive was built from. This file lies beside that archive.
const LOADED: &str = "loaded";

pub struct Builder<'a> {
    pub cache: &'a Cache,
    /// Our own file, which the JDK may not have.
    pub library: &'a Path,
    pub occasion: Occasion,
    pub is_called_off: &'a dyn Fn() -> bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    /// An ordinary run has left the record, so the build must not get into the way of anything.
    Learning,
    /// The user has asked for this very archive. What spoke against one before is forgotten.
    Warming,
}

pub struct Built {
    /// The class, jar or module. It is empty if the record could not be read.
    pub name: Bytes,
    pub outcome: Result<(), BuildFailure>,
}

impl Builder<'_> {
    /// Builds one of the records that wait in the cache, and removes that. `None` if there is none. The caller
    /// holds the cache's lock.
    pub fn build_next(&self) -> io::Result<Option<Built>> {
        // A builder that was killed has left its files, and this one may be killed too.
        self.cache.trim();
        let Some(record) = self.cache.waiting_record() else { return Ok(None) };
        let built = match record.run() {
            Some(run) => Built {
                name: run.name.clone(),
                outcome: self.build(run, std::slice::from_ref(&record)),
            },
            None => Built { name: Bytes::new(), outcome: Err(BuildFailure::Disturbed) },
        };
        if (self.is_called_off)() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        if !record.remove() && record.waits_for_builder() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        Ok(Some(built))
    }

    /// Adds records of one program with one list of jars to its entry. `run` describes one of the recorded runs.
    /// The caller holds the cache's lock, and trims the cache afterwards.
    pub fn build(&self, run: Run, records: &[Record]) -> Result<(), BuildFailure> {
        let jars = Jars::open(&run.class_path, &run.wanted_jars);
        let entry = self.cache.entry(&run.program.key_for(&jars.contents()));
        if !entry.is_trusted() {
            entry.sweep();
        }
        files::create_private(&entry.folder)?;
        let mut index = match entry.index() {
            Some(Index { failure: Some(failure), .. })
                if failure.is_lasting() && self.occasion == Occasion::Learning =>
            {
                return Err(failure);
            }
            Some(earlier) => Index { run, ..earlier },
            None => Index { run, archive: None, failure: None, unavoidable: Vec::new() },
        };
        let outcome = self.improve(&mut index, &entry, &jars, records);
        if (self.is_called_off)() || outcome == Err(BuildFailure::Disturbed) {
            return outcome;
        }
        index.failure = outcome.clone().err();
        let stored = entry.replace_index(&index);
        // From here on the index tells of any agent.
        Notes::update(&self.cache.notes_of(&index.run.program), |notes| {
            notes.got_agent.remove(&index.run.own_key());
            if self.occasion == Occasion::Warming {
                notes.forget_refusals();
            }
        });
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
        Notes::update(&self.cache.notes_of(program), |latest| {
            latest.jdk_digests = notes.jdk_digests.clone()
        });
        let earlier = index.archive.as_ref().filter(|archive| archive.jdk == jdk);
        let known = earlier.and_then(|archive| store::read(&archive.folder.to_path().join(LOADED)));
        let mut loaded: LoadedClasses = known.unwrap_or_default();
        let known_classes = loaded.classes.len();
        let known_hazards = loaded.hazards();
        let unarchived = loaded.add(records, jars, &index.run)?;
        if let Some(failure) = failure_by_agent(&loaded, &index.run) {
            index.archive = None;
            return Err(failure);
        }
        let enough = match self.occasion {
            Occasion::Learning => known_classes + known_classes / WORTHWHILE_SHARE,
            Occasion::Warming => known_classes,
        };
        let is_good_enough = earlier.is_some_and(|archive| {
            loaded.classes.len() <= enough
                && loaded.hazards() == known_hazards
                && !matches!(archive.fit(&index.run.class_path), Err(Miss::Conflict(..)))
                && archive.hold(&entry.folder, program, &mut notes.jdk_digests).is_ok()
        });
        if !is_good_enough {
            self.check_resources(loaded.classes.len() as u64)?;
            index.archive = Some(self.make_archive(&index.run, entry, jars, &loaded, jdk)?);
        } else if self.occasion == Occasion::Learning {
            index.unavoidable.push(unarchived);
        }
        Ok(())
    }

    fn check_resources(&self, classes: u64) -> Result<(), BuildFailure> {
        if !self.cache.has_room(classes * ARCHIVE_BYTES_PER_CLASS) {
            Err(BuildFailure::NoRoom)
        } else if self.occasion == Occasion::Warming {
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
        let folder = entry.folder.join(store::name_from_time());
        files::create_private(&folder)?;
        let selection = Selection::new(loaded, jars, run);
        let known_jars = stand_in::write_all(&folder, jars, &selection)?;
        let dump = Dump::new(run, &folder, &known_jars, self.library, self.is_called_off);
        let file = dump.make(&selection.class_list())?;
        store::replace(&folder.join(LOADED), loaded, Readers::Owner)?;
        files::let_all_read(&folder)?;
        // Such an archive would be evicted at once, and built again after each run.
        if store::size_of_tree(&folder) + store::size_of_tree(&entry.record().folder)
            > self.cache.most_bytes_of_entries()
        {
            return Err(BuildFailure::TooLarge);
        }
        Ok(Archive {
            digest: memo::digest_of_file(&File::open(folder.join(ARCHIVE_NAME))?)?,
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

fn failure_by_agent(loaded: &LoadedClasses, run: &Run) -> Option<BuildFailure> {
    let has_loaded = |class: &str| loaded.classes.iter().any(|(name, _)| name == class.as_bytes());
    let got_agent = has_loaded(SIGN_OF_AGENT);
    if has_loaded(SIGN_OF_ATTACHING) || got_agent && run.may_bring_agent() {
        Some(BuildFailure::LoadsAgent)
    } else {
        got_agent.then_some(BuildFailure::GotAgent)
    }
}
