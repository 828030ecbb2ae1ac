//! `jli cache warm`.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail};
use jli_core::os::{files, stamp};
use jli_core::start::builder::{self, Demand};
use jli_core::start::cache::Cache;
use jli_core::start::entry::Activity;
use jli_core::start::report::{Outcome, WARM_VARIABLE};

use super::trial::Trial;
use super::{Setup, shown};
use crate::cache::cli::TrialArgs;
use crate::warn;

/// Ends with the command's status if that is a failure, but builds its archives all the same.
pub fn warm(setup: &Setup, args: &TrialArgs, is_shared: bool) -> Result<ExitCode> {
    let missing_folders = missing_folders(setup);
    let cache = setup.cache()?;
    let mut trial = Trial::new(setup, args)?;
    trial.command.env(WARM_VARIABLE, "1");
    let ending = trial.run()?;

    let mut has_built = false;
    for jvm in &ending.jvms {
        let program = shown(&jvm.report.program);
        let (Some(recipe), Outcome::Recording) = (&jvm.report.recipe, jvm.report.outcome) else {
            warn(&format!("{program} has not recorded its classes: {}", shown(&jvm.report.detail)));
            continue;
        };
        let entry = cache.entry(recipe);
        if entry.activity() == Activity::Recording {
            warn(&format!("{program} is still running, and gets its archive when it ends"));
            continue;
        }
        builder::build(&cache, &entry, &setup.library, Demand::Explicit)
            .map_err(|reason| anyhow!("{program}: {}", shown(&reason)))?;
        has_built = true;
    }
    if !has_built {
        bail!("no JVM recorded its classes");
    }
    if is_shared {
        share(&cache, &missing_folders)
            .with_context(|| format!("cannot share {}", cache.folder.display()))?;
    }
    Ok(ending.status.into())
}

/// Those that opening the cache will create, for this user alone.
fn missing_folders(setup: &Setup) -> Vec<PathBuf> {
    let ancestors = setup.settings.cache_dir.iter().flat_map(|folder| folder.ancestors());
    ancestors.take_while(|folder| !folder.exists()).map(PathBuf::from).collect()
}

fn share(cache: &Cache, created_folders: &[PathBuf]) -> io::Result<()> {
    for folder in created_folders.iter().chain([&cache.folder]) {
        files::let_all_read(folder)?;
    }
    for entry in cache.entries() {
        entry.publish()?;
    }
    for folder in cache.folder.ancestors() {
        if !stamp::serves_all_users(&folder.metadata()?) {
            warn(&format!(
                "other users will not use this cache, since {} is not root's or not open to them; \
                 warm as root, with JLI_CACHE_DIR in a public place",
                folder.display()
            ));
            break;
        }
    }
    Ok(())
}
