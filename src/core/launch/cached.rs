//! The stages that involve the start-up cache.

use super::Launch;
use crate::command::Plan;
use crate::installation::settings::Start;
use crate::os::thread::{SingleThreaded, ThreadsAllowed};
use crate::runtime::Runtime;
use crate::start;
pub(super) use crate::start::Preparation;
use crate::text::Bytes;
use crate::vm::libjvm::Libjvm;

/// Does not return if this process was started as the cache's builder.
pub(super) fn unless_builder(args: &[Bytes], only_thread: SingleThreaded) -> SingleThreaded {
    if let Some(cache) = start::builder::cache_to_build_for(args) {
        start::builder::run_in_background(&cache, only_thread);
    }
    only_thread
}

impl Launch {
    pub(super) fn speed_up(
        &self,
        plan: &mut Plan,
        runtime: &Runtime,
        libjvm: &Libjvm,
        threads: ThreadsAllowed,
    ) -> Preparation {
        let Self { version, release, started_over, .. } = *self;
        start::drop_inherited(&mut plan.vm_options, &release.start);
        if self.settings.start == Start::Stock {
            return Preparation::without_cache(plan);
        }
        let vm = start::Vm {
            root: &runtime.home.root,
            libjvm: &runtime.libjvm,
            is_hotspot: libjvm.is_hotspot,
            version,
            threads,
            release,
            started_over,
            can_start_over: self.executable_in(&runtime.home).is_some(),
        };
        start::speed_up(plan, &vm, &self.settings, self.trace)
    }
}
