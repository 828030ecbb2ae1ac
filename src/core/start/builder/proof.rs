//! Showing, before an entry relies on it, that the switch works with this JDK and this archive.

use std::path::Path;

use crate::command::Plan;
use crate::command::vm_options::VmOptions;
use crate::os::{self, ToPath};
use crate::start::look_up::starting_vm::StartingVm;
use crate::start::running::switch::ClassPathSwitch;
use crate::start::running::{OnSwitchResult, Preparation};
use crate::start::stored::{FileMemo, StandIn, class_path};
use crate::text::BytesExt;

/// No class can have this name, so the launch fails unless this library steps in.
pub const MAIN_CLASS: &str = "jli;proof";
/// Names the archive's folder.
pub const VARIABLE: &str = "_JLI_PROOF";

/// The process ends with status 0 if the switch works, and else with 1.
pub fn asked_for_by(plan: &Plan, options: &VmOptions, vm: &StartingVm) -> Option<Preparation> {
    if plan.target.as_ref()?.name != MAIN_CLASS.as_bytes() || os::process::is_secure_execution() {
        return None;
    }
    let folder = os::env::get(VARIABLE)?.to_path();
    let class_path =
        class_path::resolve(options.class_path()?, Path::new(""), &mut FileMemo::default())
            .ok()?
            .entries;
    let mut stand_ins = Vec::new();
    for (position, jar) in class_path.iter().enumerate().filter(|(_, entry)| entry.jar.is_some()) {
        stand_ins.push(StandIn { number: jar.file_name().before(".").decimal()?, position });
    }
    let on_result: OnSwitchResult = Box::new(|miss| {
        if let Some(miss) = &miss {
            os::stdio::error_line(&miss.text());
        }
        os::process::exit(miss.is_some().into())
    });
    let switch = ClassPathSwitch {
        folder,
        class_path,
        absent_jars: Vec::new(),
        jar_queue: vm.release.start.jar_queue,
        stand_ins,
        has_unnamed_main_class: true,
    };
    let options = switch.options(options, &vm.release.start);
    Some(Preparation { options, switch: Some((switch, on_result)), ..Preparation::default() })
}
