//! `jli cache list`.

use std::time::UNIX_EPOCH;

use jli_core::start::cache::Cache;
use jli_core::start::entry::{Activity, Entry, State};
use jli_core::start::recipe::Recipe;
use serde_json::{Value, json};

use super::{difference, shown};

pub fn list(cache: &Cache, as_json: bool) {
    let entries = cache.entries();
    if as_json {
        return say!("{:#}", Value::from_iter(entries.iter().map(json_of)));
    }
    let mebibytes = |bytes: u64| bytes.div_ceil(1 << 20);
    let total = mebibytes(entries.iter().map(Entry::size).sum());
    say!("{}: {} entries, {total} MiB", cache.folder.display(), entries.len());
    let recipes: Vec<_> = entries.iter().filter_map(Entry::recipe).collect();
    for entry in &entries {
        let recipe = entry.recipe();
        let purpose = recipe
            .as_ref()
            .map(|recipe| format!("{} on {}", shown(&recipe.program), recipe.root.display()));
        let (key, state, size) = (key_of(entry), state_of(entry), mebibytes(entry.size()));
        say!("{key:.8}  {state:9} {size:4} MiB  {}", purpose.unwrap_or_default());
        for line in recipe.map(|recipe| distinction(&recipe, &recipes)).unwrap_or_default() {
            say!("          {line}");
        }
    }
}

/// What sets a recipe apart from the others that would be listed alike.
fn distinction(recipe: &Recipe, all: &[Recipe]) -> Vec<String> {
    let mut lines = Vec::new();
    for other in
        all.iter().filter(|other| (&other.program, &other.root) == (&recipe.program, &recipe.root))
    {
        for found in difference::between(recipe, other) {
            let line = format!("{}: {}", found.subject, found.here);
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
    }
    lines
}

pub fn key_of(entry: &Entry) -> String {
    entry.folder.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn state_of(entry: &Entry) -> &'static str {
    match (entry.state(), entry.activity()) {
        (State::Ready(_), _) => "ready",
        (_, Activity::Recording) => "recording",
        (_, Activity::Interrupted) => "killed",
        (_, Activity::Building) => "building",
        (State::Stale(_) | State::Empty, Activity::Idle) => "stale",
        (State::Failed, Activity::Idle) => "failed",
    }
}

fn json_of(entry: &Entry) -> Value {
    let last_used = entry.last_used().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    let recipe = entry.recipe();
    let recipe = recipe.as_ref();
    json!({
        "key": key_of(entry),
        "state": state_of(entry),
        "bytes": entry.size(),
        "last_used": last_used.map(|time| time.as_secs()),
        "program": recipe.map(|recipe| shown(&recipe.program)),
        "home": recipe.map(|recipe| recipe.root.to_string_lossy()),
        "release": recipe.map(|recipe| recipe.feature),
        "directory": recipe.map(|recipe| recipe.folder_in_key().to_string_lossy()),
        "class_path": recipe.map(|recipe| Value::from_iter(recipe.class_path_entries().map(shown))),
        "options": recipe.map(|recipe| Value::from_iter(recipe.layout.iter().map(|option| shown(option)))),
    })
}
