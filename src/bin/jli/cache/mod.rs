//! `jli cache`.

pub mod cli;
mod explain;
mod left_out;
mod list;
mod trial;
mod warm;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use jli_core::installation::settings::Settings;
use jli_core::start::cache::Cache;
use jli_core::text::Bytes;

use crate::cache::cli::CacheAction;
use crate::jdk::Jdk;
use crate::os::processes;
use crate::{package, shown, warn};

/// The library and the settings that launches in this environment have.
struct Setup {
    library: PathBuf,
    settings: Settings,
}

pub fn run(action: Option<CacheAction>) -> Result<ExitCode> {
    let outcome = act(action.unwrap_or(CacheAction::List { json: false }));
    match (outcome, processes::interruption()) {
        (Err(error), Some(status)) => {
            warn(&format!("{error:#}"));
            Ok(status.into())
        }
        (outcome, _) => outcome,
    }
}

fn act(action: CacheAction) -> Result<ExitCode> {
    let setup = Setup::find()?;
    match action {
        CacheAction::List { json } => list::list(&setup.cache(Cache::find)?, json),
        CacheAction::Clear => clear(&setup.cache(Cache::find)?)?,
        CacheAction::Warm { shared, trial } => return warm::warm(&setup, &trial, shared),
        CacheAction::Explain { json, min_share, trial } => {
            return explain::explain(&trial, json, min_share);
        }
    }
    Ok(ExitCode::SUCCESS)
}

impl Setup {
    fn find() -> Result<Self> {
        let library = match Jdk::in_environment().and_then(|jdk| jdk.our_library()) {
            Some(library) => library,
            None => package::library()?,
        };
        let (settings, warnings) =
            Settings::load(Some(&library)).map_err(|failure| anyhow!(shown(&failure.text)))?;
        for warning in warnings {
            warn(&shown(&warning));
        }
        Ok(Self { library, settings })
    }

    fn cache(&self, get: fn(&Settings) -> Result<Cache, Bytes>) -> Result<Cache> {
        get(&self.settings)
            .map_err(|reason| anyhow!("there is no usable cache: {}", shown(&reason)))
    }
}

fn clear(cache: &Cache) -> Result<()> {
    if !cache.folder.exists() {
        return Ok(());
    }
    let in_use =
        cache.clear().with_context(|| format!("cannot clear {}", cache.folder.display()))?;
    for entry in in_use {
        warn(&format!(
            "a running program still needs files in {}; they go later",
            entry.folder.display()
        ));
    }
    Ok(())
}
