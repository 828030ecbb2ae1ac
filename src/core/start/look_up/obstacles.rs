//! What keeps a launch from the cache, whatever that holds.

use std::path::Path;

use super::starting_vm::StartingVm;
use crate::command::Plan;
use crate::command::vm_options::{CLASS_PATH, VmOptions};
use crate::hotspot::options::{self, JMX, LATE_AGENTS, WATCHERS};
use crate::hotspot::{self, allowed, layout};
use crate::message;
use crate::os::{self, files, jdk_files};
use crate::release::Release;
use crate::start::stored::{Cache, Exclusion, Miss, Run};
use crate::text::BytesExt;

/// The VM keeps an archive open, and a recording some files. They must not be the program's last.
const LEAST_SPARE_DESCRIPTORS: usize = 32;
/// The string constants of all archived classes lie in the heap, used or not. They take some MiB.
const SMALLEST_HEAP: u64 = 64 << 20;

/// Why this launch must get no option of ours.
pub fn to_any_change(plan: &Plan, vm: &StartingVm) -> Result<(), Miss> {
    let is_server = vm.libjvm.ends_with(Path::new("server").join(jdk_files::LIBJVM));
    if plan.dry_run || plan.reports != Default::default() {
        Err(Miss::OnlyReports)
    } else if !vm.is_hotspot || !vm.libjvm.starts_with(vm.root) || !is_server {
        Err(Miss::ForeignVm)
    } else {
        Ok(())
    }
}

pub fn to_an_archive(vm: &StartingVm, options: &VmOptions) -> Result<(), Miss> {
    let mut watching = Vec::new();
    let mut unknown = Vec::new();
    for name in allowed::obstacles(options, vm.version, &vm.release.start) {
        match WATCHERS.iter().find(|watcher| name.starts_with(watcher.as_bytes())) {
            Some(&watcher) => watching.push(watcher.into()),
            None => unknown.push(name.into()),
        }
    }
    if vm.manifest.as_ref().is_some_and(|manifest| manifest.get("Launcher-Agent-Class").is_some()) {
        watching.push("the jar's Launcher-Agent-Class".into());
    }
    if vm.started_over {
        Err(Miss::StartedOver)
    } else if !vm.release.start.has_archives {
        Err(Miss::NoArchivesOn(vm.version.feature))
    } else if !Release::is_tested(vm.version.feature) {
        Err(Miss::UntestedRelease(vm.version.feature))
    } else if !watching.is_empty() || !unknown.is_empty() {
        Err(Miss::Options { watching, unknown })
    } else if os::process::is_secure_execution() {
        Err(Miss::SecureExecution)
    } else if layout::is_heap_below(SMALLEST_HEAP, options, &vm.release.start) {
        Err(Miss::SmallHeap)
    } else if !files::has_spare_descriptors(LEAST_SPARE_DESCRIPTORS) {
        Err(Miss::FewDescriptors)
    } else if files::is_a_stream_closed() {
        // A file of ours would get its number, and the program's output.
        Err(Miss::NoCache(message!("a standard stream is closed")))
    } else {
        Ok(())
    }
}

/// With any archive in use, an agent that extends the boot class path draws a warning.
pub fn to_a_late_agent(run: &Run, options: &VmOptions) -> Result<(), Miss> {
    let announced = options.last(LATE_AGENTS).map(|(option, _)| option.text.before("="));
    match announced.or(run.jar_with_agent().map(|entry| entry.path.as_slice())) {
        Some(agent) if !run.program.stock_shares => Err(Miss::AgentCouldTell(agent.into())),
        _ => Ok(()),
    }
}

/// Why the launch can have an archive of the JDK's classes only.
pub fn to_stand_ins(vm: &StartingVm, user: &VmOptions, cache: &Cache) -> Option<Exclusion> {
    let comes_after_ours =
        |prefix| user.last(&[prefix]).is_some_and(|(option, _)| option.comes_last());
    if user.has(&["--module-path"]) {
        // The VM would prefer an archived class to a module's, and give modules the wrong package.
        Some(Exclusion::ModulePath)
    } else if vm.prepare_start_over.is_none() {
        Some(Exclusion::Host)
    } else if comes_after_ours(CLASS_PATH) || comes_after_ours(JMX) {
        Some(Exclusion::LateOption)
    } else if options::logs_to_a_file(user) {
        Some(Exclusion::LogFile)
    } else if !hotspot::can_hold_stand_ins(&cache.folder, vm.version, &vm.release.start) {
        Some(Exclusion::OddCacheFolder)
    } else {
        None
    }
}
