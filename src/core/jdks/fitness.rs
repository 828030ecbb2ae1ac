//! Whether a JDK that was found may be run.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::Folders;
use crate::formats::jar::Source;
use crate::message;
use crate::os::{arch, files, jdk_files, jdk_places, paths, trust};
use crate::text::Bytes;
use crate::text::collections::Set;

/// Why a JDK is passed over.
#[derive(Clone, Debug, PartialEq)]
pub enum Unfit {
    Incomplete,
    ForAnotherMachine,
    StatesNoVersion,
    /// A user other than this one and root can change this file or folder.
    Changeable(PathBuf),
}

impl Unfit {
    pub fn text(&self) -> Bytes {
        match self {
            Self::Incomplete => message!("it is incomplete"),
            Self::ForAnotherMachine => message!("its java is no program for this machine"),
            Self::StatesNoVersion => message!("it states no version"),
            Self::Changeable(part) => message!("another user can change {}", part),
        }
    }
}

impl Folders {
    /// The executable of this name, if the JDK has one of its own that runs on this machine.
    pub fn tool(&self, name: &Path) -> Option<PathBuf> {
        let tool = self.home.join("bin").join(name);
        let real = paths::real(&tool).ok().filter(|real| real.starts_with(&self.home))?;
        let header = File::open(&real).ok()?.bytes_at(0, 4096).ok()?;
        let runs_here =
            jdk_places::is_native_executable(&real, &header) && arch::mismatch(&header).is_none();
        runs_here.then_some(tool)
    }

    /// The files that each launch of `tool` runs, if they are there and are for this machine.
    pub(super) fn main_files(&self, tool: &Path) -> Result<Vec<PathBuf>, Unfit> {
        let Self { home, root, libraries } = self;
        let existing = |file: PathBuf| file.exists().then_some(file);
        let in_vm_folder = |folder: PathBuf| existing(folder.join(jdk_files::LIBJVM));
        let libjvm = in_vm_folder(libraries.join("server")).or_else(|| {
            files::entries_in(libraries).find_map(|folder| in_vm_folder(folder.path()))
        });
        let classes =
            ["lib/modules", "lib/rt.jar"].iter().find_map(|name| existing(root.join(name)));
        let (Some(libjvm), Some(classes), Some(_)) =
            (libjvm, classes, existing(jdk_files::java_in(home)))
        else {
            return Err(Unfit::Incomplete);
        };
        let java = self.tool(Path::new(jdk_files::JAVA)).ok_or(Unfit::ForAnotherMachine)?;
        let mut files = vec![libjvm, classes, libraries.join(jdk_files::LIBJAVA), java];
        files.extend(self.launcher_library());
        files.extend(existing(home.join("bin").join(tool)));
        Ok(files)
    }
}

/// Fails if another user can change one of these `files` in `home`, or a folder that leads to one.
pub fn check_protection(home: &Path, files: &[PathBuf]) -> Result<(), Unfit> {
    let parts: Set<_> = files
        .iter()
        .flat_map(|file| file.ancestors().take_while(|part| part.starts_with(home)))
        .collect();
    let above = home.ancestors().skip(1).find(|folder| !trust::protects_its_entries(folder));
    match above.or_else(|| parts.into_iter().filter(|part| !trust::is_protected(part)).min()) {
        Some(part) => Err(Unfit::Changeable(part.into())),
        None => Ok(()),
    }
}
