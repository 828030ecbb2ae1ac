//! A launch with an archive, between the VM's creation and the program's start.

use super::archive::CheckedArchive;
use super::entry::{Entry, Refusals};
use super::report::{Outcome, Reporter};
use crate::command::Plan;
use crate::os::paths;
use crate::report::trace::Trace;
use crate::text::Bytes;
use crate::vm::new_vm::{Admission, NewVm};
use crate::{cat, message};

const CLASS_PATH: &str = "-Djava.class.path=";

pub(super) struct ArchiveInUse {
    pub archive: CheckedArchive,
    /// All of it, as the user gave it.
    pub class_path: Bytes,
    /// Where a refusal is noted, if anywhere.
    pub tally: Option<(Entry, Refusals)>,
    pub can_start_over: bool,
}

impl ArchiveInUse {
    /// Leaves the VM only the jars, if the archive was made for those alone.
    pub fn shorten_class_path(&self, plan: &mut Plan) {
        let is_class_path = |option: &&mut Bytes| option.starts_with(CLASS_PATH.as_bytes());
        if let Some(jars) = self.archive.class_path_for_vm()
            && let Some(option) = plan.vm_options.iter_mut().rfind(is_class_path)
        {
            *option = cat!(CLASS_PATH, jars);
        }
    }

    /// Rejects `vm` if a jar has changed since the look-up, because the program would then get
    /// classes of both versions.
    pub fn confirm(&self, vm: &NewVm, reporter: &Reporter, trace: Trace) -> Admission {
        if self.archive.class_path_for_vm().is_some() && !vm.set_class_path(&self.class_path) {
            return Admission::Rejected;
        }
        let path = self.archive.path();
        if !vm.shares_classes() {
            reporter.tell(Outcome::Miss, &message!("the VM refused {}", path), trace);
            // The VM is right to refuse an archive that has just been outdated or deleted.
            if let Some((entry, refusals)) = &self.tally
                && self.archive.changed_input().is_none()
                && path.exists()
            {
                entry.note_refusal(refusals);
            }
            return Admission::Run;
        }
        vm.open_jars(self.archive.jars_to_open());
        if self.can_start_over
            && let Some(input) = self.archive.changed_input()
        {
            reporter.tell(
                Outcome::Miss,
                &message!("{} has changed while the VM started", input),
                trace,
            );
            return Admission::Rejected;
        }
        reporter.tell(Outcome::Hit, &paths::to_bytes(path), trace);
        Admission::Run
    }
}
