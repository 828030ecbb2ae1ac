//! `jli cache`.

mod clear;
pub mod cli;
mod explain;
mod left_out;
mod list;
mod setup;
mod wait;
mod warm;
mod watched;

use std::process::ExitCode;

use anyhow::Result;
use jli_core::start::stored::Cache;

use crate::cache::cli::CacheAction;
use crate::cache::setup::Setup;
use crate::os::processes;
use crate::output::warn;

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
        CacheAction::Clear { keys } => clear::clear(&setup.cache(Cache::find)?, &keys)?,
        CacheAction::Wait { timeout } => wait::wait(&setup, timeout)?,
        CacheAction::Warm { shared, watched } => return warm::warm(&setup, &watched, shared),
        CacheAction::Explain { json, min_share, watched } => {
            return explain::explain(&watched, json, min_share);
        }
    }
    Ok(ExitCode::SUCCESS)
}
