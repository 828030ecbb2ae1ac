//! `jli config`: the settings that a launch would have here, and the user's and the machine's files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use jli_core::installation::settings::{DEFAULTS, NAMES, Settings};
use jli_core::installation::sources::{Source, Sources};
use jli_core::os::config_files;
use serde_json::{Value, json};

use crate::conf::{self, Assignment};
use crate::installer::observe::read_if_present;
use crate::jdk::Jdk;
use crate::os;
use crate::output::{shown, warn};

/// Prints the warnings that a launch on `library` would print.
pub fn settings_for(library: Option<&Path>) -> Result<Settings> {
    Ok(read_sources(library)?.settings())
}

fn read_sources(library: Option<&Path>) -> Result<Sources> {
    let sources = Sources::read(library).map_err(|failure| anyhow!(shown(&failure.text)))?;
    sources.warnings().iter().for_each(|warning| warn(&shown(warning)));
    Ok(sources)
}

/// The library of the default Java, if that is this one. Otherwise says that the settings have no effect.
fn default_library() -> Option<PathBuf> {
    let jdk = Jdk::in_environment();
    let library = os::preloaded_library().or_else(|| jdk.as_ref()?.our_library());
    if let (Some(jdk), None) = (&jdk, &library) {
        warn(&format!(
            "{} is on the stock library, which has no settings; run jli install on it",
            jdk.home().display()
        ));
    }
    library
}

pub fn describe(source: &Source) -> String {
    match source.file() {
        Some(file) => file.display().to_string(),
        None => "a variable".into(),
    }
}

pub fn show(as_json: bool) -> Result<()> {
    let sources = read_sources(default_library().as_deref())?;
    let mut rows = Vec::new();
    for (name, default) in NAMES.into_iter().zip(DEFAULTS) {
        let stated = sources
            .stated(name)
            .filter(|stated| Settings::default().set(name, &stated.value).is_ok());
        let value = stated.as_ref().map_or(default.into(), |stated| shown(&stated.value));
        rows.push((name, value, stated.map(|stated| stated.source)));
    }
    if as_json {
        let object = |(name, value, source): &(&str, String, Option<Source>)| {
            let kind = match source {
                Some(Source::Variable) => "variable",
                Some(Source::User(_)) => "user",
                Some(Source::Jdk(_)) => "jdk",
                Some(Source::Machine(_)) => "machine",
                None => "default",
            };
            let file = source.as_ref().and_then(Source::file).map(Path::to_string_lossy);
            json!({"name": name, "value": value, "source": kind, "file": file})
        };
        say!("{:#}", Value::from_iter(rows.iter().map(object)));
        return Ok(());
    }
    let width = rows.iter().map(|(name, value, _)| name.len() + 1 + value.chars().count()).max();
    for (name, value, source) in rows {
        let origin =
            source.map_or("the default".into(), |source| format!("from {}", describe(&source)));
        say!("{:width$}  {origin}", format!("{name}={value}"), width = width.unwrap_or(0));
    }
    Ok(())
}

/// Changes the user's file, or the machine's.
pub fn change(settings: &[Assignment], for_machine: bool) -> Result<()> {
    let file = if for_machine { config_files::of_machine() } else { config_files::of_user() };
    let file =
        file.context("there is no folder for settings, since no variable names your home")?;
    let edit = || -> Result<_> {
        let text = read_if_present(&file)?.unwrap_or_default();
        let edited = settings.iter().fold(text.clone(), conf::with_setting);
        Ok((edited != text).then_some(edited))
    };
    if edit()?.is_none() {
        say!("{} needs no change", file.display());
    } else {
        let folder = file.with_file_name("");
        let write = || {
            os::create_folder(&folder)?;
            let _lock = os::lock(&folder)?;
            edit()?.map_or(Ok(()), |text| conf::replace_file(&file, &text))
        };
        let advice =
            if for_machine { format!(" ({})", os::HOW_TO_GET_RIGHTS) } else { String::new() };
        write().with_context(|| format!("cannot change {}{advice}", file.display()))?;
        say!("wrote {}", file.display());
    }
    let sources = read_sources(default_library().as_deref())?;
    for setting in settings {
        if let Some(winner) = sources.stated(setting.name())
            && winner.source.file() != Some(&file)
        {
            say!(
                "{}={} from {} applies here",
                setting.name(),
                shown(&winner.value),
                describe(&winner.source)
            );
        }
    }
    Ok(())
}
