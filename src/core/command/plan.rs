//! What a command line asks for.

use crate::text::{Bytes, BytesExt};

#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// In the order that the VM receives them.
    pub vm_options: Vec<Bytes>,
    /// The last class path among them.
    pub class_path: Option<Bytes>,
    pub sizes: Sizes,
    /// Each level of native memory tracking that they ask for.
    pub memory_tracking: Vec<Bytes>,
    pub target: Option<Target>,
    pub reports: Reports,
    pub splash: SplashRequest,
    /// Load the main class, but do not run it.
    pub dry_run: bool,
    /// The command line was incomplete: the status is 1, whatever the VM prints.
    pub incomplete: bool,
}

/// The last well-formed `-Xms`, `-Xmx` and `-Xss`, or 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sizes {
    pub initial_heap: i64,
    pub largest_heap: i64,
    pub stack: i64,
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
    /// Needs no VM either, and goes to stdout, where JDK 8's own javac does not print it.
    pub compiler_version: bool,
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
    /// Appends a VM option, and notes what the launcher itself must know of it.
    pub(super) fn add_option(&mut self, option: Bytes) {
        let Sizes { initial_heap, largest_heap, stack } = &mut self.sizes;
        for (prefix, size) in [("-Xms", initial_heap), ("-Xmx", largest_heap), ("-Xss", stack)] {
            if let Some(value) = option.after_prefix(prefix).and_then(parse_size) {
                *size = value;
            }
        }
        if let Some(path) = option.after_prefix("-Djava.class.path=") {
            self.class_path = Some(path.to_vec());
        }
        if let Some(level @ [_, ..]) = option.after_prefix("-XX:NativeMemoryTracking=") {
            self.memory_tracking.push(level.to_vec());
        }
        self.vm_options.push(option);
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
            let mut plan = Plan::default();
            plan.add_option("-Xss2M".into());
            plan.add_option(format!("-Xss{bad}").into());
            assert_eq!(plan.sizes.stack, 2 << 20, "{bad}");
        }
    }
}
