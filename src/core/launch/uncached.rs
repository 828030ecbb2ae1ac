//! Stands for `cached.rs` on a platform without the start-up cache, where every launch is a normal one.

use super::Launch;
use crate::command::Plan;
use crate::installation::settings::Start;
use crate::os::thread::{SingleThreaded, ThreadsAllowed};
use crate::report::trace::Trace;
use crate::runtime::Runtime;
use crate::text::Bytes;
use crate::vm::libjvm::Libjvm;
use crate::vm::new_vm::{Admission, NewVm};
use crate::{os, trace};

pub(super) struct Preparation;

impl Preparation {
    pub(super) fn admit(&self, _: &NewVm, _: Trace) -> Admission {
        Admission::Run
    }
}

pub(super) fn unless_builder(_: &[Bytes], only_thread: SingleThreaded) -> SingleThreaded {
    only_thread
}

impl Launch {
    pub(super) fn speed_up(
        &self,
        _: &mut Plan,
        _: &Runtime,
        _: &Libjvm,
        _: ThreadsAllowed,
    ) -> Preparation {
        if self.settings.start != Start::Stock {
            trace!(self.trace, "Start-up cache: not used: there is none on {}", os::NAME);
        }
        Preparation
    }
}
