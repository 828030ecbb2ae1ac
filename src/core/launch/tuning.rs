//! What `JLI_START` changes among the flags of the running VM: late profiling, and the wait at exit.

use crate::command::judged_flags;
use crate::command::vm_options::{HIDING, VmOptions};
use crate::installation::settings::Start;
use crate::late_profiling::Off;
use crate::late_profiling::watch::{End, Watch};
use crate::report::trace::Trace;
use crate::trace;
use crate::vm::java_main::Tuner;
use crate::vm::overwriting::{self, RaisedThresholds, WAIT_AT_EXIT};

pub struct Tuning<'a> {
    /// `None` without late profiling.
    pub watch: Option<Watch>,
    pub shortens_exit: bool,
    /// Is told if late profiling was decided on, and turns out to be impossible in the created VM.
    pub on_late_failure: &'a (dyn Fn(Off) + Sync),
    pub trace: Trace,
}

/// `options` is `None` if not all of them could be read.
pub fn shortens_exit(start: Start, options: Option<&VmOptions>) -> bool {
    let sets_wait = |options: &VmOptions| {
        let mut flags = options.iter().filter_map(|option| judged_flags::name_in(option.text));
        options.has(HIDING) || flags.any(|flag| flag == WAIT_AT_EXIT.to_bytes())
    };
    matches!(start, Start::Auto | Start::Quick) && options.is_some_and(|all| !sets_wait(all))
}

pub fn trace_off(off: &Off, trace: Trace) {
    if *off != Off::NotAsked {
        trace!(trace, "Late profiling: off: {}", off.text());
    }
}

impl Tuning<'_> {
    /// For the launcher's first thread, while the VM runs on another.
    pub fn watch_start(&self) {
        let cause = match self.watch.as_ref().map(Watch::until_start_is_over) {
            Some(End::ClassesAreLoaded) => "no more classes are being loaded",
            Some(End::TimeIsUp) => "its time is up",
            Some(End::Cancelled) | None => return,
        };
        trace!(self.trace, "Late profiling: over, since {}", cause);
    }
}

impl Tuner for Tuning<'_> {
    fn vm_created(&self, has_own_thread: bool) {
        if self.shortens_exit {
            overwriting::shorten_wait_at_exit();
        }
        let Some(watch) = &self.watch else { return };
        let raised = if has_own_thread {
            RaisedThresholds::raise().ok_or(Off::UnexpectedVm)
        } else {
            Err(Off::NoThread)
        };
        match raised {
            Ok(thresholds) => {
                trace!(self.trace, "Late profiling: on");
                watch.begin(thresholds);
            }
            Err(off) => {
                watch.end();
                trace_off(&off, self.trace);
                (self.on_late_failure)(off);
            }
        }
    }

    fn main_thread_ended(&self) {
        if let Some(watch) = &self.watch {
            watch.end();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::command::vm_options::GivenBy;

    #[test]
    fn the_exit_is_shortened_unless_the_user_may_have_set_the_wait() {
        for (start, words, expected) in [
            (Start::Auto, "-Xint", true),
            (Start::Quick, "-Dx=UserThreadWaitAttemptsAtExit", true),
            (Start::Cached, "-Dx", false),
            (Start::Stock, "-Dx", false),
            (Start::Auto, "-XX:UserThreadWaitAttemptsAtExit=30", false),
            (Start::Quick, "-XX:VMOptionsFile=f", false),
        ] {
            let options = VmOptions::of_words(words, GivenBy::Launcher);
            assert_eq!(shortens_exit(start, Some(&options)), expected, "{words}");
        }
        assert!(!shortens_exit(Start::Auto, None));
    }
}
