//! The command line, and the man pages and completions made from it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, CommandFactory, Parser, Subcommand, ValueHint};
use clap_complete::Shell;
use jli_core::choice::JdkSetting;

use crate::conf::Assignment;
use crate::installer::objections::Allowance;
use crate::installer::one_jdk::Installer;
use crate::{env, os};

/// Try, install and remove a memory-safe libjli, the library behind java and javac
#[derive(Parser)]
#[command(
    name = "jli",
    version,
    after_help = "\
JDK may be a home, a prefix of conda or Homebrew, or a java executable behind symlinks.

Settings are variables, or lines that `jli config set` and `jli install --set` write
(the default comes first):
  JLI_HINTS=on|off              explain a failed launch
  JLI_SYNTAX=stock|modern       today's command line on JDK 8
  JLI_WILDCARDS=stock|sorted    expand lib/* in byte order
  JLI_START=stock|auto|cached|quick
                                start faster
  JLI_JDK=own|auto|VERSION      which JDK the default java runs on
  JLI_CACHE_DIR=PATH            where the start-up cache lives
  JLI_CACHE_SIZE=1g|SIZE        how large it may grow"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run a command with the JDK executables that it starts on this library, changing no file
    Run {
        /// Make this JDK the default one: auto for the project's, or a version such as 21, 17+ or temurin-21
        #[arg(long, value_name = "REQUEST", value_parser = parse_jdk)]
        jdk: Option<JdkSetting>,
        /// Accept a JDK whose own launcher does more than this one
        #[arg(long)]
        allow_untested: bool,
        #[arg(required = true, trailing_var_arg = true, value_hint = ValueHint::CommandWithArguments)]
        command: Vec<OsString>,
    },
    /// Put this library into a JDK: beside its own where that works, and else in its place
    Install {
        #[command(flatten)]
        jdks: ChosenJdks,
        /// Store a setting in jli.conf; an empty value removes it
        #[arg(long = "set", value_name = "NAME=value")]
        settings: Vec<Assignment>,
        /// With --all: have jli refresh also install into the JDKs that appear later
        #[arg(long, conflicts_with = "jdk")]
        also_future: bool,
        #[command(flatten)]
        allowance: Allowance,
        #[command(flatten)]
        installer: Installer,
    },
    /// Take this library out of a JDK, and leave its files as they were
    Uninstall {
        #[command(flatten)]
        jdks: ChosenJdks,
        /// With --all: only the JDKs in the system's folders, such as /usr/lib/jvm
        #[arg(long, conflicts_with = "jdk")]
        system: bool,
        #[command(flatten)]
        installer: Installer,
    },
    /// Put this library into the JDKs that were installed before, after they or this package were updated
    Refresh {
        /// Only this JDK: a home, a prefix of conda or Homebrew, or a java executable
        jdk: Option<PathBuf>,
        #[command(flatten)]
        allowance: Allowance,
        #[command(flatten)]
        installer: Installer,
    },
    /// Show each setting and where it comes from, or change your own settings or the machine's
    #[command(args_conflicts_with_subcommands = true)]
    Config {
        /// Print a JSON array with one object for each setting
        #[arg(long)]
        json: bool,
        #[command(subcommand)]
        action: Option<ConfigAction>,
    },
    /// Show which library a JDK uses, or list the JDKs that can be found
    Status {
        /// A home, a prefix of conda or Homebrew, or a java executable
        jdk: Option<PathBuf>,
        /// Print a JSON array with one object for each JDK
        #[arg(long)]
        json: bool,
        /// Exit with 1 unless each JDK is wholly on this library, and none was left out
        #[arg(long)]
        check: bool,
    },
    /// Print the JDK that java would run on here, and why
    Which {
        /// Print a JSON object
        #[arg(long)]
        json: bool,
    },
    /// Print JAVA_HOME and PATH for the project's JDK, as in: eval "$(jli env)"
    Env {
        /// The shell that is to read them
        #[arg(long, value_enum, default_value = os::USUAL_SHELL)]
        shell: env::Shell,
        /// As for run. With any but auto, JLI_JDK=own is printed too, so that no pin overrules it
        #[arg(long, value_name = "REQUEST", value_parser = parse_jdk, default_value = "auto")]
        jdk: JdkSetting,
    },
    /// List, clear, fill or explain the start-up cache
    Cache {
        #[cfg(can_preload)]
        #[command(subcommand)]
        action: Option<crate::cache::cli::CacheAction>,
        #[cfg(not(can_preload))]
        #[arg(hide = true, trailing_var_arg = true, allow_hyphen_values = true)]
        action: Vec<OsString>,
    },
    /// Write the man pages and shell completions, for packaging
    #[command(hide = true)]
    Generate { folder: PathBuf },
    /// Launch through a library, for a runtime that has no bin/java
    #[command(hide = true)]
    Host {
        library: PathBuf,
        #[arg(allow_hyphen_values = true)]
        args: Vec<String>,
    },
}

#[derive(Subcommand)]
pub enum ConfigAction {
    /// Store settings for all of your JDKs
    Set {
        #[arg(required = true, value_name = "NAME=value")]
        settings: Vec<Assignment>,
        /// In the machine's file, which serves every user
        #[arg(long)]
        machine: bool,
    },
    /// Remove stored settings
    Unset {
        #[arg(required = true, value_name = "NAME", value_parser = Assignment::removing)]
        names: Vec<Assignment>,
        /// In the machine's file, which serves every user
        #[arg(long)]
        machine: bool,
    },
}

#[derive(Args)]
#[group(required = true, multiple = false)]
pub struct ChosenJdks {
    /// A home, a prefix of conda or Homebrew, or a java executable
    pub jdk: Option<PathBuf>,
    /// Every JDK that `jli status` finds and this user may write
    #[arg(long)]
    all: bool,
}

/// Fills a `share` folder.
pub fn generate_docs(share: &Path) -> Result<()> {
    let folder = |name| std::fs::create_dir_all(share.join(name)).map(|()| share.join(name));
    clap_mangen::generate_to(Cli::command(), folder("man/man1")?)?;
    for (shell, name) in [
        (Shell::Bash, "bash-completion/completions"),
        (Shell::Zsh, "zsh/vendor-completions"),
        (Shell::Fish, "fish/vendor_completions.d"),
    ] {
        clap_complete::generate_to(shell, &mut Cli::command(), "jli", folder(name)?)?;
    }
    Ok(())
}

fn parse_jdk(text: &str) -> Result<JdkSetting, String> {
    JdkSetting::parse(text.as_bytes()).ok_or_else(|| format!("expected {}", JdkSetting::EXPECTED))
}
