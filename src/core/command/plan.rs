//! What a command line asks for.

use crate::text::{Bytes, BytesExt};

#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// In the order that the VM receives them.
    pub vm_options: Vec<Bytes>,
    pub target: Option<Target>,
    pub reports: Reports,
    pub splash: SplashRequest,
    /// Load the main class, but do not run it.
    pub dry_run: bool,
    /// The command line was incomplete: the status is 1, whatever the VM prints.
    pub incomplete: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub mode: Mode,
    /// The class, jar or module.
    pub name: Bytes,
    pub args: Vec<Bytes>,
}

/// The numbers are those of `LauncherHelper.checkAndLoadMain`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    #[default]
    Class = 1,
    Jar = 2,
    Module = 3,
    Source = 4,
}

/// What to print before, or instead of, running the target.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reports {
    /// Needs no VM.
    pub full_version: Option<Stream>,
    /// The whole `-XshowSettings` option.
    pub settings: Option<Bytes>,
    pub resolved_modules: bool,
    pub list_modules: bool,
    pub describe_module: Option<Bytes>,
    pub version_then_exit: bool,
    pub version_then_run: bool,
    /// Starting the VM is the whole job: it validates modules or dumps an archive.
    pub vm_only: bool,
    pub usage: Option<Usage>,
    /// One choice serves both version and usage.
    pub stream: Stream,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Usage {
    Standard,
    Extra,
    Concise,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Stream {
    #[default]
    Stderr,
    Stdout,
}

#[derive(Clone, Debug, Default)]
pub struct SplashRequest {
    pub file: Option<Bytes>,
    pub headless: bool,
}

impl SplashRequest {
    pub fn observe(&mut self, option: &[u8]) {
        if let Some(file) = option.after_prefix("-splash:") {
            self.file = Some(file.to_vec());
        } else if let Some(value) = option.after_prefix("-Djava.awt.headless=") {
            self.headless = value == b"true";
        }
    }
}

impl Plan {
    /// The values of the VM options that start with `prefix`.
    pub fn values<'a>(&'a self, prefix: &'a str) -> impl DoubleEndedIterator<Item = &'a [u8]> {
        self.vm_options.iter().filter_map(move |option| option.after_prefix(prefix))
    }

    /// The class path that the launcher gives the VM.
    pub fn class_path(&self) -> Option<&[u8]> {
        self.values("-Djava.class.path=").next_back()
    }

    /// The last well-formed size given with `option`, such as `-Xss`; 0 if there is none.
    pub fn size(&self, option: &str) -> i64 {
        self.values(option).rev().find_map(parse_size).unwrap_or(0)
    }

    /// The level of native memory tracking that the options ask for.
    pub fn native_memory_tracking(&self) -> impl Iterator<Item = &[u8]> {
        self.values("-XX:NativeMemoryTracking=").filter(|level| !level.is_empty())
    }
}

/// A size as options spell it, such as `512m`.
pub fn parse_size(text: &[u8]) -> Option<i64> {
    let (unit, digits) = text.split_last()?;
    match b"kmgt".iter().position(|letter| letter.eq_ignore_ascii_case(unit)) {
        Some(power) => digits.decimal::<i64>()?.checked_mul(1024 << (10 * power)),
        None => text.decimal(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_malformed_size_keeps_the_earlier_one() {
        for bad in ["", "k", "-1", "1kb", "1x", "0x10", "99999999999t"] {
            let plan = Plan {
                vm_options: vec!["-Xss2M".into(), format!("-Xss{bad}").into()],
                ..Plan::default()
            };
            assert_eq!(plan.size("-Xss"), 2 << 20, "{bad}");
        }
    }
}
