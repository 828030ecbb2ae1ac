//! `jli cache explain`.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use jli_core::installation::settings::Start;
use jli_core::start::entry::Entry;
use jli_core::start::recipe::Recipe;
use jli_core::start::report::Outcome;
use serde_json::{Value, json};

use super::class_sources::{ClassSources, LeftOut};
use super::difference::{self, Difference};
use super::list::key_of;
use super::trial::{Jvm, Trial};
use super::{Setup, shown};
use crate::cache::cli::TrialArgs;
use crate::warn;

/// The text form names no more sources than this. The JSON has all.
const MOST_SOURCES_SHOWN: usize = 12;

struct Explanation {
    jvm: Jvm,
    is_hit: bool,
    sources: ClassSources,
    left_out: Vec<LeftOut>,
    /// For a miss, the key of the entry that is most like the launch's own.
    nearest: Option<(String, Vec<Difference>)>,
}

/// Ends with 1 after a miss, and else with the command's status.
pub fn explain(setup: &Setup, args: &TrialArgs, as_json: bool) -> Result<ExitCode> {
    let mut trial = Trial::new(setup, args)?;
    trial.keeps_stdout_free = true;
    let ending = trial.run()?;
    let entries = setup.cache().map(|cache| cache.entries()).unwrap_or_default();
    let all: Vec<_> = ending.jvms.into_iter().map(|jvm| Explanation::new(jvm, &entries)).collect();
    if as_json {
        say!("{:#}", Value::from_iter(all.iter().map(Explanation::json)));
    } else {
        all.iter().for_each(Explanation::print);
    }
    ensure!(!all.is_empty(), "the command started no JVM on this library");
    if setup.settings.start == Start::Stock {
        warn("this was with JLI_START=cached, which is not set here");
    }
    Ok(if all.iter().all(|one| one.is_hit) { ending.status } else { 1 }.into())
}

impl Explanation {
    fn new(jvm: Jvm, entries: &[Entry]) -> Self {
        let (is_hit, sources) =
            (jvm.report.outcome == Outcome::Hit, ClassSources::of(&jvm.load_log));
        let (mut left_out, mut nearest) = (Vec::new(), None);
        if let Some(recipe) = &jvm.report.recipe {
            left_out = sources.left_out(recipe, is_hit);
            if !is_hit {
                nearest = nearest_to(recipe, entries);
            }
        }
        Self { jvm, is_hit, sources, left_out, nearest }
    }

    /// `None` if the VM has not logged its classes, as 8 cannot.
    fn share(&self) -> Option<f64> {
        let ClassSources { archived, loaded, .. } = self.sources;
        (loaded > 0).then(|| archived as f64 / loaded as f64)
    }

    fn print(&self) {
        let report = &self.jvm.report;
        say!("{} on {} (process {})", shown(&report.program), report.root.display(), self.jvm.pid);
        say!("  {}: {}", if self.is_hit { "hit" } else { "miss" }, shown(&report.detail));
        if let Some((key, differences)) = &self.nearest {
            for Difference { subject, here, there } in differences {
                say!("  differs from entry {key:.8} in {subject}: {here}, against {there}");
            }
        }
        if let Some(share) = self.share() {
            let ClassSources { archived, loaded, .. } = self.sources;
            say!(
                "  {:.0}% of the classes came from an archive ({archived} of {loaded})",
                share * 100.0
            );
        }
        for LeftOut { source, classes, reason } in self.left_out.iter().take(MOST_SOURCES_SHOWN) {
            say!("  left out: {source} ({classes} loaded): {reason}");
        }
        if self.left_out.len() > MOST_SOURCES_SHOWN {
            say!(
                "  left out: {} more, which --json lists",
                self.left_out.len() - MOST_SOURCES_SHOWN
            );
        }
    }

    fn json(&self) -> Value {
        let report = &self.jvm.report;
        let difference =
            |one: &Difference| json!({"in": one.subject, "here": one.here, "there": one.there});
        let nearest = self.nearest.as_ref().map(|(key, differences)| {
            json!({"key": key, "differences": Value::from_iter(differences.iter().map(difference))})
        });
        let left_out = |one: &LeftOut| json!({"source": one.source, "classes": one.classes, "reason": one.reason});
        json!({
            "pid": self.jvm.pid,
            "program": shown(&report.program),
            "home": report.root.to_string_lossy(),
            "hit": self.is_hit,
            "reason": (!self.is_hit).then(|| shown(&report.detail)),
            "key": report.recipe.as_ref().map(Recipe::key),
            "nearest": nearest,
            "loaded_classes": self.share().map(|_| self.sources.loaded),
            "archived_classes": self.share().map(|_| self.sources.archived),
            "share": self.share(),
            "left_out": Value::from_iter(self.left_out.iter().map(left_out)),
        })
    }
}

fn nearest_to(recipe: &Recipe, entries: &[Entry]) -> Option<(String, Vec<Difference>)> {
    let compare =
        |entry: &Entry| Some((key_of(entry), difference::between(recipe, &entry.recipe()?)));
    let distance = |differences: &[Difference]| {
        (differences.iter().any(|one| one.subject == "program"), differences.len())
    };
    entries.iter().filter_map(compare).min_by_key(|(_, differences)| distance(differences))
}
