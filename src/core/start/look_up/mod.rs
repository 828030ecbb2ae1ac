//! Looking a launch up in the cache: [`observe`] gathers the facts, and [`decision`] judges them.
//! Neither changes an entry.

pub mod decision;
pub mod obstacles;
pub mod starting_vm;

use crate::command::Target;
use crate::command::vm_options::VmOptions;
use crate::os::{self, ToPath, files, paths};
use crate::start::stored::{
    Archive, Cache, ClassPathEntry, Entry, Exclusion, Held, Index, Miss, Notes, Progress, Run,
    StandIn, class_path, store,
};
use crate::start::thresholds::RECENT;
use decision::EntryFacts;
use starting_vm::StartingVm;

/// The jars that are opened ahead may take one in so many of the process's descriptors.
const SHARE_OF_DESCRIPTORS: u64 = 4;

pub struct Observation {
    pub cache: Cache,
    pub notes: Notes,
    pub run: Run,
    /// Why only the JDK's classes can be archived.
    pub exclusion: Option<Exclusion>,
    /// The key of the entry for exactly the launch's jars.
    pub own_key: String,
    pub candidates: Vec<Candidate>,
}

/// One of the program's entries.
pub struct Candidate {
    pub entry: Entry,
    pub index: Option<Index>,
    pub fit: Result<Fit, Miss>,
}

/// What a launch needs of an archive that has passed all checks.
pub struct Fit {
    pub stand_ins: Vec<StandIn>,
    pub held: Held,
    /// Tells launches apart, as far as they could make the VM or Java refuse the archive.
    pub attempt: u128,
}

pub fn observe(
    target: &Target,
    vm: &StartingVm,
    options: &VmOptions,
    cache: Cache,
    is_warming: bool,
) -> Result<Observation, Miss> {
    let mut run = vm.describe(target, options);
    let mut notes = Notes::read(&cache.notes_of(&run.program));
    let resolved = match obstacles::to_stand_ins(vm, options, &cache) {
        Some(exclusion) => Err(exclusion),
        None => {
            class_path::resolve(&run.stated_class_path, &run.directory.to_path(), &mut notes.jars)
        }
    };
    let exclusion = resolved.as_ref().err().copied();
    let resolved = resolved.unwrap_or_default();
    run.class_path = resolved.entries;
    run.absent_jars = resolved.absent;
    run.wanted_jars = run.class_path.iter().filter_map(ClassPathEntry::content).collect();
    obstacles::to_a_late_agent(&run, options)?;
    let own_key = run.own_key();
    let got_agent = notes.got_agent.contains(&own_key);
    if got_agent && run.may_bring_agent() && !is_warming {
        return Err(Miss::BringsAgent);
    }
    let mut candidates = Vec::new();
    for entry in cache.folders(&run.program.name()) {
        let index = entry.index();
        let fit = match &index {
            Some(Index { archive: Some(_), .. }) if got_agent => Err(Miss::GotAgent),
            Some(Index { archive: Some(archive), .. }) => {
                check(archive, &entry, &run, options, &mut notes)
            }
            Some(Index { failure: Some(failure), .. }) => Err(Miss::Unbuilt(failure.clone())),
            _ if !entry.is_trusted() => Err(Miss::Untrusted(paths::to_bytes(&entry.folder))),
            _ if entry.record().progress() == Progress::Absent => continue,
            _ => Err(Miss::NoArchive),
        };
        candidates.push(Candidate { entry, index, fit });
    }
    Ok(Observation { cache, notes, run, exclusion, own_key, candidates })
}

fn check(
    archive: &Archive,
    entry: &Entry,
    run: &Run,
    options: &VmOptions,
    notes: &mut Notes,
) -> Result<Fit, Miss> {
    let stand_ins = archive.fit(&run.class_path)?;
    // Java opens the jars, and for a later agent the VM opens the stand-ins.
    let opened = stand_ins.last().map_or(0, |last| last.position + 1) + stand_ins.len();
    if opened as u64 > files::most_descriptors() / SHARE_OF_DESCRIPTORS {
        return Err(Miss::FewDescriptors);
    }
    let flags = Vec::from_iter(
        options.iter().map(|option| option.text).filter(|text| !text.starts_with(b"-D")),
    );
    let identities = Vec::from_iter(run.class_path.iter().map(|entry| entry.identity));
    let attempt = store::digest_of(&(&archive.folder, flags, identities, os::locale::name()));
    // A lost file may have caused the refusal, and only a miss for that reason leads to a new archive.
    let held = archive.hold(&entry.folder, &run.program, &mut notes.jdk_digests)?;
    if notes.has_recent_refusal(attempt) {
        return Err(Miss::RefusedBefore);
    }
    Ok(Fit { stand_ins, held, attempt })
}

impl Candidate {
    pub fn archive(&self) -> Option<&Archive> {
        self.index.as_ref()?.archive.as_ref()
    }

    pub fn facts(&self, own_key: &str) -> EntryFacts {
        let classes = self.archive().map(|archive| archive.classes);
        EntryFacts {
            is_own: self.entry.key() == own_key,
            is_recent: self.index.is_none()
                || store::age_of(&self.entry.index_file()).is_some_and(|age| age < RECENT),
            has_archive: classes.is_some(),
            failure: self.index.as_ref().and_then(|index| index.failure.clone()),
            usable: self.fit.as_ref().map(|_| classes.unwrap_or(0)).map_err(Miss::clone),
        }
    }
}
