//! The machine's memory and processors, and what this process's limits leave to spare.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use rustix::process::{Resource, getrlimit};

use super::{files, process};
use crate::os::ToPath;
use crate::text::{self, BytesExt};

const CGROUPS: &str = "/sys/fs/cgroup";

/// The installed hardware, whatever the affinity or cgroup of this process.
pub struct Machine {
    pub pages: u64,
    pub page_size: u64,
    pub processors: u64,
}

pub fn machine() -> Machine {
    // SAFETY: `sysconf` takes any name.
    let ask = |name| u64::try_from(unsafe { libc::sysconf(name) }).unwrap_or(0);
    Machine {
        pages: ask(libc::_SC_PHYS_PAGES),
        page_size: ask(libc::_SC_PAGESIZE),
        processors: ask(libc::_SC_NPROCESSORS_CONF),
    }
}

/// Whether `wanted` more threads would fit under both `ulimit -u` and the cgroups' limits.
pub fn has_spare_threads(wanted: u64) -> bool {
    let fits_in_group = |group: &PathBuf| match number_in(&group.join("pids.max")) {
        Some(limit) => number_in(&group.join("pids.current")).unwrap_or(0) + wanted <= limit,
        None => true,
    };
    user_has_spare_threads(wanted) && control_groups("pids").iter().all(fits_in_group)
}

fn user_has_spare_threads(wanted: u64) -> bool {
    let limit = getrlimit(Resource::Nproc).current.unwrap_or(u64::MAX);
    let fits = |running: u64| running.saturating_add(wanted) <= limit;
    // The machine's total takes one read, and nearly always settles it.
    threads_of_machine().is_some_and(fits) || fits(threads_of_user())
}

/// The limit of `ulimit -v` in bytes, if there is one.
pub fn address_space() -> Option<u64> {
    getrlimit(Resource::As).current
}

fn threads_of_machine() -> Option<u64> {
    let load = fs::read("/proc/loadavg").ok()?;
    let (_, from_total) = load.split_once_str("/")?;
    from_total.before(" ").decimal()
}

fn threads_of_user() -> u64 {
    let mut total = 0;
    for process in files::entries_in(Path::new("/proc")) {
        if let Ok(threads) = process.path().join("task").metadata()
            && threads.uid() == process::user_id()
        {
            // A folder has two links, and one more for each folder in it.
            total += threads.nlink().saturating_sub(2);
        }
    }
    total
}

/// The bytes that can still be allocated before a cgroup's limit is reached. The page cache counts
/// as free, since the kernel gives it up first.
pub fn spare_memory() -> u64 {
    let spare_in = |group: &PathBuf| {
        let limit = memory_limit_of(group)?;
        let statistics = fs::read(group.join("memory.stat")).ok()?;
        let used: u64 = text::lines(&statistics)
            .filter_map(|line| line.split_once_str(" "))
            .filter(|(name, _)| name.is_any(&["anon", "shmem", "total_rss", "total_shmem"]))
            .filter_map(|(_, value)| value.decimal::<u64>())
            .sum();
        Some(limit.saturating_sub(used))
    };
    control_groups("memory").iter().filter_map(spare_in).min().unwrap_or(u64::MAX)
}

/// The memory from which the VM derives its heap size: the machine's, or the container's.
pub fn usable_memory() -> u64 {
    let machine = machine();
    let groups = control_groups("memory");
    let limits = groups.iter().filter_map(|group| memory_limit_of(group));
    limits.fold(machine.pages.saturating_mul(machine.page_size), u64::min)
}

fn memory_limit_of(group: &Path) -> Option<u64> {
    number_in(&group.join("memory.max")).or_else(|| number_in(&group.join("memory.limit_in_bytes")))
}

/// The folders of this process's cgroup and of those above it, in version 1 or 2. In a container
/// only the topmost may exist.
fn control_groups(controller: &str) -> Vec<PathBuf> {
    let memberships = fs::read("/proc/self/cgroup").unwrap_or_default();
    let mut folders = Vec::new();
    for line in text::lines(&memberships) {
        let Some((_, after_number)) = line.split_once_str(":") else { continue };
        let Some((controllers, group)) = after_number.split_once_str(":/") else { continue };
        if controllers.is_empty() || controllers.is_any(&[controller]) {
            let mount = Path::new(CGROUPS).join(controllers.to_path());
            folders.extend(group.to_path().ancestors().map(|group| mount.join(group)));
        }
    }
    folders
}

fn number_in(file: &Path) -> Option<u64> {
    fs::read(file).ok()?.trim_ascii().decimal()
}
