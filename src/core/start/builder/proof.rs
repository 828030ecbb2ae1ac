//! Showing, before an entry relies on it, that this JDK lets us change the class path of a new VM.

use std::{fs, io};

use super::builder_vm::BuilderVm;
use crate::command::Plan;
use crate::os::paths;
use crate::text::Bytes;
use crate::vm::new_vm::{Admission, NewVm};

/// No class can have this name, so the launch fails unless this library steps in.
const MAIN_CLASS: &str = "jli;proof";
const RESOURCE: &str = "jli-proof";

pub struct Proof {
    /// Holds the resource.
    folder: Bytes,
}

pub fn succeeds(vm: &BuilderVm) -> io::Result<bool> {
    let (folder, elsewhere) = (vm.scratch_file("folder"), vm.scratch_file("elsewhere"));
    fs::create_dir_all(&folder)?;
    fs::write(folder.join(RESOURCE), "")?;
    vm.run(&paths::to_bytes(elsewhere), vec![MAIN_CLASS.into(), paths::to_bytes(folder)])
}

impl Proof {
    pub fn asked_for_by(plan: &Plan) -> Option<Self> {
        let target = plan.target.as_ref()?;
        match target.args.as_slice() {
            [folder] if target.name == MAIN_CLASS.as_bytes() => {
                Some(Self { folder: folder.clone() })
            }
            _ => None,
        }
    }

    pub(crate) fn attempt(&self, vm: &NewVm) -> Admission {
        if vm.set_class_path(&self.folder) && vm.finds_resource(RESOURCE) {
            return Admission::Finished;
        }
        Admission::Run
    }
}
