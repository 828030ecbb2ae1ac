//! Deciding whether a launch uses an archive, records for one, or does neither.

use super::builder::Starter;
use super::cache::Cache;
use super::entry::{Activity, Entry, State};
use super::in_use::ArchiveInUse;
use super::recipe::Recipe;
use super::recording::Recording;
use super::user_flags::UserFlags;
use super::{Vm, WARM_VARIABLE, added_flags};
use crate::command::Plan;
use crate::installation::settings::Settings;
use crate::text::Bytes;
use crate::{message, os};

/// The VM keeps an archive open, and a recording five files. They must not be the program's last.
const LEAST_SPARE_DESCRIPTORS: usize = 32;

pub enum Decision {
    Use { options: Vec<Bytes>, archive: Box<ArchiveInUse> },
    Record { options: Vec<Bytes>, reason: Bytes },
}

pub struct LookUp<'a> {
    vm: &'a Vm<'a>,
    user: &'a UserFlags,
    recipe: Recipe,
    cache: Cache,
    entry: Entry,
    /// `jli cache warm` has started this process.
    is_warming: bool,
}

impl<'a> LookUp<'a> {
    /// Finds the launch's entry, or says why it can have none.
    pub fn new(
        plan: &Plan,
        vm: &'a Vm,
        user: &'a UserFlags,
        settings: &Settings,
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
            && let Some(flag) = user.that_allows_a_late_agent()
        {
            return Err(message!("the user's {} wins, since this JDK shares no classes", flag));
        }
        if !os::files::has_spare_descriptors(LEAST_SPARE_DESCRIPTORS) {
            return Err(message!("this process may open too few files"));
        }
        let cache = Cache::open(settings)?;
        let entry = cache.entry(&recipe);
        Ok(Self { vm, user, recipe, cache, entry, is_warming: os::env::is_set(WARM_VARIABLE) })
    }

    /// The error says why the launch does without the cache.
    pub fn decide(self) -> Result<Decision, Bytes> {
        if self.is_warming {
            return self.record(message!("jli cache warm asks for it"));
        }
        let refusals = self.entry.refusals(self.user.digest());
        if refusals.are_final() {
            return Err(message!("the VM refuses the archive with these options"));
        }
        let reason = match self.entry.state() {
            State::Ready(checked) => {
                self.entry.mark_used();
                let start = &self.vm.release.start;
                let options = added_flags::for_archive(checked.path(), self.user, start);
                let archive = Box::new(ArchiveInUse::new(self.entry, checked, refusals));
                return Ok(Decision::Use { options, archive });
            }
            State::Failed => {
                return Err(message!("the last build failed; see {}", self.entry.log()));
            }
            State::Stale(path) => message!("{} has changed", path),
            State::Empty => message!("there is no archive yet"),
        };
        match self.entry.activity() {
            Activity::Idle => self.record(reason),
            Activity::Recording => Err(message!("another process is recording")),
            Activity::Interrupted | Activity::Building => {
                // The builder may have been killed, or never have started.
                self.starter()?.start_and_wait();
                Err(message!("the archive is being built"))
            }
        }
    }

    fn record(self, reason: Bytes) -> Result<Decision, Bytes> {
        let starter = if self.is_warming {
            None
        } else {
            Some(self.starter().map_err(|obstacle| message!("{}, and {}", reason, obstacle))?)
        };
        let recording = Recording::begin(self.entry, &self.recipe, &self.vm.release.start)?;
        if let Some(starter) = &starter
            && self.cache.has_interrupted_record()
        {
            starter.start_and_wait();
        }
        let options = recording.options().to_vec();
        recording.watch(starter, self.vm.threads);
        Ok(Decision::Record { options, reason })
    }

    fn starter(&self) -> Result<Starter, Bytes> {
        Starter::new(&self.cache, self.recipe.java())
    }
}
