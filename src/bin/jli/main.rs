//! `jli`: try the library, install it in a JDK, and go back.

#![deny(unsafe_code)]
#![deny(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::panic,
    clippy::print_stdout,
    clippy::print_stderr
)]

/// Like `println!`, but a closed stream must not stop an installation halfway.
macro_rules! say {
    ($($text:tt)*) => {{
        use std::io::Write as _;
        let _ = writeln!(std::io::stdout(), $($text)*);
    }};
}

#[cfg(can_preload)]
mod cache;
mod cli;
mod conf;
mod copies;
mod env;
mod every_jdk;
#[allow(unsafe_code)]
mod host;
mod install;
mod jdk;
#[allow(unsafe_code)]
mod os;
mod output;
mod package;
mod placing;
mod run;
mod slot;
mod start_check;
mod status;
mod support;
mod uninstall;
mod which;

use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use jli_core::jdks::places;
use jli_core::os::process;

use cli::{Cli, Command};
use jdk::Jdk;
use output::warn;
use uninstall::Remains;

fn main() -> ExitCode {
    run(Cli::parse().command).unwrap_or_else(|error| {
        warn(&format!("{error:#}"));
        ExitCode::FAILURE
    })
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Run { jdk, allow_untested, command } => {
            return run::run(&command, jdk.as_ref(), allow_untested);
        }
        Command::Env { shell, jdk } => env::print(&jdk, shell)?,
        Command::Which { json } => which::show(json)?,
        #[cfg(can_preload)]
        Command::Cache { action } => return cache::run(action),
        #[cfg(not(can_preload))]
        Command::Cache { .. } => {
            anyhow::bail!(
                "cache is unavailable on {}, which has no start-up cache",
                jli_core::os::NAME
            )
        }
        Command::Install { jdks, settings, allowance } => match jdks.jdk {
            Some(path) => install::install(&Jdk::at(&path)?, &settings, allowance)?,
            None => every_jdk::install(&settings, allowance)?,
        },
        Command::Uninstall { jdks, system } => match jdks.jdk {
            Some(path) => match Remains::at(&path) {
                Some(remains) => remains.remove()?,
                None => uninstall::uninstall(&Jdk::at(&path)?)?,
            },
            None => {
                every_jdk::uninstall(&if system { places::of_system() } else { places::all() })?
            }
        },
        Command::Refresh { allowance } => every_jdk::refresh(allowance)?,
        Command::Status { jdk, json, check } => {
            let are_all_ours = status::show(jdk.as_deref(), json)?;
            ensure!(
                are_all_ours || !check,
                "not every JDK is known to be on this library; run jli install"
            );
        }
        Command::Generate { folder } => cli::generate_docs(&folder)?,
        Command::Host { library, args } => process::exit(host::launch(&library, &args)?),
    }
    Ok(ExitCode::SUCCESS)
}
