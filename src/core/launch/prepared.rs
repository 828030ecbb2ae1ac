//! What a launch has settled on by the time that it creates the VM.

use std::sync::Arc;

use crate::command::Plan;
use crate::command::vm_options::VmOptions;
use crate::installation::settings::Start;
use crate::runtime::Runtime;
use crate::vm::libjvm::Libjvm;

pub(super) struct Prepared {
    /// The plan and the options are shared with the hints, which an exit handler may print.
    pub plan: Arc<Plan>,
    pub options: Arc<VmOptions>,
    /// The options with those that are built into the runtime. `None` if those cannot be read, or are not needed.
    pub all_options: Option<VmOptions>,
    pub runtime: Runtime,
    pub libjvm: Libjvm,
}

impl Prepared {
    pub fn new(plan: Plan, runtime: Runtime, libjvm: Libjvm, start: Start) -> Self {
        let options = VmOptions::of(&plan);
        let all_options = match start {
            Start::Stock => None,
            _ => options.with_those_of_runtime(&runtime.home.root).ok(),
        };
        Self { plan: Arc::new(plan), options: Arc::new(options), all_options, runtime, libjvm }
    }
}
