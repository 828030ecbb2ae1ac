//! Preparing the dynamic loader of the next process image, which reads its variables only once.

use std::fs::File;
use std::io;
use std::path::Path;

use bstr::ByteSlice;

use crate::cat;
use crate::os::ToPath;
use crate::release::Release;
use crate::text::Bytes;
use super::{env, jdk_files, paths};
use super::process::{self, Inherited};

const SEARCH_PATH: &str = "LD_LIBRARY_PATH";

/// The variable to re-execute with, if the present one could bring in another runtime's libjvm.
pub fn correction(libjvm: &Path, root: &Path, release: &Release) -> Option<(&'static str, Bytes)> {
    let current = env::get(SEARCH_PATH)?;
    if process::runs_under_other_ids() {
        return None;
    }
    let libjvm = paths::to_bytes(libjvm);
    let vm_folder = paths::without_final_separator(paths::folder_of(&libjvm));
    let lib = jdk_files::libraries_folder(release.layout);
    let holds_a_vm = |folder: &[u8]| {
        ["client", "server"].iter().any(|vm| folder.contains_str(cat!(lib, "/", vm)))
            && folder.to_path().join(jdk_files::LIBJVM).exists()
    };
    if current.starts_with(vm_folder) || !paths::split_list(&current).any(holds_a_vm) {
        return None;
    }
    let mut folders = vec![vm_folder.to_vec(), cat!(root, "/", lib)];
    if release.searches_parent_lib {
        folders.push(cat!(root, "/../", lib));
    }
    folders.push(current);
    Some((SEARCH_PATH, paths::join_list(&folders)))
}

/// What a child needs of this environment to find the same libraries, as `NAME=value`.
pub fn variable_for_child() -> Option<Bytes> {
    env::get(SEARCH_PATH).map(|path| cat!(SEARCH_PATH, "=", path))
}

/// Puts a library into the programs that this process starts while the value lives.
pub struct Preload(Inherited);

impl Preload {
    pub fn of(library: &Path) -> io::Result<Self> {
        Inherited::new(&File::open(library)?).map(Self)
    }

    /// As `NAME=value`. It names a descriptor, since the variable cannot quote a path.
    pub fn variable(&self) -> Bytes {
        cat!("LD_PRELOAD=/proc/self/fd/", self.0.number())
    }
}
