//! Which of a JVM's classes did not come from the archive, and why.

use std::collections::BTreeMap;
use std::path::PathBuf;

use bstr::ByteSlice;
use jli_core::hotspot::load_log::{Load, LoadedFrom, Loader};
use jli_core::os::{ToPath, paths};
use jli_core::start::stored::{Archive, ClassPathEntry, Report, StandIn, names};

use crate::output::shown;

const OWN_LOADER: &str = "a loader of the program's own defines them";
const FAT_JAR: &str = "Spring Boot's loader defines them; unpack the fat jar with `jar -xf`, and start \
                       its Start-Class with -cp 'BOOT-INF/classes:BOOT-INF/lib/*'";
const UNRECORDED: &str =
    "no recorded run has loaded them; further runs like this one, or jli cache warm, add them";
const PASSED_OVER: &str = "the VM archives no class that it cannot link ahead of a run, as when that refers to an optional \
                           library; they load as usual";

pub struct LeftOut {
    pub source: String,
    pub classes: usize,
    pub reason: &'static str,
}

/// The sources with the most classes come first. After a miss, only lasting reasons count.
pub fn of(loads: &[Load], report: &Report) -> Vec<LeftOut> {
    let archive = report.archive.as_ref().filter(|_| report.miss.is_none());
    let entries = entries_by_real_path(report);
    let mut counts: BTreeMap<_, usize> = BTreeMap::new();
    for load in loads {
        let found = match load.source {
            LoadedFrom::Archive => None,
            LoadedFrom::Jdk => archive.map(|_| {
                (
                    "the JDK".into(),
                    "no recorded run has loaded them, or the VM does not archive their kind",
                )
            }),
            LoadedFrom::Generated => {
                Some(("made at run time".into(), "lambdas, proxies and their like have no file"))
            }
            LoadedFrom::Unstated if load.loader == Loader::Own => {
                Some(("no stated source".into(), OWN_LOADER))
            }
            LoadedFrom::Unstated => {
                Some(("no stated source".into(), "the program defines them from bytes of its own"))
            }
            LoadedFrom::Url(url) if load.loader == Loader::Application => {
                let path = paths::without_final_separator(&paths::from_url(url)).to_path();
                let entry = paths::real(&path).ok().and_then(|real| entries.get(&real).copied());
                let name =
                    entry.map_or_else(|| path.display().to_string(), |entry| shown(&entry.path));
                reason_on_class_path(&load.name, entry, report, archive)
                    .map(|reason| (name, reason))
            }
            LoadedFrom::Url(url) if load.loader == Loader::Own => {
                Some(match url.split_once_str("BOOT-INF/") {
                    Some((fat_jar, _)) => (shown(fat_jar), FAT_JAR),
                    None => (shown(url), OWN_LOADER),
                })
            }
            LoadedFrom::Url(url) => Some((
                shown(url),
                "an agent has changed them, or added them to the boot class path",
            )),
        };
        if let Some(key) = found {
            *counts.entry(key).or_default() += 1;
        }
    }
    let left_out = |((source, reason), classes)| LeftOut { source, classes, reason };
    let mut all: Vec<_> = counts.into_iter().map(left_out).collect();
    all.sort_by_key(|one| std::cmp::Reverse(one.classes));
    all
}

/// The VM names a stand-in as the source of a class that a late agent has changed.
fn entries_by_real_path(report: &Report) -> BTreeMap<PathBuf, &ClassPathEntry> {
    let mut entries = BTreeMap::new();
    for entry in &report.class_path {
        entries.extend(paths::real(&entry.path.to_path()).ok().map(|real| (real, entry)));
        if let Some(archive) = &report.archive
            && let Some(number) =
                archive.jars.iter().position(|jar| entry.content() == Some(jar.content))
        {
            entries.insert(StandIn::path(&archive.folder.to_path(), number), entry);
        }
    }
    entries
}

fn reason_on_class_path(
    class: &[u8],
    entry: Option<&ClassPathEntry>,
    report: &Report,
    archive: Option<&Archive>,
) -> Option<&'static str> {
    if let Some(exclusion) = report.exclusion {
        return Some(exclusion.text());
    }
    // The launch has done without the cache before it looked at the class path.
    report.key.as_ref()?;
    let Some(entry) = entry else { return Some("it was not on the class path at the start") };
    let Some(jar) = &entry.jar else { return Some("folders are not archived") };
    if let Some(guard) = jar.guard {
        return Some(guard.text());
    }
    let archive = archive?;
    let index =
        archive.left_out.binary_search_by_key(&names::hash_of_class(class), |&(hash, _)| hash);
    Some(match index.ok().map(|index| &archive.left_out[index].1) {
        _ if archive.jars.iter().all(|known| Some(known.content) != jar.content) => {
            "it is new or keeps changing, so the archive was made without it"
        }
        Some(exclusion) => exclusion.text(),
        None if archive.names.has_class(class) => PASSED_OVER,
        None => UNRECORDED,
    })
}
