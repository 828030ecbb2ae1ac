//! The second look at an archive, between the VM's creation and the program's start.

use super::archive::CheckedArchive;
use super::entry::{Entry, Refusals};
use crate::report::trace::Trace;
use crate::trace;
use crate::vm::new_vm::NewVm;

/// An archive that the VM has been told to use.
pub struct ArchiveInUse {
    entry: Entry,
    archive: CheckedArchive,
    refusals: Refusals,
}

impl ArchiveInUse {
    pub(super) fn new(entry: Entry, archive: CheckedArchive, refusals: Refusals) -> Self {
        Self { entry, archive, refusals }
    }

    /// Whether the program may run in `vm`. It may not if a jar has changed since the look-up,
    /// because it would then get classes of both versions.
    pub fn confirm(&self, vm: &NewVm, trace: Trace) -> bool {
        let path = self.archive.path();
        if !vm.shares_classes() {
            trace!(trace, "Start-up cache: not used: the VM refused {}", path);
            // The VM is right to refuse an archive that has just been outdated or deleted.
            if self.archive.changed_input().is_none() && path.exists() {
                self.entry.note_refusal(&self.refusals);
            }
            return true;
        }
        vm.open_jars(self.archive.jars_to_open());
        match self.archive.changed_input() {
            Some(input) => {
                trace!(trace, "Start-up cache: {} has changed while the VM started", input);
                false
            }
            None => {
                trace!(trace, "Start-up cache: using {}", path);
                true
            }
        }
    }
}
