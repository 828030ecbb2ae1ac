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
mod config;
mod env;
#[allow(unsafe_code)]
mod host;
mod installer;
mod jdk;
#[allow(unsafe_code)]
mod os;
mod output;
mod package;
mod run;
mod status;
mod which;

use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use jli_core::os::process;

use cli::{Cli, Command, ConfigAction};
use installer::every_jdk;
use jdk::Jdk;
use output::warn;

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
        Command::Config { json, action: None } => config::show(json)?,
        Command::Config { action: Some(action), .. } => match action {
            ConfigAction::Set { settings, machine } => config::change(&settings, machine)?,
            ConfigAction::Unset { names, machine } => config::change(&names, machine)?,
        },
        Command::Install { jdks, settings, also_future, allowance, installer } => match jdks.jdk {
            Some(path) => installer.install(&Jdk::at(&path)?, &settings, allowance)?,
            None => every_jdk::install(installer, &settings, allowance, also_future)?,
        },
        Command::Uninstall { jdks, system, installer } => match jdks.jdk {
            Some(path) => installer.uninstall_by_name(&path)?,
            None => every_jdk::uninstall(installer, system)?,
        },
        Command::Refresh { jdk, allowance, installer } => match jdk {
            Some(path) => installer.refresh(&Jdk::at(&path)?, allowance)?,
            None => every_jdk::refresh(installer, allowance)?,
        },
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
