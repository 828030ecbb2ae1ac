//! `jli cache list`.

use std::time::UNIX_EPOCH;

use jli_core::os::{files, paths};
use jli_core::start::stored::{Archive, Cache, Entry, Progress, Run};
use serde_json::{Value, json};

use crate::output::shown;

struct Listed {
    entry: Entry,
    run: Run,
    state: &'static str,
    archive: Option<Archive>,
    failure: Option<String>,
}

pub fn list(cache: &Cache, as_json: bool) {
    let has_builder = cache.has_background_builder() || files::is_locked(&cache.folder);
    let all = Vec::from_iter(
        cache.entries().into_iter().filter_map(|entry| Listed::of(entry, has_builder)),
    );
    if as_json {
        return say!("{:#}", Value::from_iter(all.iter().map(Listed::json)));
    }
    let total = mebibytes(all.iter().map(|one| one.entry.size()).sum());
    say!(
        "{}: {} entries, {total} of {} MiB",
        cache.folder.display(),
        all.len(),
        mebibytes(cache.most_bytes)
    );
    let programs = Vec::from_iter(all.iter().map(|one| one.run.program.name()));
    for (one, program) in all.iter().zip(&programs) {
        one.print(programs.iter().filter(|&other| other == program).count() > 1);
    }
}

fn mebibytes(bytes: u64) -> u64 {
    bytes.div_ceil(1 << 20)
}

impl Listed {
    fn of(entry: Entry, has_builder: bool) -> Option<Self> {
        // A build that ends between the two questions must not look as if there had been none.
        let progress = entry.record().progress();
        let index = entry.index();
        let (archive, failure) = index.map_or((None, None), |index| (index.archive, index.failure));
        let state = match (progress, &failure) {
            _ if entry.is_ready() => "ready",
            (Progress::Recording, _) => "recording",
            (Progress::Killed, _) => "killed",
            (Progress::Ended, _) if has_builder => "building",
            (Progress::Ended, _) => "waiting",
            (Progress::Absent, Some(failure)) if failure.is_about_agent() => "skipped",
            (Progress::Absent, Some(_)) => "failed",
            (Progress::Absent, None) => "stale",
        };
        let failure = failure.map(|why| shown(&why.text()));
        Some(Self { run: entry.last_run()?, entry, state, archive, failure })
    }

    fn classes(&self) -> Option<usize> {
        self.archive.as_ref().map(|archive| archive.classes)
    }

    /// The jars tell a program's entries apart.
    fn print(&self, has_siblings: bool) {
        let Self { entry, run, state, .. } = self;
        let key = entry.key();
        let size = mebibytes(entry.size());
        let classes = self.classes().unwrap_or(0);
        say!(
            "{key}  {state:9} {size:4} MiB {classes:6} classes  {} on {}",
            shown(&run.name),
            shown(&run.program.root)
        );
        if !run.program.layout.is_empty() {
            say!("    options: {}", shown(&run.program.layout.join(&b' ')));
        }
        if let Some(archive) = self.archive.as_ref().filter(|_| has_siblings) {
            let names = Vec::from_iter(archive.jars.iter().map(|jar| shown(&jar.file_name)));
            say!("    jars: {}", if names.is_empty() { "none".into() } else { names.join(" ") });
        }
        if let Some(failure) = &self.failure {
            say!(
                "    {}{failure}",
                if *state == "skipped" { "" } else { "the last build failed: " }
            );
        }
    }

    fn json(&self) -> Value {
        let Self { entry, run, .. } = self;
        let last_used = entry.last_used().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        let class_path =
            paths::split_list(&run.stated_class_path).filter(|_| !run.stated_class_path.is_empty());
        json!({
            "key": entry.key(),
            "state": self.state,
            "bytes": entry.size(),
            "classes": self.classes(),
            "failure": self.failure,
            "last_used": last_used.map(|time| time.as_secs()),
            "program": shown(&run.name),
            "home": shown(&run.program.root),
            "release": run.program.feature,
            "directory": shown(&run.directory),
            "class_path": Value::from_iter(class_path.map(shown)),
            "options": Value::from_iter(run.program.layout.iter().map(|option| shown(option))),
        })
    }
}
