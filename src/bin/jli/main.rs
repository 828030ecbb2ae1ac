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

mod cache;
mod cli;
mod conf;
#[allow(unsafe_code)]
mod host;
mod install;
mod jdk;
#[allow(unsafe_code)]
mod os;
mod package;
mod slot;
mod start_check;
mod status;

use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use jli_core::os::{process, stdio};

use cli::{Cli, Command};
use jdk::Jdk;

fn main() -> ExitCode {
    run(Cli::parse().command).unwrap_or_else(|error| {
        warn(&format!("{error:#}"));
        ExitCode::FAILURE
    })
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Run { command } => {
            let mut command = package::preloaded(&command, &package::library()?)?;
            let error = os::replace_process(&mut command);
            warn(&format!("cannot run {}: {error}", command.get_program().display()));
            // A shell's statuses.
            let is_absent = error.kind() == std::io::ErrorKind::NotFound;
            return Ok(ExitCode::from(if is_absent { 127 } else { 126 }));
        }
        Command::Install { jdk, settings, allow_untested } => {
            install::install(&Jdk::at(&jdk)?, &settings, allow_untested)?
        }
        Command::Uninstall { jdk } => install::uninstall(&Jdk::at(&jdk)?)?,
        Command::Status { jdk, json, check } => {
            let are_all_ours = status::show(jdk.as_deref(), json)?;
            ensure!(are_all_ours || !check, "not every libjli is this library; run jli install");
        }
        Command::Cache { action } => return cache::run(action),
        Command::Generate { folder } => cli::generate_docs(&folder)?,
        Command::Host { library, args } => process::exit(host::launch(&library, &args)?),
    }
    Ok(ExitCode::SUCCESS)
}

fn warn(text: &str) {
    stdio::error_line(format!("jli: {text}").as_bytes());
}
