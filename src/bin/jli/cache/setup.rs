//! What `jli cache` takes from its environment.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use jli_core::installation::settings::Settings;
use jli_core::start::stored::Cache;
use jli_core::text::Bytes;

use crate::jdk::Jdk;
use crate::output::shown;
use crate::{config, package};

/// The library and the settings that launches in this environment have.
pub struct Setup {
    pub library: PathBuf,
    settings: Settings,
}

impl Setup {
    pub fn find() -> Result<Self> {
        let library = match Jdk::in_environment().and_then(|jdk| jdk.our_library()) {
            Some(library) => library,
            None => package::library()?,
        };
        Ok(Self { settings: config::settings_for(Some(&library))?, library })
    }

    pub fn cache(&self, get: fn(&Settings) -> Result<Cache, Bytes>) -> Result<Cache> {
        get(&self.settings)
            .map_err(|reason| anyhow!("there is no usable cache: {}", shown(&reason)))
    }
}
