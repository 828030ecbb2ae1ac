//! `jli cache list`.

use std::time::UNIX_EPOCH;

use jli_core::os::paths;
use jli_core::start::cache::Cache;
use jli_core::start::entry::Entry;
use jli_core::start::reasons::NotBuilt;
use jli_core::start::recipe::Recipe;
use jli_core::start::record::Progress;
use serde_json::{Value, json};

use crate::output::shown;

pub fn list(cache: &Cache, as_json: bool) {
    let entries = cache.entries().into_iter();
    let entries: Vec<_> = entries.filter_map(|entry| Some((entry.recipe()?, entry))).collect();
    if as_json {
        return say!("{:#}", Value::from_iter(entries.iter().map(json_of)));
    }
    let mebibytes = |bytes: u64| bytes.div_ceil(1 << 20);
    let total = mebibytes(entries.iter().map(|(_, entry)| entry.size()).sum());
    say!("{}: {} entries, {total} MiB", cache.folder.display(), entries.len());
    for (recipe, entry) in &entries {
        let (key, state, size) = (entry.key(), state_of(entry), mebibytes(entry.size()));
        let (program, root) = (shown(&recipe.program), shown(&recipe.family.root));
        say!("{key}  {state:9} {size:4} MiB  {program} on {root}");
        if !recipe.family.layout.is_empty() {
            say!("    options: {}", shown(&recipe.family.layout.join(&b' ')));
        }
        let has_siblings =
            entries.iter().filter(|(other, _)| other.family.name() == recipe.family.name()).count()
                > 1;
        match entry.index().map(|index| index.built) {
            Some(Err(why)) => say!("    {}", shown(&why.text())),
            Some(Ok(archive)) if has_siblings => {
                let names: Vec<_> = archive.jars.iter().map(|jar| shown(&jar.file_name)).collect();
                say!(
                    "    jars: {}",
                    if names.is_empty() { "none".into() } else { names.join(" ") }
                );
            }
            _ => {}
        }
    }
}

fn state_of(entry: &Entry) -> &'static str {
    // A build that ends between the two questions must not look as if there had been none.
    match (entry.record().progress(), entry.index().map(|index| index.built)) {
        (_, Some(Ok(_))) if entry.is_ready() => "ready",
        (Progress::Recording, _) => "recording",
        (Progress::Killed, _) => "killed",
        (Progress::Ended, _) => "building",
        (Progress::Absent, Some(Err(NotBuilt::LoadsAgent))) => "skipped",
        (Progress::Absent, Some(Err(_))) => "failed",
        (Progress::Absent, _) => "stale",
    }
}

fn json_of((recipe, entry): &(Recipe, Entry)) -> Value {
    let last_used = entry.last_used().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    let class_path =
        paths::split_list(&recipe.class_path).filter(|_| !recipe.class_path.is_empty());
    json!({
        "key": entry.key(),
        "state": state_of(entry),
        "bytes": entry.size(),
        "last_used": last_used.map(|time| time.as_secs()),
        "program": shown(&recipe.program),
        "home": shown(&recipe.family.root),
        "release": recipe.family.feature,
        "directory": shown(&recipe.directory),
        "class_path": Value::from_iter(class_path.map(shown)),
        "options": Value::from_iter(recipe.family.layout.iter().map(|option| shown(option))),
    })
}
