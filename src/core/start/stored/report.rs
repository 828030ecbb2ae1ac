//! What a JVM tells the `jli cache` command that has started it.

use borsh::{BorshDeserialize, BorshSerialize};

use super::{Archive, ClassPathEntry, Exclusion, Miss};
use crate::hotspot::options::ARCHIVE_NAME;
use crate::late_profiling::Off;
use crate::message;
use crate::text::Bytes;

/// Names the folder in which each JVM leaves a [`Report`], as `<pid>.report`.
pub const FOLDER_VARIABLE: &str = "_JLI_REPORTS";
/// Set beside it by `jli cache warm`.
pub const WARM_VARIABLE: &str = "_JLI_WARM";

#[derive(Clone, Default, BorshSerialize, BorshDeserialize)]
pub struct Report {
    /// The class, jar or module.
    pub name: Bytes,
    pub root: Bytes,
    /// The key of the entry which was used or sought.
    pub key: Option<String>,
    /// The class path, or why none of it can be archived.
    pub class_path: Vec<ClassPathEntry>,
    pub exclusion: Option<Exclusion>,
    pub archive: Option<Archive>,
    pub miss: Option<Miss>,
    /// Under `JLI_START=quick`, whether the user's options have left room for any of its flags.
    pub has_quick_flags: Option<bool>,
    pub late_profiling_off: Option<Off>,
}

impl Report {
    /// The archive for a hit, and else the reason.
    pub fn detail(&self) -> Bytes {
        match (&self.miss, &self.archive) {
            (None, Some(archive)) => message!("{}/{}", archive.folder, ARCHIVE_NAME),
            (miss, _) => miss.as_ref().unwrap_or(&Miss::NoArchive).text(),
        }
    }
}
