//! The names of the files that an installation keeps in a folder of a JDK. Installations of every release
//! depend on them: keep them.

use std::path::{Path, PathBuf};

use jli_core::installation::sources;
use jli_core::os::jdk_files::LIBJLI;

/// A folder that has a launcher library, or may get one.
#[derive(Clone, Debug, PartialEq)]
pub struct Folder(pub PathBuf);

/// How the names of earlier libraries begin that running JVMs keep from being removed.
pub const RETIRED: &str = ".jli-retired-";

impl Folder {
    pub fn of_file(file: &Path) -> Self {
        Self(file.parent().unwrap_or(file).into())
    }

    pub fn library(&self) -> PathBuf {
        self.0.join(LIBJLI)
    }

    /// The original library. The name does not start with `lib`, so that ldconfig passes it by.
    pub fn backup(&self) -> PathBuf {
        self.0.join(format!("stock-{LIBJLI}"))
    }

    pub fn conf(&self) -> PathBuf {
        self.0.join(sources::FILE_NAME)
    }

    /// A jli.conf that was there before the first installation.
    pub fn conf_backup(&self) -> PathBuf {
        self.0.join("stock-jli.conf")
    }

    /// What the user has accepted about this JDK, one objection on each line. The file also marks a JDK
    /// from which `refresh` has taken the library.
    pub fn accepted(&self) -> PathBuf {
        self.0.join("jli-accepted")
    }

    /// The next library, before it is renamed into place.
    pub fn staged(&self) -> PathBuf {
        self.0.join(".jli-staged")
    }

    /// The last library, until the next is known to work.
    pub fn previous(&self) -> PathBuf {
        self.0.join(".jli-previous")
    }

    /// Any new file, until it is whole.
    pub fn draft(&self) -> PathBuf {
        self.0.join(".jli-temporary")
    }

    /// A library that is in use, for the moment in which it has made way for the next.
    pub fn displaced(&self) -> PathBuf {
        self.0.join(".jli-displaced")
    }

    pub fn temporary_files(&self) -> [PathBuf; 4] {
        [self.staged(), self.previous(), self.draft(), self.displaced()]
    }

    /// Whether a run was killed after the library had made way, and before the next was in place.
    pub fn is_half_replaced(&self) -> bool {
        self.displaced().exists() && !self.library().exists()
    }
}
