//! The command line of `jli cache`.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, Subcommand, ValueHint};
use regex_lite::Regex;

#[derive(Subcommand)]
pub enum CacheAction {
    /// List the entries, the most recently used first (the default)
    List {
        /// Print a JSON array with one object for each entry
        #[arg(long)]
        json: bool,
    },
    /// Remove the entries with these keys, or every entry
    Clear {
        /// A key as `list` shows it, or a start that only one key has
        #[arg(value_name = "KEY")]
        keys: Vec<String>,
    },
    /// Run a command once, and wait for the archives of the JVMs that it starts
    Warm {
        /// Make the cache readable by all; every user trusts one that only root can write
        #[arg(long)]
        shared: bool,
        #[command(flatten)]
        watched: CommandArgs,
    },
    /// Build the archives of the runs that have ended, and return when nothing is left to build
    Wait {
        /// Give up after this time, and exit with 1
        #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, default_value = "300")]
        timeout: Duration,
    },
    /// Run a command as it is, and say what the cache did for each JVM; exit with 1 after a miss
    Explain {
        /// Print a JSON array with one object for each JVM
        #[arg(long)]
        json: bool,
        /// Exit with 1 if a smaller part of a JVM's classes came from the archive
        #[arg(long, value_name = "PERCENT", value_parser = parse_percent)]
        min_share: Option<f64>,
        #[command(flatten)]
        watched: CommandArgs,
    },
}

#[derive(Args)]
pub struct CommandArgs {
    /// Stop the command when a line of its output matches
    #[arg(long, value_name = "REGEX")]
    pub until: Option<Regex>,
    /// Stop the command after this time; with --until, that is a failure
    #[arg(long = "for", value_name = "SECONDS", value_parser = parse_seconds)]
    pub duration: Option<Duration>,
    #[arg(required = true, trailing_var_arg = true, value_hint = ValueHint::CommandWithArguments)]
    pub command: Vec<OsString>,
}

impl CommandArgs {
    pub fn is_stopped_by_us(&self) -> bool {
        self.until.is_some() || self.duration.is_some()
    }
}

fn parse_seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

fn parse_percent(text: &str) -> Result<f64> {
    let percent = text.strip_suffix('%').unwrap_or(text).parse()?;
    ensure!((0.0..=100.0).contains(&percent), "expected a number from 0 to 100");
    Ok(percent)
}
