//! The start-up cache. A run records the classes that it loads. A detached builder turns the record
//! into a class archive, which later runs use for as long as their jars hold the same. Whatever goes
//! wrong here, or cannot be checked, the result is a launch without an archive.
//!
//! Each folder imports only those before it: [`stored`], [`look_up`], `running`, [`builder`]. This file
//! observes, decides, and applies the decision.

#![forbid(unsafe_code)]

pub mod builder;
pub mod look_up;
mod running;
pub mod stored;
mod thresholds;

use std::fs;
use std::io::ErrorKind;
use std::sync::Arc;
use std::time::Instant;

use crate::command::Plan;
use crate::command::vm_options::{HIDING, VmOptions};
use crate::hotspot::{layout, options, quick};
use crate::installation::settings::{Settings, Start};
use crate::late_profiling::Off;
use crate::os::{self, ToPath, files, jdk_files, paths};
use crate::report::trace::Trace;
use crate::text::Bytes;
use crate::{cat, message};
use look_up::decision::{self, Decision, Scope};
use look_up::starting_vm::StartingVm;
use look_up::{Candidate, Observation, obstacles};
use running::OnSwitchResult;
pub use running::Preparation;
use running::learning::{Hit, Learning};
use running::recording::Recording;
use running::reporter::{CacheReporter, Purpose};
use running::starter::Starter;
use running::switch::ClassPathSwitch;
use stored::{Cache, Index, Miss, Notes, Record, Report, RunMark};

struct FasterStart<'a> {
    vm: &'a StartingVm<'a>,
    reporter: CacheReporter,
    preparation: Preparation,
}

/// What the cache does for a launch, unless that ends in a [`Miss`].
enum Outcome {
    /// Whether the VM takes the archive is known only after the switch.
    Use,
    /// `jli cache warm` has asked for a record.
    Record,
}

/// `all_options` also has those that are built into the runtime, and is `None` if they cannot be read.
pub fn speed_up(
    plan: &Plan,
    given: &VmOptions,
    all_options: Option<&VmOptions>,
    vm: &StartingVm,
    settings: &Settings,
    late_profiling_off: Option<Off>,
    trace: Trace,
) -> Preparation {
    let began = Instant::now();
    let name = plan.target.as_ref().map(|target| target.name.clone()).unwrap_or_default();
    let report =
        Report { name, root: paths::to_bytes(vm.root), late_profiling_off, ..Report::default() };
    let reporter = CacheReporter::new(report, trace);
    if settings.start == Start::Stock {
        if reporter.purpose != Purpose::Normal {
            reporter.tell(Some(Miss::NotSet));
        }
        return builder::proof::asked_for_by(plan, given, vm).unwrap_or_default();
    }
    let mut start = FasterStart { vm, reporter, preparation: Preparation::default() };
    match start.prepare(plan, all_options, settings) {
        Ok(Outcome::Use) => {}
        Ok(Outcome::Record) => start.reporter.tell(Some(Miss::Warming)),
        Err(miss) => start.reporter.tell(Some(miss)),
    }
    let mut preparation = Preparation { reporter: Some(start.reporter), ..start.preparation };
    if vm.version.update >= vm.release.start.first_update_with_marks {
        preparation.options = options::between_marks(preparation.options);
    }
    trace.elapsed(began, "look up the start-up cache");
    preparation
}

impl FasterStart<'_> {
    fn prepare(
        &mut self,
        plan: &Plan,
        user: Option<&VmOptions>,
        settings: &Settings,
    ) -> Result<Outcome, Miss> {
        let vm = self.vm;
        obstacles::to_any_change(plan, vm)?;
        let user = user.ok_or(Miss::UnreadableRuntime)?;
        let target = plan.target.as_ref().ok_or(Miss::OnlyReports)?;
        self.add_options_that_need_no_cache(user, settings);
        obstacles::to_an_archive(vm, user)?;
        let is_normal = self.reporter.purpose == Purpose::Normal;
        let cache = if is_normal { Cache::open(settings) } else { Cache::find(settings) };
        let cache = cache.map_err(Miss::NoCache)?;
        let may_write = is_normal && files::may_write(&cache.folder);
        // The digests of the jars could be neither used nor kept.
        if is_normal
            && !may_write
            && cache.folders(&vm.describe(target, user).program.name()).next().is_none()
        {
            return Err(Miss::NoArchive);
        }
        let is_warming = matches!(self.reporter.purpose, Purpose::Warm(_));
        let mut seen = look_up::observe(target, vm, user, cache, is_warming)?;
        self.reporter.report.key = Some(seen.own_key.clone());
        self.reporter.report.exclusion = seen.exclusion;
        if let Purpose::Warm(stem) = &self.reporter.purpose {
            let record = Record { folder: stem.with_extension("record") };
            let recording = Recording::begin(record, seen.run, None, vm).ok();
            self.learn(Learning { recording, ..Learning::default() });
            return Ok(Outcome::Record);
        }

        let facts = Vec::from_iter(seen.candidates.iter().map(|one| one.facts(&seen.own_key)));
        let decision = decision::decide(&facts, seen.notes.short_runs(&seen.own_key));
        if may_write {
            self.update_cache(&mut seen, &decision);
        } else {
            self.reporter.report.class_path = seen.run.class_path.clone();
        }
        match decision.archive {
            Ok(chosen) => self.use_archive(seen.candidates.swap_remove(chosen), seen, user),
            Err(Miss::NoArchive) => {
                let cause = layout::cause_of(&seen.run.program.layout, user);
                Err(cause.map_or(Miss::NoArchive, Miss::NoArchiveWith))
            }
            Err(miss) => Err(miss),
        }
    }

    fn add_options_that_need_no_cache(&mut self, user: &VmOptions, settings: &Settings) {
        let start = &self.vm.release.start;
        if !user.has(HIDING) && !user.has(options::FORBID_ANY_CHANGE) {
            if settings.start == Start::Quick {
                self.preparation.options = quick::flags(user, start);
                self.reporter.report.has_quick_flags = Some(!self.preparation.options.is_empty());
            }
            if start.has_archives {
                self.preparation.options.extend(self.reporter.option_for_log());
            }
        }
        if self.vm.started_over {
            self.preparation.is_second_vm = true;
            self.preparation.defer_jmx(user);
        }
    }

    /// Does or arranges all that a launch writes to the cache, now or at its end.
    fn update_cache(&mut self, seen: &mut Observation, decision: &Decision) {
        let chosen = decision.archive.as_ref().ok().and_then(|&index| seen.candidates.get(index));
        let own = seen.candidates.iter().find(|one| one.entry.key() == seen.own_key);
        if let Some(used) = chosen.or(own) {
            used.entry.mark_used();
        }
        // An earlier builder may have been killed, or never have started.
        let has_waiting_record =
            seen.candidates.iter().any(|one| one.entry.record().waits_for_builder());
        if (has_waiting_record || seen.cache.is_due_for_trimming())
            && let Ok(starter) = Starter::new(seen.cache.clone(), seen.run.program.java()).checked()
        {
            starter.start();
        }
        let recording = decision.record.and_then(|scope| {
            let tell =
                |obstacle: &Bytes| self.reporter.trace(&cat!("no record is made: ", obstacle));
            self.begin_record(seen, scope).inspect_err(tell).ok()
        });
        let hit = chosen.and_then(|chosen| self.begin_hit(chosen, &seen.own_key));
        let path = seen.cache.notes_of(&seen.run.program);
        seen.notes.write(&path);
        let notes = Some((path, seen.own_key.clone()));
        self.learn(Learning { recording, notes, hit, ..Learning::default() });
    }

    fn begin_hit(&self, chosen: &Candidate, own_key: &str) -> Option<Hit> {
        for mark in &chosen.fit.as_ref().ok()?.held.cleared_marks {
            let _ = fs::remove_file(mark);
        }
        let own_index = chosen.index.as_ref().filter(|_| chosen.entry.key() == own_key);
        Some(Hit {
            unavoidable: own_index.map(|index| index.unavoidable.clone()).unwrap_or_default(),
            mark: RunMark::set(&chosen.archive()?.folder.to_path()).ok(),
            library_for_agents: self.vm.root.join("lib").join(jdk_files::LIBINSTRUMENT),
        })
    }

    /// The error says why this run cannot record.
    fn begin_record(&self, seen: &Observation, scope: Scope) -> Result<Arc<Recording>, Bytes> {
        let mut run = seen.run.clone();
        if scope == Scope::JarsOfOtherArchives {
            let known = || {
                seen.candidates
                    .iter()
                    .filter_map(Candidate::archive)
                    .flat_map(|archive| &archive.jars)
            };
            run.wanted_jars.retain(|&content| known().any(|jar| jar.content == content));
        }
        let entry = seen.cache.entry(&run.program.key_for(&run.wanted_jars));
        let starter = Starter::new(seen.cache.clone(), run.program.java()).checked()?;
        let is_foreign = entry.folder.symlink_metadata().is_ok() && !entry.is_trusted();
        if is_foreign || entry.record().waits_for_builder() {
            // The builder also removes an entry that we cannot trust.
            starter.start();
            return Err(message!("the archive is being built"));
        }
        if !seen.cache.has_room(0) {
            return Err(message!("there is too little room in {}", seen.cache.folder));
        }
        Recording::begin(entry.record(), run, Some(starter), self.vm).map_err(|error| {
            match error.kind() {
                ErrorKind::WouldBlock => message!("another process is recording"),
                _ => message!("cannot write in {}: {}", entry.folder, os::describe(&error)),
            }
        })
    }

    fn learn(&mut self, learning: Learning) {
        if let Some(recording) = &learning.recording {
            self.reporter.trace(b"recording this run");
            self.preparation.options.extend(recording.options.iter().cloned());
        }
        self.preparation.learning = Some(learning.until_exit());
    }

    fn use_archive(
        &mut self,
        chosen: Candidate,
        seen: Observation,
        user: &VmOptions,
    ) -> Result<Outcome, Miss> {
        let fit = chosen.fit?;
        let Some(Index { archive: Some(archive), .. }) = chosen.index else {
            return Err(Miss::NoArchive);
        };
        // Threads of the program may load classes until the process ends.
        std::mem::forget(fit.held.lock);
        let notes = seen.cache.notes_of(&seen.run.program);
        let switch = ClassPathSwitch {
            folder: archive.folder.to_path(),
            class_path: seen.run.class_path,
            absent_jars: seen.run.absent_jars,
            jar_queue: self.vm.release.start.jar_queue,
            stand_ins: fit.stand_ins,
            has_unnamed_main_class: seen.run.program.has_unnamed_main_class,
        };
        self.preparation.options.extend(switch.options(user, &self.vm.release.start));
        let mut start_over = None;
        if !switch.stand_ins.is_empty() {
            self.preparation.defer_jmx(user);
            start_over = self.vm.prepare_start_over.map(|prepare| prepare());
        }
        self.reporter.report.key = Some(chosen.entry.key());
        self.reporter.report.archive = Some(archive);
        let reporter = self.reporter.clone();
        let on_result: OnSwitchResult = Box::new(move |miss| {
            reporter.tell(miss.clone());
            let Some(miss) = miss else { return };
            if reporter.purpose == Purpose::Normal {
                Notes::update(&notes, |notes| notes.add_refusal(fit.attempt));
            }
            if let Some(start_over) = start_over.as_ref().filter(|_| miss != Miss::Refused) {
                start_over();
            }
        });
        self.preparation.switch = Some((switch, on_result));
        Ok(Outcome::Use)
    }
}
