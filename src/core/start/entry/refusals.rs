//! Counting how often the VM has refused an entry's archive.

use std::fs;
use std::path::Path;

use super::{Entry, INPUTS, is_recent};
use crate::os::files::Readers;

const PREFIX: &str = "refused-";

/// The recent refusals under one set of options.
pub struct Refusals {
    /// Of a file that grows by a byte each time.
    name: String,
    count: u64,
}

impl Refusals {
    /// A new archive has not helped, so the options are the cause.
    pub(crate) fn are_final(&self) -> bool {
        self.count >= 2
    }
}

impl Entry {
    pub(crate) fn refusals(&self, options_digest: u128) -> Refusals {
        let name = format!("{PREFIX}{options_digest:032x}");
        let count = match self.file(&name).metadata() {
            Ok(found) if is_recent(&self.file(&name)) => found.len(),
            _ => 0,
        };
        Refusals { name, count }
    }

    /// After a first refusal the next run learns anew. After a second, the archive stays for runs
    /// with other options.
    pub(crate) fn note_refusal(&self, earlier: &Refusals) {
        let Ok(_lock) = self.try_lock() else { return };
        let tally = vec![b'|'; earlier.count as usize + 1];
        if self.replace(&earlier.name, &tally, Readers::Owner).is_ok() && earlier.count == 0 {
            let _ = fs::remove_file(self.file(INPUTS));
        }
    }
}

pub(super) fn is_recent_tally(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(PREFIX.as_bytes()) && is_recent(path)
}
