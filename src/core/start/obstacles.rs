//! What keeps a launch from the cache, before any file of it is read.

use std::path::Path;

use super::StartingVm;
use super::cache::Cache;
use super::reasons::{Exclusion, Miss};
use crate::command::vm_options::{CLASS_PATH, HIDING, VmOptions};
use crate::command::{Mode, Plan, Target};
use crate::formats::jar;
use crate::hotspot::options::{self, FORBID_ANY_CHANGE, JMX, WATCHERS};
use crate::hotspot::{self, allowed};
use crate::message;
use crate::os::{self, files, jdk_files};
use crate::release::Release;
use crate::text::BytesExt;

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

pub fn to_an_archive(target: &Target, vm: &StartingVm, options: &VmOptions) -> Result<(), Miss> {
    let feature = vm.version.feature;
    if vm.started_over {
        Err(Miss::StartedOver)
    } else if !vm.release.start.has_archives {
        Err(Miss::NoArchivesOn(feature))
    } else if !Release::is_tested(feature) {
        Err(Miss::UntestedRelease(feature))
    } else if let Some(name) = WATCHERS.iter().find(|name| options.has(&[name])) {
        Err(Miss::Watched(name.as_bytes().into()))
    } else if target.mode == Mode::Jar && starts_agent(&target.name) {
        Err(Miss::Watched(message!("the agent of {}", target.name)))
    } else {
        allowed::obstacle(options, vm.version, &vm.release.start)
            .map_or(Ok(()), |name| Err(Miss::Option(name.into())))
    }
}

fn starts_agent(jar: &[u8]) -> bool {
    let manifest = jar::open(jar).and_then(|jar| jar.manifest());
    manifest.is_ok_and(|manifest| manifest.get("Launcher-Agent-Class").is_some())
}

/// Why the launch can have an archive of the JDK's classes only.
pub fn to_stand_ins(vm: &StartingVm, user: &VmOptions, cache: &Cache) -> Option<Exclusion> {
    let comes_after_ours =
        |prefix| user.last(&[prefix]).is_some_and(|(option, _)| option.comes_last());
    if user.has(&["--module-path"]) {
        // The VM would prefer an archived class to a module's, and give modules the wrong package.
        Some(Exclusion::ModulePath)
    } else if vm.start_over.is_none() {
        Some(Exclusion::Host)
    } else if comes_after_ours(CLASS_PATH) || comes_after_ours(JMX) {
        Some(Exclusion::LateOption)
    } else if options::logs_to_a_file(user) {
        Some(Exclusion::LogFile)
    } else if !hotspot::can_hold_stand_ins(&cache.folder) {
        Some(Exclusion::OddCacheFolder)
    } else {
        None
    }
}
