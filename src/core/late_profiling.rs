//! Late profiling, the part of `JLI_START=auto` that needs no cache.
//!
//! HotSpot first compiles a warm method at *tier 3*: code from the fast compiler C1 that gathers a
//! profile for the optimising compiler C2, and is slow for it. A start never earns that cost back. Under
//! late profiling a warm method gets *tier 2*, which only counts, and only a hot one goes on to tier 3
//! and C2. The collector, the heap and C2 stay as they are.

#![forbid(unsafe_code)]

use std::path::Path;

use borsh::{BorshDeserialize, BorshSerialize};

use crate::command::vm_options::{HIDING, VmOptions};
use crate::installation::settings::Start;
use crate::message;
use crate::release::Release;
use crate::text::{Bytes, BytesExt};
use crate::vm::heuristics::Heuristics;

/// Why a launch does without it. No text holds an option's value.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Off {
    NotAsked,
    UntestedRelease(u32),
    UnreadableRuntime,
    CompilerOption(Bytes),
    HiddenOptions(Bytes),
    UnexpectedVm,
}

/// The VM's library must have been loaded. `root` is the runtime's.
pub(crate) fn prepare(
    start: Start,
    feature: u32,
    given: &VmOptions,
    root: &Path,
) -> Result<Heuristics, Off> {
    if start != Start::Auto {
        return Err(Off::NotAsked);
    }
    let all = given.with_those_of_runtime(root).map_err(|_| Off::UnreadableRuntime)?;
    check(feature, &all)?;
    Heuristics::find().ok_or(Off::UnexpectedVm)
}

fn check(feature: u32, options: &VmOptions) -> Result<(), Off> {
    if !Release::is_tested(feature) {
        Err(Off::UntestedRelease(feature))
    } else if let Some((option, _)) = options.last(HIDING) {
        Err(Off::HiddenOptions(option.text.before("=").into()))
    } else if let Some(name) = options.choice_of_compilers() {
        Err(Off::CompilerOption(name.into()))
    } else {
        Ok(())
    }
}

impl Off {
    pub fn text(&self) -> Bytes {
        match self {
            Self::NotAsked => "JLI_START is not auto".into(),
            Self::UntestedRelease(feature) => message!("it is untested on JDK {}", feature),
            Self::UnreadableRuntime => "the files of this runtime cannot be read".into(),
            Self::CompilerOption(name) => message!("the user's {} tunes the compilers", name),
            Self::HiddenOptions(name) => message!("{} may hide an option for the compilers", name),
            Self::UnexpectedVm => {
                "the VM is not HotSpot with C1 and C2 and their usual flags".into()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::command::vm_options::GivenBy;

    #[test]
    fn only_a_choice_of_the_compilers_stands_in_the_way() {
        let check = |feature, words| check(feature, &VmOptions::of_words(words, GivenBy::Runtime));
        let others = "-Xmx1g -XX:+UseZGC -javaagent:Tiers.jar -Dx=-Xint -XX:ErrorFile=Compile.log -XX:+UseG1GC";
        assert_eq!(check(8, others), Ok(()));
        assert_eq!(check(24, others), Err(Off::UntestedRelease(24)));
        assert_eq!(check(25, "-XX:Flags=f"), Err(Off::HiddenOptions("-XX:Flags".into())));
        for option in [
            "-Xint",
            "-Xbatch",
            "-XX:-TieredCompilation",
            "-XX:Tier3DelayOn=5",
            "-XX:CICompilerCount=2",
            "-XX:CompileCommand=quiet",
            "-XX:ReservedCodeCacheSize=9m",
            "-XX:+UseJVMCICompiler",
            "-XX:-UseOnStackReplacement",
            "-XX:AOTCache=app.aot",
        ] {
            let name = option.as_bytes().before("=").into();
            assert_eq!(check(25, option), Err(Off::CompilerOption(name)));
        }
    }
}
