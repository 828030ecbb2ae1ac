//! Deciding whether a launch uses an archive, records for one, or does both or neither.

use std::fs::File;
use std::io::ErrorKind;
use std::sync::Arc;

use super::archive::{Archive, StandIn};
use super::builder::Starter;
use super::cache::{self, Cache};
use super::entry::{Entry, Index, RECORDS_TO_MERGE, RETRY_AFTER};
use super::hand_over::{HandOver, Verdict};
use super::notes::Notes;
use super::places::Place;
use super::program::Program;
use super::reasons::{Miss, NotBuilt};
use super::recipe::Recipe;
use super::record::{self, Progress, Recording, Request};
use super::report::{Purpose, Teller};
use super::{Preparation, StartingVm, obstacles, store};
use crate::command::vm_options::VmOptions;
use crate::hotspot::{layout, options};
use crate::os::{self, ToPath, files, paths};
use crate::text::{Bytes, BytesExt};
use crate::{cat, message};

/// The jars that are opened ahead may take one in so many of the process's descriptors.
const SHARE_OF_DESCRIPTORS: u64 = 4;
/// After so many records, an archive that does not fit is built again only once a day.
const MOST_RECORDS: u32 = 8;

pub struct LookUp<'a> {
    vm: &'a StartingVm<'a>,
    options: &'a VmOptions,
    teller: &'a mut Teller,
    recipe: Recipe,
    cache: Cache,
    notes: Notes,
    places: Vec<Place>,
}

/// An archive that has passed all checks.
struct Hit {
    entry: Entry,
    archive: Archive,
    stand_ins: Vec<StandIn>,
    lock: File,
}

impl<'a> LookUp<'a> {
    /// Says why, if the launch can have no entry.
    pub fn new(
        program: Program,
        vm: &'a StartingVm,
        options: &'a VmOptions,
        teller: &'a mut Teller,
    ) -> Result<Self, Miss> {
        let Program { recipe, cache, notes, places } = program;
        let places = obstacles::to_stand_ins(vm, options, &cache).map_or(places, Err);
        teller.report.exclusion = places.as_ref().err().copied();
        let places = places.unwrap_or_default();
        let has_agent = |place: &&Place| place.jar.as_ref().is_some_and(|jar| jar.has_agent);
        let announced =
            options.last(options::LATE_AGENTS).map(|(option, _)| option.text.before("="));
        let agent = announced.or_else(|| Some(&places.iter().find(has_agent)?.path));
        if let Some(agent) = agent.filter(|_| !recipe.family.stock_shares) {
            return Err(Miss::AgentCouldTell(agent.into()));
        }
        if teller.purpose == Purpose::Explain {
            teller.report.places = places.clone();
        }
        Ok(Self { vm, options, teller, recipe, cache, notes, places })
    }

    pub fn decide(mut self, preparation: &mut Preparation) {
        let family = &self.recipe.family;
        let entries = self.cache.folders(&family.name()).filter(Entry::is_begun).count();
        // What is warmed is meant to stay.
        let entries = if self.teller.purpose == Purpose::Warm { 0 } else { entries };
        self.notes.steadiness.judge(&mut self.places, entries);
        let own = self.cache.entry(&family.key_for(&self.places));
        self.teller.report.key = Some(own.key());
        if let Some(record) = self.teller.record_for_warming() {
            let (start, threads) = (&self.vm.release.start, self.vm.threads);
            preparation.recording =
                Recording::begin(record, self.request(), None, start, threads).ok();
            return self.teller.tell(Some(Miss::Warming), "recording, because");
        }
        let index = own.index();
        let records = index.as_ref().map_or(0, |index| index.records);
        let in_own = index
            .ok_or_else(|| self.lack_of_archive(&own))
            .and_then(|index| self.check(&own, index));
        let is_due = || store::age_of(&own.index_file()).is_none_or(|age| age > RETRY_AFTER);
        let wants_record = match &in_own {
            Ok(_) => records < RECORDS_TO_MERGE,
            Err(Miss::FewDescriptors | Miss::Unlistable(_) | Miss::RecentlyRefused) => false,
            Err(Miss::Unbuilt(NotBuilt::LoadsAgent)) => false,
            Err(Miss::Unbuilt(..)) => is_due(),
            Err(_) => records < MOST_RECORDS || is_due(),
        };
        let found = in_own.or_else(|miss| self.search_family(&own, miss));
        // Another entry's archive may have all that this one's would.
        let has_all = |hit: &Hit| {
            let mut steady = self.places.iter().filter_map(Place::steady_content);
            hit.entry != own
                && steady.all(|content| hit.archive.jars.iter().any(|jar| jar.content == content))
        };
        if self.teller.purpose == Purpose::Normal {
            if matches!(found, Err(Miss::Unbuilt(NotBuilt::LoadsAgent))) {
                own.mark_used();
            }
            if self.cache.is_due_for_trimming() {
                Starter::new(&self.cache, self.recipe.family.java())
                    .iter()
                    .for_each(Starter::start);
            }
            if wants_record && !found.as_ref().is_ok_and(has_all) {
                let recording = self.record(&own);
                let tell =
                    |obstacle: &Bytes| self.teller.trace(&cat!("no record is made: ", obstacle));
                preparation.recording = recording.inspect_err(tell).ok();
            }
            self.notes.write(&self.cache.notes_of(&self.recipe.family));
        }
        match found {
            Ok(hit) => self.use_archive(hit, preparation),
            Err(miss) if preparation.recording.is_some() => {
                self.teller.tell(Some(miss), "recording, because")
            }
            Err(miss) => self.teller.tell(Some(miss), "not used:"),
        }
    }

    fn lack_of_archive(&self, entry: &Entry) -> Miss {
        if entry.folder.exists() && !entry.is_trusted() {
            return Miss::Untrusted(paths::to_bytes(&entry.folder));
        }
        layout::cause_of(&self.recipe.family.layout, self.options)
            .map_or(Miss::NoArchive, Miss::NoArchiveWith)
    }

    /// The largest archive that fits among those for other lists of jars.
    fn search_family(&mut self, own: &Entry, mut miss: Miss) -> Result<Hit, Miss> {
        if matches!(miss, Miss::Unbuilt(NotBuilt::LoadsAgent) | Miss::FewDescriptors) {
            return Err(miss);
        }
        let name = self.recipe.family.name();
        let others = self.cache.folders(&name).filter(|entry| entry != own);
        let mut others: Vec<_> = others.filter_map(|entry| Some((entry.index()?, entry))).collect();
        if others.iter().any(|(index, _)| matches!(index.built, Err(NotBuilt::LoadsAgent))) {
            return Err(miss);
        }
        others.sort_by_key(|(index, _)| {
            index.built.as_ref().map_or(0, |archive| archive.names.count())
        });
        for (index, entry) in others.into_iter().rev() {
            match self.check(&entry, index) {
                Ok(hit) => return Ok(hit),
                Err(Miss::Unbuilt(..)) => {}
                Err(other) if matches!(miss, Miss::NoArchive | Miss::NoArchiveWith(_)) => {
                    miss = other
                }
                Err(_) => {}
            }
        }
        Err(miss)
    }

    fn check(&mut self, entry: &Entry, index: Index) -> Result<Hit, Miss> {
        let archive = index.built.map_err(Miss::Unbuilt)?;
        let stand_ins = archive.fit(&self.places)?;
        // Java opens the jars, and for a later agent the VM opens the stand-ins.
        let opened = stand_ins.last().map_or(0, |last| last.place + 1) + stand_ins.len();
        if opened as u64 > files::most_descriptors() / SHARE_OF_DESCRIPTORS {
            return Err(Miss::FewDescriptors);
        }
        if self.notes.was_refused(self.digest_with(&archive)) {
            return Err(Miss::RecentlyRefused);
        }
        let lock = archive.hold(&entry.folder, &self.recipe.family, &mut self.notes)?;
        Ok(Hit { entry: entry.clone(), archive, stand_ins, lock })
    }

    /// Tells launches apart, as far as they could make the VM or the hand-over refuse `archive`.
    fn digest_with(&self, archive: &Archive) -> u128 {
        let options = self.options.iter().map(|option| option.text);
        let options: Vec<_> = options.filter(|option| !option.starts_with(b"-D")).collect();
        let identities: Vec<_> = self.places.iter().map(|place| place.identity).collect();
        store::digest_of(&(&archive.folder, options, identities, os::locale::name()))
    }

    fn use_archive(self, hit: Hit, preparation: &mut Preparation) {
        let (folder, launch) = (hit.archive.folder.to_path(), self.digest_with(&hit.archive));
        let is_normal = self.teller.purpose == Purpose::Normal;
        if is_normal {
            hit.entry.mark_used();
        }
        self.teller.report.key = Some(hit.entry.key());
        self.teller.report.archive = Some(hit.archive);
        let (teller, notes) = (self.teller.clone(), self.cache.notes_of(&self.recipe.family));
        let start_over =
            self.vm.start_over.filter(|_| !hit.stand_ins.is_empty()).map(|prepare| prepare());
        let verdict: Verdict = Box::new(move |verdict| {
            teller.tell(verdict.clone(), "not used:");
            if verdict.is_some() && is_normal {
                Notes::update(&notes, |notes| notes.note_refusal(launch));
            }
            if let Some(start_over) = &start_over
                && verdict.is_some_and(|miss| miss != Miss::Refused)
            {
                start_over();
            }
        });
        // Threads of the program may load classes until the process ends.
        std::mem::forget(hit.lock);
        let has_unnamed_main_class = self.recipe.family.has_unnamed_main_class();
        let hand_over = HandOver {
            folder,
            places: self.places,
            stand_ins: hit.stand_ins,
            has_unnamed_main_class,
            verdict,
        };
        preparation.options.extend(hand_over.options(self.options, &self.vm.release.start));
        if !hand_over.stand_ins.is_empty() {
            preparation.defer_jmx(self.options);
        }
        preparation.hand_over = Some(hand_over);
    }

    /// The error says why this run cannot record.
    fn record(&self, entry: &Entry) -> Result<Arc<Recording>, Bytes> {
        let folder = &self.cache.folder;
        if !files::may_write(folder) {
            return Err(message!("{} is read-only", folder));
        }
        let starter = Starter::new(&self.cache, self.recipe.family.java())?;
        let is_foreign = entry.folder.symlink_metadata().is_ok() && !entry.is_trusted();
        if is_foreign || matches!(entry.record().progress(), Progress::Killed | Progress::Ended) {
            // The builder may have been killed, or never have started. It also sweeps.
            starter.start();
            return Err(message!("the archive is being built"));
        }
        if !cache::has_room(folder, 0) {
            return Err(message!("there is too little room in {}", folder));
        }
        let (start, threads) = (&self.vm.release.start, self.vm.threads);
        Recording::begin(entry.record(), self.request(), Some(starter), start, threads).map_err(
            |error| {
                if error.kind() == ErrorKind::WouldBlock {
                    return message!("another process is recording");
                }
                message!("cannot write in {}: {}", entry.folder, os::describe(&error))
            },
        )
    }

    fn request(&self) -> Request {
        Request {
            recipe: self.recipe.clone(),
            places: self.places.clone(),
            jdk_stamp: record::jdk_stamp(&self.recipe.family),
        }
    }
}
