//! All that the installer knows about one JDK's files. Nothing here touches a file.

use std::path::PathBuf;

use jli_core::text::Bytes;

use super::folder::Folder;

#[derive(Clone, Debug)]
pub struct Installation {
    pub home: PathBuf,
    /// The places of the JDK's own library. JDK 8 has two.
    pub own: Vec<OwnPlace>,
    /// The folders of the executables, unless they are among those places.
    pub bins: Vec<Bin>,
    pub way: Way,
    /// Each `java` of the JDK.
    pub launchers: Vec<Launcher>,
    /// The folders in which a killed run has left temporary files.
    pub untidy: Vec<Folder>,
}

/// How our library gets into a JDK.
#[derive(Clone, Debug, PartialEq)]
pub enum Way {
    /// It is added beside the executables, which find it before the JDK's own.
    Beside,
    /// It takes the place of the JDK's own, for this reason.
    Replacing(String),
}

#[derive(Clone, Debug)]
pub struct OwnPlace {
    pub folder: Folder,
    pub library: Library,
    pub has_backup: bool,
    pub conf: Option<Conf>,
    /// The content of the jli.conf that was there before the installation.
    pub conf_backup: Option<Bytes>,
    /// The content of `jli-accepted`.
    pub accepted: Option<Bytes>,
}

#[derive(Clone, Debug)]
pub struct Bin {
    pub folder: Folder,
    /// The library that `jli install` has added.
    pub added: Option<Build>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Library {
    Absent,
    Stock,
    Ours(Build),
}

/// A file of our library.
#[derive(Clone, Debug, PartialEq)]
pub struct Build {
    pub version: String,
    /// The file is as this command would write it.
    pub is_current: bool,
}

#[derive(Clone, Debug)]
pub struct Conf {
    pub text: Bytes,
    pub is_link: bool,
    /// The file and its backup are two names of one file, so an edit in place would change both.
    pub shares_backup: bool,
}

#[derive(Clone, Debug)]
pub struct Launcher {
    pub java: PathBuf,
    /// The library that it loads.
    pub library: Option<PathBuf>,
}

impl Installation {
    pub fn added(&self) -> impl Iterator<Item = &Bin> {
        self.bins.iter().filter(|bin| bin.added.is_some())
    }

    /// Whether `jli install` has been run, and not been undone. A package manager leaves the signs alone.
    pub fn is_installed(&self) -> bool {
        self.added().next().is_some() || self.own.iter().any(OwnPlace::is_marked)
    }

    /// Whether the installation includes `place`. In JDK 8 it may have only that of the JRE.
    pub fn covers(&self, place: &OwnPlace) -> bool {
        self.added().next().is_some() || place.is_marked()
    }

    /// Whether there is anything for `uninstall` to undo.
    pub fn has_traces(&self) -> bool {
        self.is_installed() || self.own.iter().any(|place| place.conf_backup.is_some())
    }

    pub fn has_own_library(&self) -> bool {
        self.own.iter().any(|place| place.library != Library::Absent)
    }
}

impl OwnPlace {
    /// Whether a file here shows that `jli install` has been run.
    pub fn is_marked(&self) -> bool {
        self.has_backup || self.accepted.is_some()
    }

    pub fn is_ours(&self) -> bool {
        matches!(self.library, Library::Ours(_))
    }

    /// Our library was put here by hand, or came with the JDK.
    pub fn lacks_original(&self) -> bool {
        self.is_ours() && !self.has_backup
    }
}
