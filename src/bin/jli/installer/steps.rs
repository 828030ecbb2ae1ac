//! What a plan is made of. Each step that changes a file is atomic, and leaves a JDK that starts.

use std::fmt;
use std::path::PathBuf;

use jli_core::text::Bytes;

use super::folder::Folder;

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// Repairs or removes what a killed run has left.
    Tidy(Folder),
    /// Writes this package's library, with the owner and mode of `model`.
    Stage {
        path: PathBuf,
        model: PathBuf,
        may_be_executable: bool,
    },
    /// Writes a text, with the owner and mode of `model`, but never executable.
    Write {
        path: PathBuf,
        text: Bytes,
        model: PathBuf,
    },
    /// Gives a file a second name.
    Keep {
        from: PathBuf,
        to: PathBuf,
    },
    Rename {
        from: PathBuf,
        to: PathBuf,
    },
    Remove(PathBuf),
    RemoveIfEmpty(PathBuf),
    Start(StartCheck),
    /// Tells the user what has been done.
    Say(String),
}

/// A start of the JDK, which fails unless it runs on this package's library.
#[derive(Clone, Debug, PartialEq)]
pub struct StartCheck {
    /// With none, this command calls the library itself.
    pub launchers: Vec<PathBuf>,
    pub library: PathBuf,
    /// The library is not in place yet, so the launchers must be made to load it.
    pub is_staged: bool,
}

#[derive(Debug, Default)]
pub struct Plan {
    /// If one of these fails, the JDK runs as before.
    pub preparing: Vec<Step>,
    pub placing: Vec<Step>,
    /// Undoes `placing` if that fails at any step. A rename of a file that is not there is left out.
    pub rollback: Vec<Step>,
    pub finishing: Vec<Step>,
    /// The error to end with, though all steps have been taken.
    pub failure: Option<String>,
}

impl Plan {
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.preparing.iter().chain(&self.placing).chain(&self.finishing)
    }

    /// The folders in which the plan writes, each once.
    pub fn folders(&self) -> Vec<Folder> {
        let mut folders = Vec::new();
        for folder in self.steps().filter_map(Step::folder) {
            if !folders.contains(&folder) {
                folders.push(folder);
            }
        }
        folders
    }
}

impl Step {
    /// Where the step changes a file.
    pub fn folder(&self) -> Option<Folder> {
        match self {
            Self::Tidy(folder) => Some(folder.clone()),
            Self::Stage { path, .. } | Self::Write { path, .. } | Self::Remove(path) => {
                Some(Folder::of_file(path))
            }
            Self::Keep { to, .. } | Self::Rename { to, .. } => Some(Folder::of_file(to)),
            Self::RemoveIfEmpty(_) | Self::Start(_) | Self::Say(_) => None,
        }
    }
}

/// Completes "would".
impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Tidy(folder) => {
                write!(out, "clear up after a killed run in {}", folder.0.display())
            }
            Self::Stage { path, .. } => write!(out, "write this library to {}", path.display()),
            Self::Write { path, text, .. } => {
                write!(out, "write {}", path.display())?;
                String::from_utf8_lossy(text)
                    .lines()
                    .try_for_each(|line| write!(out, "\n    {line}"))
            }
            Self::Keep { from, to } => write!(out, "keep {} as {}", from.display(), to.display()),
            Self::Rename { from, to } => {
                write!(out, "rename {} to {}", from.display(), to.display())
            }
            Self::Remove(path) => write!(out, "remove {}", path.display()),
            Self::RemoveIfEmpty(path) => write!(out, "remove {} if it is empty", path.display()),
            Self::Start(wanted) => {
                write!(out, "check that the JDK starts on {}", wanted.library.display())
            }
            Self::Say(text) => write!(out, "say: {text}"),
        }
    }
}
