//! Showing, before an entry relies on it, that the hand-over works with this JDK and this archive.

use std::path::Path;

use crate::command::Plan;
use crate::command::vm_options::VmOptions;
use crate::os::{self, ToPath, paths};
use crate::start::archive::StandIn;
use crate::start::hand_over::{HandOver, Verdict};
use crate::start::notes::Notes;
use crate::start::{Preparation, StartingVm, places};
use crate::text::{Bytes, BytesExt};

/// No class can have this name, so the launch fails unless this library steps in.
const MAIN_CLASS: &str = "jli;proof";
/// Without it, that name is a user's mistake.
pub const VARIABLE: &str = "_JLI_PROOF";

pub fn arguments(folder: &Path) -> [Bytes; 2] {
    [MAIN_CLASS.into(), paths::to_bytes(folder)]
}

/// The process ends with the verdict as its status.
pub fn asked_for_by(plan: &Plan, options: &VmOptions, vm: &StartingVm) -> Option<Preparation> {
    let target = plan.target.as_ref().filter(|target| target.name == MAIN_CLASS.as_bytes())?;
    let [folder] = target.args.as_slice() else { return None };
    if !os::env::is_set(VARIABLE) || os::process::is_secure_execution() {
        return None;
    }
    let places = places::of(options.class_path()?, Path::new(""), &mut Notes::default()).ok()?;
    let jars = places.iter().enumerate().filter(|(_, place)| place.jar.is_some());
    let stand_ins = jars.map(|(place, jar)| {
        Some(StandIn { number: jar.file_name().before(".").decimal()?, place })
    });
    let stand_ins = stand_ins.collect::<Option<_>>()?;
    let verdict: Verdict = Box::new(|verdict| {
        verdict.iter().for_each(|miss| os::stdio::error_line(&miss.text()));
        os::process::exit(verdict.is_some().into())
    });
    let hand_over = HandOver {
        folder: folder.to_path(),
        places,
        stand_ins,
        has_unnamed_main_class: true,
        verdict,
    };
    let options = hand_over.options(options, &vm.release.start);
    Some(Preparation { options, hand_over: Some(hand_over), ..Preparation::default() })
}
