//! What keeps a launch from the cache, before any file of it is read.

use std::path::Path;

use super::StartingVm;
use super::cache::Cache;
use super::hand_over::Timing;
use super::reasons::{Exclusion, Miss};
use crate::command::Plan;
use crate::command::vm_options::{CLASS_PATH, HIDING, VmOptions};
use crate::hotspot::options::{FORBID_ANY_CHANGE, JMX};
use crate::hotspot::{self, allowed};
use crate::message;
use crate::os::{self, files, jdk_files};
use crate::release::Release;
use crate::text::BytesExt;
use crate::vm::agent;

/// The VM keeps an archive open, and a recording some files. They must not be the program's last.
const LEAST_SPARE_DESCRIPTORS: usize = 32;

/// All the options that the VM will read, or why this launch must stay as it is.
pub fn to_any_change(plan: &Plan, given: &VmOptions, vm: &StartingVm) -> Result<VmOptions, Miss> {
    if plan.dry_run || plan.reports != Default::default() {
        return Err(Miss::OnlyReports);
    }
    let is_server = vm.libjvm.ends_with(Path::new("server").join(jdk_files::LIBJVM));
    if !vm.is_hotspot || !vm.libjvm.starts_with(vm.root) || !is_server {
        return Err(Miss::ForeignVm);
    }
    let all = given.with_those_of_runtime(vm.root).map_err(|_| Miss::UnreadableRuntime)?;
    match all.last(HIDING).or_else(|| all.last(FORBID_ANY_CHANGE)) {
        Some((option, _)) => Err(Miss::Option(option.text.before("=").into())),
        None => Ok(all),
    }
}

pub fn to_the_cache() -> Result<(), Miss> {
    if os::process::is_secure_execution() {
        Err(Miss::SecureExecution)
    } else if !files::has_spare_descriptors(LEAST_SPARE_DESCRIPTORS) {
        Err(Miss::FewDescriptors)
    } else if files::is_a_stream_closed() {
        // A file of ours would get its number, and the program's output.
        Err(Miss::NoCache(message!("a standard stream is closed")))
    } else {
        Ok(())
    }
}

pub fn to_an_archive(vm: &StartingVm, options: &VmOptions) -> Result<(), Miss> {
    let feature = vm.version.feature;
    if vm.started_over {
        Err(Miss::StartedOver)
    } else if !vm.release.start.has_archives {
        Err(Miss::NoArchivesOn(feature))
    } else if !Release::is_tested(feature) {
        Err(Miss::UntestedRelease(feature))
    } else {
        allowed::obstacle(options, feature).map_or(Ok(()), |name| Err(Miss::Option(name.into())))
    }
}

/// Why the launch can have an archive of the JDK's classes only.
pub fn to_stand_ins(vm: &StartingVm, user: &VmOptions, cache: &Cache) -> Option<Exclusion> {
    let timing = Timing::for_options(user);
    let comes_after_ours =
        |prefix| user.last(&[prefix]).is_some_and(|(option, _)| option.comes_last());
    if user.has(&["--module-path"]) {
        // The VM would prefer an archived class to a module's, and give modules the wrong package.
        Some(Exclusion::ModulePath)
    } else if vm.start_over.is_none() || timing == Timing::BeforeAgents && !agent::can_be_found() {
        Some(Exclusion::Host)
    } else if comes_after_ours(CLASS_PATH) || timing == Timing::BeforeJmx && comes_after_ours(JMX) {
        Some(Exclusion::LateOption)
    } else if !hotspot::can_hold_stand_ins(&cache.folder) {
        Some(Exclusion::OddCacheFolder)
    } else {
        None
    }
}
