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
#[allow(unsafe_code)]
mod host;
mod install;
mod jdk;
#[allow(unsafe_code)]
mod os;
mod package;
#[cfg(can_preload)]
mod run;
mod slot;
mod start_check;
mod status;

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use jli_core::os::process;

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
        #[cfg(can_preload)]
        Command::Run { command } => return run::run(&command),
        #[cfg(can_preload)]
        Command::Cache { action } => return cache::run(action),
        #[cfg(not(can_preload))]
        Command::Run { .. } => anyhow::bail!(
            "run is unavailable on {}, which cannot preload a library; use jli install on a copy of the JDK",
            jli_core::os::NAME
        ),
        #[cfg(not(can_preload))]
        Command::Cache { .. } => {
            anyhow::bail!(
                "cache is unavailable on {}, which has no start-up cache",
                jli_core::os::NAME
            )
        }
        Command::Install { jdk, settings, allow_untested } => {
            install::install(&Jdk::at(&jdk)?, &settings, allow_untested)?
        }
        Command::Uninstall { jdk } => install::uninstall(&Jdk::at(&jdk)?)?,
        Command::Status { jdk, json, check } => {
            let are_all_ours = status::show(jdk.as_deref(), json)?;
            ensure!(are_all_ours || !check, "not every libjli is this library; run jli install");
        }
        Command::Generate { folder } => cli::generate_docs(&folder)?,
        Command::Host { library, args } => process::exit(host::launch(&library, &args)?),
    }
    Ok(ExitCode::SUCCESS)
}

fn warn(text: &str) {
    let _ = writeln!(std::io::stderr(), "jli: {text}");
}
