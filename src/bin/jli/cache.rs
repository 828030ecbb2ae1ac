//! `jli cache`.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, ensure};
use jli_core::installation::settings::{Settings, Start};
use jli_core::start::WARM_VARIABLE;
use jli_core::start::builder::{self, Demand};
use jli_core::start::cache::Cache;
use jli_core::start::entry::{Activity, State};

use crate::cli::CacheAction;
use crate::jdk::{self, Jdk};
use crate::{os, package, warn};

pub fn run(action: Option<CacheAction>) -> Result<ExitCode> {
    let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
    let library = installed_library().map_or_else(package::library, Ok)?;
    let (settings, warnings) =
        Settings::load(Some(&library)).map_err(|failure| anyhow!(text(failure.text)))?;
    warnings.into_iter().for_each(|warning| warn(&text(warning)));
    let cache = Cache::open(&settings)
        .map_err(|reason| anyhow!("there is no usable cache: {}", text(reason)))?;
    match action.unwrap_or(CacheAction::List) {
        CacheAction::List => list(&cache),
        CacheAction::Clear => clear(&cache)?,
        CacheAction::Warm { command } => {
            return warm(&cache, package::preloaded(&command, &library)?, settings.start);
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Our library in the JDK that this environment uses. The settings beside it are the ones that
/// later launches will have.
fn installed_library() -> Option<PathBuf> {
    let jdk = jdk::places_in_environment().iter().find_map(|place| Jdk::at(place).ok())?;
    let slot = jdk
        .slots()
        .into_iter()
        .find(|slot| slot.our_version().is_ok_and(|version| version.is_some()))?;
    Some(slot.library)
}

fn list(cache: &Cache) {
    let entries = cache.entries();
    let mebibytes = |bytes: u64| bytes.div_ceil(1 << 20);
    say!(
        "{}: {} entries, {} MiB",
        cache.folder.display(),
        entries.len(),
        mebibytes(entries.iter().map(|entry| entry.size()).sum())
    );
    for entry in entries {
        let state = match (entry.state(), entry.activity()) {
            (State::Ready(_), _) => "ready",
            (_, Activity::Recording) => "recording",
            (_, Activity::Interrupted) => "killed",
            (_, Activity::Building) => "building",
            (State::Stale(_) | State::Empty, Activity::Idle) => "stale",
            (State::Failed, Activity::Idle) => "failed",
        };
        let purpose = entry.recipe().map(|recipe| {
            format!("{} on {}", String::from_utf8_lossy(&recipe.program), recipe.root.display())
        });
        let key = entry.folder.file_name().unwrap_or_default().to_string_lossy();
        say!(
            "{key:.8}  {state:9} {:4} MiB  {}",
            mebibytes(entry.size()),
            purpose.unwrap_or_default()
        );
    }
}

fn clear(cache: &Cache) -> Result<()> {
    for entry in cache.entries() {
        match entry.remove() {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                warn(&format!("{} is in use, and stays", entry.folder.display()))
            }
            removed => {
                removed.with_context(|| format!("cannot remove {}", entry.folder.display()))?
            }
        }
    }
    Ok(())
}

/// Ends with the command's status if that is a failure, but builds its archives all the same.
fn warm(cache: &Cache, mut command: Command, start: Start) -> Result<ExitCode> {
    command.env(WARM_VARIABLE, "1").env("JLI_CACHE_DIR", &cache.folder);
    command.env("JLI_START", if start == Start::Quick { "quick" } else { "cached" });
    let began = SystemTime::now() - std::time::Duration::from_secs(1);
    let status = command
        .status()
        .with_context(|| format!("cannot run {}", command.get_program().display()))?;

    let mut recorded = cache.entries();
    recorded.retain(|entry| {
        entry.activity() == Activity::Building
            && entry.last_used().is_some_and(|used| used >= began)
    });
    ensure!(
        !recorded.is_empty(),
        "no JVM recorded its classes; run the command with _JAVA_LAUNCHER_DEBUG=1 to see why"
    );
    for entry in recorded {
        builder::build(cache, &entry, Demand::Explicit)
            .map_err(|reason| anyhow!(String::from_utf8_lossy(&reason).into_owned()))?;
    }
    Ok(os::shell_status(status).into())
}
