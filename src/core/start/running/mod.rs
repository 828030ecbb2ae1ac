//! What the cache does in the process of a running VM.

pub mod learning;
pub mod recording;
pub mod reporter;
pub mod starter;
pub mod switch;

use std::sync::Arc;

use crate::command::vm_options::VmOptions;
use crate::hotspot::{app_loader, options};
use crate::late_profiling::Off;
use crate::os::stdio::Muted;
use crate::start::stored::Miss;
use crate::text::Bytes;
use crate::vm::java_main::StartHooks;
use crate::vm::libjvm::Vm;
use learning::Learning;
use reporter::CacheReporter;
use switch::ClassPathSwitch;

/// Is called once, with the reason if the archive is not in use. It may start the launch over, and not return.
pub type OnSwitchResult = Box<dyn Fn(Option<Miss>) + Sync>;

/// What a faster start adds to a launch.
#[derive(Default)]
pub struct Preparation {
    pub options: Vec<Bytes>,
    pub switch: Option<(ClassPathSwitch, OnSwitchResult)>,
    pub learning: Option<Arc<Learning>>,
    /// An earlier VM of this process has printed what a VM prints as it starts.
    pub is_second_vm: bool,
    pub starts_jmx: bool,
    pub reporter: Option<CacheReporter>,
}

impl Preparation {
    pub fn tell_late_profiling_off(&self, off: Off) {
        if let Some(reporter) = &self.reporter {
            reporter.amend_late_profiling(off);
        }
    }

    /// JMX runs code from the class path and prints its errors, so we start it once the VM is ready.
    pub fn defer_jmx(&mut self, user: &VmOptions) {
        if user.has(&[options::JMX]) {
            self.starts_jmx = true;
            self.options.push(options::DEFER_JMX.into());
        }
    }
}

impl StartHooks for Preparation {
    fn added_options(&self) -> &[Bytes] {
        &self.options
    }

    fn create_vm(&self, create: &dyn Fn() -> Option<Vm>) -> Option<Vm> {
        let muted = self.is_second_vm.then(Muted::begin);
        let vm = create()?;
        drop(muted);
        if let Some((switch, on_result)) = &self.switch {
            let miss = switch.perform(vm.env()).err();
            vm.env().clear_exception();
            on_result(miss);
        }
        if self.starts_jmx && app_loader::start_jmx(vm.env()).is_err() {
            vm.env().describe_exception();
            return None;
        }
        Some(vm)
    }

    fn reached_main(&self) {
        if let Some(learning) = &self.learning {
            learning.reached_main();
        }
    }
}
