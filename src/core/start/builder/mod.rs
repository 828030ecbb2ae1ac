//! The builder, which turns records into archives. No code of the user's program runs in it.

mod daemon;
mod dump;
mod jars;
pub mod profile;
pub(super) mod proof;
mod selection;
mod stand_in;

use std::io;
use std::path::Path;
use std::time::UNIX_EPOCH;

use super::archive::{Archive, KnownJar};
use super::cache::{self, Cache};
use super::entry::{Entry, Index, RECORDS_TO_MERGE};
use super::notes::Notes;
use super::places::Place;
use super::reasons::{Miss, NotBuilt};
use super::record::{self, Record, Request};
use super::store;
use crate::hotspot::SIGNS_OF_AGENTS;
use crate::os::files::{self, Readers};
use crate::os::{self, ToPath, paths, resources};
use crate::release::{Release, Version};
use crate::text::BytesExt;
pub(super) use daemon::Starter;
pub use daemon::serve_if_asked;
use dump::Dump;
use jars::Jars;
use profile::Profile;
use selection::Selection;

/// In the background, a further record is worth a build if it adds one class in so many.
const WORTHWHILE_SHARE: usize = 50;
/// The builder's VM needs some dozens of threads, and so does the user's next one.
const SPARE_THREADS: u64 = 128;
/// Generous estimates.
const ARCHIVE_BYTES_PER_CLASS: u64 = 12 << 10;
const MEMORY_PER_CLASS: u64 = 24 << 10;
const MEMORY_FOR_VM: u64 = 96 << 20;
/// The classes of all records that an archive was built from. It lies beside that archive.
const PROFILE: &str = "profile";

pub struct Builder<'a> {
    pub cache: &'a Cache,
    /// Our own file, which the JDK may not have.
    pub library: &'a Path,
    /// Nobody has asked for it, so it must not get into the way of anything.
    pub is_in_background: bool,
    pub is_called_off: fn() -> bool,
}

impl From<io::Error> for NotBuilt {
    fn from(error: io::Error) -> Self {
        Self::Io(os::describe(&error))
    }
}

impl Builder<'_> {
    /// Adds records of one program with one list of jars to its entry. `request` is one's own.
    /// The caller holds the cache's lock.
    pub fn build(&self, request: Request, records: &[Record]) -> Result<(), NotBuilt> {
        let family = &request.recipe.family;
        if request.jdk_stamp != record::jdk_stamp(family) {
            return Err(NotBuilt::JdkChanged);
        }
        let jars = Jars::open(&request.places);
        let entry = self.cache.entry(&family.key_for(jars.places()));
        if !entry.is_trusted() {
            entry.sweep();
        }
        let earlier = entry.index();
        if let Some(Index { built: Err(why @ NotBuilt::LoadsAgent), .. }) = earlier {
            return Err(why);
        }
        let count = earlier.as_ref().map_or(0, |index| index.records).saturating_add(1);
        let count = if self.is_in_background { count } else { RECORDS_TO_MERGE };
        let earlier = earlier.and_then(|index| index.built.ok());
        let built = self.archive_for(&request, &entry, &jars, records, earlier.as_ref());
        let failure = built.as_ref().err().cloned();
        let built = match (built, earlier) {
            (Err(why), _) if why == NotBuilt::LoadsAgent => Some(Err(why)),
            (Err(why), _) if !self.is_in_background || !why.is_lasting() => None,
            (Err(_), Some(archive)) => Some(Ok(archive)),
            (built, _) => Some(built),
        };
        let index = built.map(|built| Index { recipe: request.recipe, records: count, built });
        let stored = index.map_or(Ok(()), |index| entry.replace_index(&index));
        self.cache.trim(0);
        failure.map_or(stored.map_err(NotBuilt::from), Err)
    }

    fn archive_for(
        &self,
        request: &Request,
        entry: &Entry,
        jars: &Jars,
        records: &[Record],
        earlier: Option<&Archive>,
    ) -> Result<Archive, NotBuilt> {
        let family = &request.recipe.family;
        let start =
            &Release::of(Version::latest(family.feature)).ok_or(NotBuilt::JdkChanged)?.start;
        let mut notes = Notes::read(&self.cache.notes_of(family));
        let mut digest_of = |path: &Path| notes.digest_of(path, &path.metadata().ok()?);
        let jdk: Option<Vec<_>> = family.jdk_files().iter().map(|path| digest_of(path)).collect();
        let jdk = jdk.ok_or(NotBuilt::JdkChanged)?;

        let earlier = earlier.filter(|archive| archive.jdk == jdk);
        let known =
            earlier.and_then(|archive| store::read(&archive.folder.to_path().join(PROFILE)));
        let mut profile: Profile = known.unwrap_or_default();
        let (known, altered) = (profile.classes.len(), profile.altered.len());
        profile.add(records, jars, &family.root.to_path())?;
        if profile.classes.iter().any(|(name, _)| name.is_any(&SIGNS_OF_AGENTS)) {
            return Err(NotBuilt::LoadsAgent);
        }
        let enough = if self.is_in_background { known + known / WORTHWHILE_SHARE } else { known };
        if let Some(archive) = earlier
            && profile.classes.len() <= enough
            && profile.altered.len() == altered
            && !matches!(archive.fit(&request.places), Err(Miss::Conflict(..)))
            && archive.hold(&entry.folder, family, &mut notes).is_ok()
        {
            return Ok(archive.clone());
        }

        self.check_resources(profile.classes.len() as u64)?;
        let folder =
            entry.folder.join(format!("{:x}", UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos()));
        files::create_private(&folder)?;
        let selection = Selection::new(&profile, jars, request, start);
        let stand_ins = stand_in::write_all(&folder, jars, &selection)?;
        let numbers: Vec<_> =
            (0..).zip(&stand_ins).filter_map(|(number, jar)| jar.map(|_| number)).collect();
        let dump = Dump::new(family, &folder, self, &numbers)?;
        let content = dump.make(&selection.class_list())?;
        store::replace(&folder.join(PROFILE), &profile, Readers::Owner)?;
        files::let_all_read(&folder)?;
        notes.steadiness.vouch_for(jars.places());
        notes.write(&self.cache.notes_of(family));
        let known_jar = |(place, stand_in): (&Place, _)| KnownJar {
            content: place.content().unwrap_or_default(),
            file_name: place.file_name(),
            stand_in,
        };
        Ok(Archive {
            folder: paths::to_bytes(folder),
            content,
            jdk,
            jars: jars.places().zip(stand_ins).map(known_jar).collect(),
            names: selection.names(),
            left_out: selection.left_out(),
        })
    }

    fn check_resources(&self, classes: u64) -> Result<(), NotBuilt> {
        self.cache.trim(classes * ARCHIVE_BYTES_PER_CLASS);
        if !cache::has_room(&self.cache.folder, classes * ARCHIVE_BYTES_PER_CLASS) {
            Err(NotBuilt::NoRoom)
        } else if !self.is_in_background {
            Ok(())
        } else if !resources::has_spare_threads(SPARE_THREADS) {
            Err(NotBuilt::NoThreads)
        } else if resources::spare_memory() < MEMORY_FOR_VM + classes * MEMORY_PER_CLASS {
            Err(NotBuilt::NoMemory)
        } else {
            Ok(())
        }
    }
}
