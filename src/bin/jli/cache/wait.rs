//! `jli cache wait`.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use jli_core::os::files;
use jli_core::start::builder::{Builder, Built, Occasion};
use jli_core::start::stored::Cache;

use super::setup::Setup;
use crate::output::{shown, warn};

const PAUSE: Duration = Duration::from_millis(20);

/// A build that fails is no error, since the program runs as well without its archive.
pub fn wait(setup: &Setup, timeout: Duration) -> Result<()> {
    let cache = setup.cache(Cache::find)?;
    let began = Instant::now();
    let is_called_off = &|| began.elapsed() > timeout;
    let builder = Builder {
        cache: &cache,
        library: &setup.library,
        occasion: Occasion::Learning,
        is_called_off,
    };
    // The background builder is awaited too, so that nothing writes while the caller saves the cache.
    while cache.waiting_record().is_some() || cache.has_background_builder() {
        ensure!(
            !is_called_off(),
            "archives are still to be built after {} s",
            timeout.as_secs_f64()
        );
        let lock =
            if cache.has_background_builder() { None } else { files::try_lock(&cache.folder).ok() };
        let Some(_lock) = lock else {
            std::thread::sleep(PAUSE);
            continue;
        };
        match builder.build_next() {
            Err(_) if is_called_off() => {}
            Err(error) => {
                return Err(error)
                    .with_context(|| format!("cannot build in {}", cache.folder.display()));
            }
            Ok(Some(Built { name, outcome: Err(why) })) => {
                warn(&format!("{} gets no archive: {}", shown(&name), shown(&why.text())));
            }
            Ok(_) => {}
        }
        cache.trim();
    }
    Ok(())
}
