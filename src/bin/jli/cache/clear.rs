//! `jli cache clear`.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use jli_core::start::stored::{Cache, Entry, root};

use crate::output::warn;

/// Removes nothing unless each key names one entry.
pub fn clear(cache: &Cache, keys: &[String]) -> Result<()> {
    let named = keys.iter().map(|key| entry_with(key, cache)).collect::<Result<Vec<_>>>()?;
    if !cache.folder.exists() {
        return Ok(());
    }
    let complaint = || format!("cannot clear {}", cache.folder.display());
    let _lock = cache.lock().with_context(complaint)?;
    for entry in if keys.is_empty() { cache.folders("").collect() } else { named } {
        if !entry.remove().with_context(complaint)? && entry.folder.exists() {
            warn(&format!(
                "a running program still needs files in {}; they go later",
                entry.folder.display()
            ));
        }
    }
    if keys.is_empty() {
        cache.remove_stray_notes(Duration::ZERO);
        root::remove_other_versions(&cache.folder, Duration::ZERO);
    }
    Ok(())
}

fn entry_with(key: &str, cache: &Cache) -> Result<Entry> {
    match Vec::from_iter(cache.folders(key)).as_slice() {
        [entry] if !key.is_empty() => Ok(entry.clone()),
        [] | [_] => bail!("no entry has the key '{key}'; jli cache list shows the keys"),
        several => bail!("{} entries have a key that starts with '{key}'", several.len()),
    }
}
