//! Deciding whether a launch uses an archive, records for one, or does neither.

use super::archive::CheckedArchive;
use super::builder::Starter;
use super::cache::Cache;
use super::entry::{Activity, Entry, Refusals, State};
use super::folders_first::Shadowing;
use super::history::Run;
use super::in_use::ArchiveInUse;
use super::recipe::Recipe;
use super::recording::Recording;
use super::report::{Purpose, Reporter};
use super::user_flags::UserFlags;
use super::{Vm, added_flags};
use crate::command::Plan;
use crate::installation::settings::Settings;
use crate::message;
use crate::os::{self, files};
use crate::text::Bytes;

/// The VM keeps an archive open, and a recording some files. They must not be the program's last.
const LEAST_SPARE_DESCRIPTORS: usize = 32;

pub enum Decision {
    /// The options may also make a further record.
    Use {
        options: Vec<Bytes>,
        archive: Box<ArchiveInUse>,
    },
    Record {
        options: Vec<Bytes>,
        reason: Bytes,
    },
}

pub struct LookUp<'a> {
    vm: &'a Vm<'a>,
    user: &'a UserFlags,
    recipe: Recipe,
    cache: Cache,
    entry: Entry,
    run: Run,
    purpose: Purpose,
}

impl<'a> LookUp<'a> {
    /// Finds the launch's entry, or says why it can have none.
    pub fn new(
        plan: &Plan,
        vm: &'a Vm,
        user: &'a UserFlags,
        settings: &Settings,
        reporter: &mut Reporter,
    ) -> Result<Self, Bytes> {
        if os::process::is_secure_execution() {
            return Err(message!("secure-execution mode"));
        }
        if vm.started_over {
            return Err(message!("a jar changed while the VM was starting"));
        }
        if !vm.knows_archives() {
            return Err(message!("update {} is too old for it", vm.version.update));
        }
        if let Some(flag) = user.that_forbids_an_archive() {
            return Err(message!("the user's {} wins", flag));
        }
        let recipe = Recipe::new(plan, vm, user)?;
        if !recipe.stock_shares
            && let Some(flag) = user.that_brings_an_agent()
        {
            return Err(message!("the user's {} wins, since this JDK shares no classes", flag));
        }
        if !files::has_spare_descriptors(LEAST_SPARE_DESCRIPTORS) {
            return Err(message!("this process may open too few files"));
        }
        reporter.note_recipe(&recipe);
        let cache = Cache::open(settings)?;
        let entry = cache.entry(&recipe);
        let run = Run::new(&entry, plan, user);
        Ok(Self { vm, user, recipe, cache, entry, run, purpose: reporter.purpose })
    }

    /// The error says why the launch does without the cache.
    pub fn decide(self) -> Result<Decision, Bytes> {
        if self.purpose == Purpose::Warm {
            let options = self.record(None, false)?;
            return Ok(Decision::Record {
                options,
                reason: message!("jli cache warm asks for it"),
            });
        }
        let refusals = self.entry.refusals(self.user.digest());
        if refusals.are_final() {
            return Err(message!("the VM refuses the archive with these options"));
        }
        let reason = match self.entry.state() {
            State::Ready(checked) => match checked.shadowing() {
                Shadowing::None => return Ok(self.use_archive(checked, refusals)),
                Shadowing::By(file) => message!("{} hides a class of the archive", file),
                Shadowing::Unknown(folder) => return Err(message!("{} cannot be listed", folder)),
            },
            State::Failed => {
                return Err(message!("the last build failed; see {}", self.entry.log()));
            }
            State::Stale(path) => message!("{} has changed", path),
            State::Empty => message!("there is no archive yet"),
        };
        if self.purpose == Purpose::Explain {
            return Err(reason);
        }
        match self.record_if_idle(false) {
            Ok(options) => Ok(Decision::Record { options, reason }),
            Err(obstacle) => Err(message!("{}, and {}", reason, obstacle)),
        }
    }

    fn use_archive(self, checked: CheckedArchive, refusals: Refusals) -> Decision {
        let mut options =
            added_flags::for_archive(checked.path(), self.user, &self.vm.release.start);
        let may_change_entry =
            self.purpose == Purpose::Normal && files::may_write(&self.entry.folder);
        if may_change_entry {
            self.entry.mark_used();
            options.extend(self.learn_more().unwrap_or_default());
        }
        // An agent has begun its work by the time that the VM can be given up.
        let can_start_over = self.vm.can_start_over && self.user.that_runs_early().is_none();
        let archive = ArchiveInUse {
            archive: checked,
            class_path: self.recipe.class_path,
            tally: may_change_entry.then_some((self.entry, refusals)),
            can_start_over,
        };
        Decision::Use { options, archive: Box::new(archive) }
    }

    /// The options for a further record, if this run may load what the earlier ones did not.
    fn learn_more(&self) -> Result<Vec<Bytes>, Bytes> {
        if self.run.is_worth_recording() {
            return self.record_if_idle(true);
        }
        self.run.watch_for_more_work();
        if self.entry.activity() == Activity::Interrupted {
            self.starter()?.start_and_wait();
        }
        Ok(Vec::new())
    }

    fn record_if_idle(&self, keeps_archive: bool) -> Result<Vec<Bytes>, Bytes> {
        if !files::may_write(&self.cache.folder) {
            return Err(message!("{} is read-only", self.cache.folder));
        }
        match self.entry.activity() {
            Activity::Idle => self.record(Some(self.starter()?), keeps_archive),
            Activity::Recording => Err(message!("another process is recording")),
            Activity::Interrupted | Activity::Building => {
                // The builder may have been killed, or never have started.
                self.starter()?.start_and_wait();
                Err(message!("the archive is being built"))
            }
        }
    }

    fn record(&self, starter: Option<Starter>, keeps_archive: bool) -> Result<Vec<Bytes>, Bytes> {
        let start = &self.vm.release.start;
        let recording = Recording::begin(&self.entry, &self.recipe, start, keeps_archive)?;
        if let Some(starter) = &starter
            && self.cache.has_interrupted_record()
        {
            starter.start_and_wait();
        }
        let options = recording.options().to_vec();
        recording.watch(self.run.clone(), starter, self.vm.threads);
        Ok(options)
    }

    fn starter(&self) -> Result<Starter, Bytes> {
        Starter::new(&self.cache, self.recipe.java())
    }
}
