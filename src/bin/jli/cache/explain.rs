//! `jli cache explain`.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use jli_core::hotspot::load_log::{self, Load, LoadedFrom};
use jli_core::installation::identity;
use jli_core::jdks;
use serde_json::{Value, json};

use super::left_out::{self, LeftOut};
use super::watched::{Jvm, WatchedCommand};
use crate::cache::cli::CommandArgs;
use crate::jdk::Jdk;
use crate::output::shown;

/// The text form names no more sources than this. The JSON has all.
const MOST_SOURCES_SHOWN: usize = 12;

struct Explanation<'a> {
    jvm: &'a Jvm,
    is_hit: bool,
    loaded: usize,
    archived: usize,
    left_out: Vec<LeftOut>,
}

/// Runs the command with nothing preloaded or set. Ends with 1 after a miss, and else with its status.
pub fn explain(args: &CommandArgs, as_json: bool, min_share: Option<f64>) -> Result<ExitCode> {
    let mut watched = WatchedCommand::new(args)?;
    let program = PathBuf::from(watched.command.get_program());
    watched.keeps_stdout_free = true;
    let ending = watched.run()?;
    let all: Vec<_> = ending.jvms.iter().map(Explanation::new).collect();
    if as_json {
        say!("{:#}", Value::from_iter(all.iter().map(Explanation::json)));
    } else {
        all.iter().for_each(Explanation::print);
    }
    let mut libraries: Vec<_> = ending.libraries.into_values().collect();
    if all.is_empty() {
        // A JVM may have been too brief to be seen.
        let on_path = || Jdk::at(&jdks::java_on_path().next()?).ok();
        let jdk = Jdk::at(&program).ok().or_else(on_path).or_else(Jdk::in_environment);
        libraries.extend(jdk.and_then(|jdk| jdk.folders.launcher_library()));
    }
    let is_stock = |library: &&PathBuf| {
        fs::read(library).is_ok_and(|file| identity::version_in(&file).is_none())
    };
    if let Some(stock) = libraries.iter().find(is_stock) {
        bail!(
            "{} is the stock library, which has no cache; run jli install on its JDK, \
             or try it with: jli run -- jli cache explain …",
            stock.display()
        );
    }
    ensure!(!all.is_empty(), "the command started no JVM on this library");
    let is_below = |one: &&Explanation| {
        min_share.is_some_and(|least| one.share().unwrap_or(0.0) * 100.0 < least)
    };
    if let (Some(one), Some(least)) = (all.iter().find(is_below), min_share) {
        bail!(
            "less than {least}% of the classes of {} came from the archive",
            shown(&one.jvm.report.name)
        );
    }
    Ok(if all.iter().all(|one| one.is_hit) { ending.status } else { 1 }.into())
}

impl<'a> Explanation<'a> {
    fn new(jvm: &'a Jvm) -> Self {
        let loads: Vec<_> = load_log::loads_in(&jvm.load_log).collect();
        let is_hit = jvm.report.miss.is_none();
        // After a miss, the VM has used the JDK's own archive.
        let is_archived = |load: &&Load| is_hit && load.source == LoadedFrom::Archive;
        Self {
            jvm,
            is_hit,
            loaded: loads.len(),
            archived: loads.iter().filter(is_archived).count(),
            left_out: left_out::of(&loads, &jvm.report),
        }
    }

    /// `None` if the VM has not logged its classes, as 8 cannot.
    fn share(&self) -> Option<f64> {
        (self.loaded > 0).then(|| self.archived as f64 / self.loaded as f64)
    }

    fn reason_for_quick_flags(&self) -> &'static str {
        match self.jvm.report.has_quick_flags {
            Some(true) => "added, since JLI_START is quick",
            Some(false) => "not added, since the user's options tune those areas",
            None => "not added, since JLI_START is not quick, or this VM gets nothing of ours",
        }
    }

    fn print(&self) {
        let Self { jvm: Jvm { report, pid, .. }, archived, loaded, .. } = self;
        say!("{} on {} (process {pid})", shown(&report.name), shown(&report.root));
        say!("  {}: {}", if self.is_hit { "hit" } else { "miss" }, shown(&report.detail()));
        match &report.late_profiling_off {
            None => say!("  late profiling: on"),
            Some(off) => say!("  late profiling: off: {}", shown(&off.text())),
        }
        if report.has_quick_flags.is_some() {
            say!("  quick's flags: {}", self.reason_for_quick_flags());
        }
        if let Some(share) = self.share().filter(|_| self.is_hit) {
            say!(
                "  {:.0}% of the classes came from the archive ({archived} of {loaded})",
                share * 100.0
            );
        }
        for LeftOut { source, classes, reason } in self.left_out.iter().take(MOST_SOURCES_SHOWN) {
            say!("  left out: {source} ({classes} loaded): {reason}");
        }
        if let more @ 1.. = self.left_out.len().saturating_sub(MOST_SOURCES_SHOWN) {
            say!("  left out: {more} more, which --json lists");
        }
    }

    fn json(&self) -> Value {
        let report = &self.jvm.report;
        let left_out = |one: &LeftOut| json!({"source": one.source, "classes": one.classes, "reason": one.reason});
        json!({
            "pid": self.jvm.pid,
            "program": shown(&report.name),
            "home": shown(&report.root),
            "hit": self.is_hit,
            "reason": (!self.is_hit).then(|| shown(&report.detail())),
            "quick": report.has_quick_flags == Some(true),
            "quick_reason": self.reason_for_quick_flags(),
            "late_profiling": report.late_profiling_off.is_none(),
            "late_profiling_reason": report.late_profiling_off.as_ref().map(|off| shown(&off.text())),
            "key": report.key,
            "loaded_classes": self.share().map(|_| self.loaded),
            "archived_classes": self.share().map(|_| self.archived),
            "share": self.share(),
            "left_out": Value::from_iter(self.left_out.iter().map(left_out)),
        })
    }
}
