//! `jli cache warm`.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use jli_core::os::{files, trust};
use jli_core::start::builder::{Builder, Occasion};
use jli_core::start::stored::report::WARM_VARIABLE;
use jli_core::start::stored::{Cache, Miss, Record, Run};

use super::setup::Setup;
use super::watched::{Jvm, WatchedCommand};
use crate::cache::cli::CommandArgs;
use crate::os::{self, processes};
use crate::output::{shown, warn};

/// The JVMs record into the command's own folder, so the cache changes only once a build is finished.
pub fn warm(setup: &Setup, args: &CommandArgs, is_shared: bool) -> Result<ExitCode> {
    let Cache { folder, .. } = setup.cache(Cache::find)?;
    let root = folder.with_file_name("");
    let mut watched = WatchedCommand::new(args)?;
    os::preload(&mut watched.command, &setup.library)?;
    watched.command.env(WARM_VARIABLE, "1").env("JLI_START", "cached").env("JLI_CACHE_DIR", &root);
    let ending = watched.run()?;
    if ending.status != 0 {
        warn("the command has failed, so the cache stays as it is");
        return Ok(ending.status.into());
    }
    let stands_back = |jvm: &Jvm| match &jvm.report.miss {
        Some(Miss::Options { watching, .. }) => !watching.is_empty(),
        miss => {
            matches!(miss, Some(Miss::AgentCouldTell(_) | Miss::NoArchivesOn(_) | Miss::SmallHeap))
        }
    };
    let wanted = records_by_entry(&ending.jvms);
    if wanted.is_empty() && !ending.jvms.iter().any(stands_back) {
        bail!("no JVM recorded its classes");
    }

    // Opening the cache creates these, for this user alone.
    let missing_folders = root.ancestors().take_while(|folder| !folder.exists());
    let missing_folders = Vec::from_iter(missing_folders.map(PathBuf::from));
    let cache = setup.cache(Cache::open)?;
    let _lock = cache.lock().with_context(|| format!("cannot lock {}", cache.folder.display()))?;
    let is_called_off = &|| processes::interruption().is_some();
    let builder = Builder {
        cache: &cache,
        library: &setup.library,
        occasion: Occasion::Warming,
        is_called_off,
    };
    let mut failures = 0;
    for (run, records) in wanted.into_values() {
        let program = shown(&run.name);
        cache.trim();
        let outcome = builder.build(run, &records);
        cache.trim();
        if let Err(why) = outcome {
            ensure!(!is_called_off(), "interrupted");
            warn(&format!("{program} gets no archive: {}", shown(&why.text())));
            failures += usize::from(!why.is_about_agent());
        }
    }
    if is_shared {
        share(&cache, &missing_folders)
            .with_context(|| format!("cannot share {}", cache.folder.display()))?;
    }
    ensure!(failures == 0, "not every archive could be built");
    Ok(ExitCode::SUCCESS)
}

fn records_by_entry(jvms: &[Jvm]) -> BTreeMap<String, (Run, Vec<Record>)> {
    let mut wanted = BTreeMap::new();
    for Jvm { report, record, .. } in jvms {
        let (Some(key), Some(run)) = (report.key.clone(), record.run()) else {
            let reason = match report.miss {
                Some(Miss::Warming) => {
                    "it has not reached its main class, or ran as another user".into()
                }
                _ => shown(&report.detail()),
            };
            warn(&format!("{} gets no archive: {reason}", shown(&report.name)));
            continue;
        };
        wanted.entry(key).or_insert((run, Vec::new())).1.push(record.clone());
    }
    wanted
}

fn share(cache: &Cache, created_folders: &[PathBuf]) -> io::Result<()> {
    for folder in created_folders.iter().chain([&cache.folder]) {
        files::let_all_read(folder)?;
    }
    for entry in cache.entries() {
        entry.publish()?;
    }
    for folder in cache.folder.ancestors() {
        if !trust::serves_all_users(&folder.metadata()?) {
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
