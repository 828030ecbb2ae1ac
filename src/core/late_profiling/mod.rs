//! Late profiling, the part of `JLI_START=auto` that needs no cache.
//!
//! HotSpot compiles a warm method with its fast compiler C1, into code that gathers a profile, and a hot
//! one with the optimising compiler C2. A start earns back little of that work. So the thresholds for
//! both steps are raised until the start is over. That only changes *when* a method is compiled: it takes
//! the same steps as on stock, and from then on the VM's policy is stock's.

#![forbid(unsafe_code)]

pub(crate) mod watch;

use borsh::{BorshDeserialize, BorshSerialize};

use crate::command::vm_options::{HIDING, VmOptions};
use crate::installation::settings::Start;
use crate::message;
use crate::release::Release;
use crate::text::{Bytes, BytesExt};
use crate::vm::overwriting;

/// Why a launch does without late profiling. No text holds an option's value.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Off {
    NotAsked,
    UntestedRelease(u32),
    UnreadableRuntime,
    CompilerOption(Bytes),
    HiddenOptions(Bytes),
    UnexpectedVm,
    NoThread,
}

/// The VM's library must have been loaded. `options` is `None` if not all of them could be read.
pub(crate) fn decide(start: Start, feature: u32, options: Option<&VmOptions>) -> Result<(), Off> {
    if start != Start::Auto {
        return Err(Off::NotAsked);
    }
    check(feature, options.ok_or(Off::UnreadableRuntime)?)?;
    if overwriting::has_usual_compilers() { Ok(()) } else { Err(Off::UnexpectedVm) }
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
            Self::NoThread => "the launcher could not start a thread".into(),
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
        let others = "-Xmx1g -XX:+UseZGC -javaagent:Tiers.jar -Dx=-Xint -XX:ErrorFile=Compile.log \
                      -XX:+PrintCodeCache -XX:-PrintCompilation -XX:+LogCompilation -XX:+CITime";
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
            "-XX:+UseGraalJIT",
            "-XX:MaxInlineLevel=15",
            "-XX:-Inline",
            "-XX:-DoEscapeAnalysis",
            "-XX:AOTCache=app.aot",
        ] {
            let name = option.as_bytes().before("=").into();
            assert_eq!(check(25, option), Err(Off::CompilerOption(name)));
        }
    }
}
