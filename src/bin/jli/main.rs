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
mod every_jdk;
#[allow(unsafe_code)]
mod host;
mod install;
mod jdk;
#[allow(unsafe_code)]
mod os;
mod output;
mod package;
mod run;
mod slot;
mod start_check;
mod status;
mod support;
mod which;

use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use jli_core::os::process;

use cli::{ChosenJdks, Cli, Command};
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
        Command::Install { jdks, settings, allow_untested } => {
            in_chosen(&jdks, |jdk| install::install(jdk, &settings, allow_untested))?
        }
        Command::Uninstall { jdks } => in_chosen(&jdks, install::uninstall)?,
        Command::Refresh { allow_untested } => every_jdk::refresh(allow_untested)?,
        Command::Status { jdk, json, check } => {
            let are_all_ours = status::show(jdk.as_deref(), json)?;
            ensure!(are_all_ours || !check, "not every libjli is this library; run jli install");
        }
        Command::Generate { folder } => cli::generate_docs(&folder)?,
        Command::Host { library, args } => process::exit(host::launch(&library, &args)?),
    }
    Ok(ExitCode::SUCCESS)
}

fn in_chosen(jdks: &ChosenJdks, work: impl Fn(&Jdk) -> Result<()>) -> Result<()> {
    match &jdks.jdk {
        Some(path) => work(&Jdk::at(path)?),
        None => every_jdk::in_each_writable(work),
    }
}
