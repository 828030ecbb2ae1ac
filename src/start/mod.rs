//! Faster starts: `JLI_START=cached` and `quick`.
//!
//! A first run records the classes that it loads. When it ends, a detached builder turns the
//! record into a class archive, which later runs use for as long as their inputs are unchanged.
//! Whatever goes wrong here, the result is a normal launch.

#![forbid(unsafe_code)]

mod added_flags;
pub mod builder;
pub mod cache;
pub mod class_list;
mod contents;
mod dump;
pub mod entry;
mod huge_pages;
pub mod inputs;
pub mod recipe;
mod user_flags;

use std::path::Path;
use std::time::Instant;

use crate::bytes::{Bytes, BytesExt};
use crate::command::Plan;
use crate::release::Release;
use crate::settings::{Settings, Start};
use crate::trace::Trace;
use crate::{message, os, trace};
pub use added_flags::drop_inherited;
use cache::Cache;
use entry::State;
use recipe::Recipe;
use user_flags::UserFlags;

/// Set by `jli cache warm`, which wants a fresh record and builds the archive itself.
pub const WARM_VARIABLE: &str = "_JLI_WARM";

/// The VM that is about to start.
pub struct Vm<'a> {
    pub root: &'a Path,
    pub libjvm: &'a Path,
    pub is_hotspot: bool,
    pub feature: u32,
    pub full_version: &'a [u8],
    pub release: &'a Release,
}

/// Puts the options for a faster start before those of `plan`, so that the user's win.
pub fn speed_up(plan: &mut Plan, vm: &Vm, settings: &Settings, trace: Trace) {
    let began = Instant::now();
    let user = UserFlags::gather(plan);
    let mut added = Vec::new();
    let outcome = applicable(plan, vm, &user).and_then(|()| {
        if settings.start == Start::Quick {
            added = added_flags::for_quick(&user, &vm.release.start);
        }
        let (options, outcome) = archive_options(plan, vm, &user, settings)?;
        added.extend(options);
        Ok(outcome)
    });
    trace!(
        trace,
        "Start-up cache: {}",
        outcome.unwrap_or_else(|reason| message!("not used: {}", reason))
    );
    trace.elapsed(began, "look up the start-up cache");
    plan.vm_options.splice(..0, added);
}

fn applicable(plan: &Plan, vm: &Vm, user: &UserFlags) -> Result<(), Bytes> {
    if plan.target.is_none() || plan.dry_run || plan.reports != Default::default() {
        return Err(message!("the launcher is asked for a report, not just to run a program"));
    }
    if !vm.is_hotspot || !vm.libjvm.starts_with(vm.root) || !vm.libjvm.ends_with("server/libjvm.so")
    {
        return Err(message!("the VM is not this runtime's HotSpot server VM"));
    }
    user.that_forbids_any_change().map_or(Ok(()), |flag| Err(message!("the user's {} wins", flag)))
}

/// The options that use an archive or record for one, and words for the trace.
fn archive_options(
    plan: &Plan,
    vm: &Vm,
    user: &UserFlags,
    settings: &Settings,
) -> Result<(Vec<Bytes>, Bytes), Bytes> {
    if os::process::is_secure_execution() {
        return Err(message!("secure-execution mode"));
    }
    let update = vm.full_version.cut("_").and_then(|(_, update)| update.before("-").decimal());
    if update.unwrap_or(0) < vm.release.start.first_update {
        return Err(message!("the version {} is too old for it", vm.full_version));
    }
    if let Some(flag) = user.that_forbids_an_archive() {
        return Err(message!("the user's {} wins", flag));
    }
    let recipe =
        Recipe::new(plan, vm, user).ok_or("the working directory or libjvm cannot be examined")?;
    let cache = Cache::open(settings)?;
    let entry = cache.entry(&recipe);
    let warming = os::env::is_set(WARM_VARIABLE);
    let reason = match entry.state() {
        _ if warming => message!("jli cache warm asks for it"),
        State::Ready(archive) => {
            entry.mark_used();
            let options = added_flags::for_archive(&archive, user, &vm.release.start);
            return Ok((options, message!("using {}", archive)));
        }
        State::Building => return Err(message!("the archive is being built")),
        State::Failed => return Err(message!("the last build failed; see {}", entry.log())),
        State::Stale(path) => message!("{} has changed", path),
        State::Empty => message!("there is no archive yet"),
    };
    if std::process::id() == 1 && !warming {
        return Err(message!("{}, and process 1 starts no builder; use jli cache warm", reason));
    }
    if !os::files::may_execute(&recipe.java()) {
        return Err(message!("there is no {} to build an archive with", recipe.java()));
    }
    let lock = entry.begin_recording()?;
    let options = added_flags::for_recording(&entry, &vm.release.start);
    os::process::on_exit(move |_| {
        if entry.finish_recording(&recipe).is_ok() && !warming {
            builder::spawn(&entry, &recipe);
        }
        // The builder waits for this lock, so it reads the record only after the VM is gone.
        std::mem::forget(lock);
    });
    Ok((options, message!("recording, because {}", reason)))
}
