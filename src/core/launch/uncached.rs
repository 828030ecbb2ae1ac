//! Stands for `cached.rs` on a platform without the start-up cache, where every launch is a normal one.

use super::Launch;
use super::prepared::Prepared;
use crate::command::Plan;
use crate::command::invocation::Invocation;
use crate::installation::settings::Start;
use crate::late_profiling::Off;
use crate::os::thread::ThreadsAllowed;
use crate::text::Bytes;
use crate::vm::java_main::StartHooks;
use crate::vm::libjvm::Vm;
use crate::{os, trace};

pub(super) struct Nothing;

impl Nothing {
    pub(super) fn tell_late_profiling_off(&self, _: Off) {}
}

impl StartHooks for Nothing {
    fn added_options(&self) -> &[Bytes] {
        &[]
    }

    fn create_vm(&self, create: &dyn Fn() -> Option<Vm>) -> Option<Vm> {
        create()
    }

    fn reached_main(&self) {}
}

pub(super) fn serve_if_builder(_: &Invocation) {}

impl Launch {
    pub(super) fn drop_inherited_options(&self, _: &mut Plan) {}

    pub(super) fn speed_up(&self, _: &Prepared, _: Option<Off>, _: ThreadsAllowed) -> Nothing {
        if self.settings.start != Start::Stock {
            trace!(self.trace, "Start-up cache: not used: there is none on {}", os::NAME);
        }
        Nothing
    }
}
