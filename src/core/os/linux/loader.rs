//! StartHooks the dynamic loader of the next process image, which reads its variables only once.

use std::path::Path;

use bstr::ByteSlice;

use super::{c_library, env, jdk_files, paths, process};
use crate::cat;
use crate::os::{Correction, ToPath};
use crate::release::Release;

pub const SEARCH_PATH: &str = "LD_LIBRARY_PATH";

/// With glibc the path must not bring in another runtime's libjvm. With musl it must lead to ours.
pub fn correction(libjvm: &Path, root: &Path, release: &Release) -> Option<Correction> {
    let current = env::get(SEARCH_PATH);
    if current.is_none() && c_library::REUSES_LOADED_LIBRARIES {
        return Some(Correction::Needless);
    }
    let libjvm = paths::to_bytes(libjvm);
    let vm_folder = paths::without_final_separator(paths::folder_of(&libjvm));
    let lib = jdk_files::libraries_folder(release.layout);
    let mut folders = vec![vm_folder.to_vec(), cat!(root, "/", lib)];
    if release.searches_parent_lib {
        folders.push(cat!(root, "/../", lib));
    }
    if let Some(current) = current {
        if c_library::REUSES_LOADED_LIBRARIES {
            if process::runs_under_other_ids()
                || current.starts_with(vm_folder)
                || !has_a_vm(&current, &lib)
            {
                return Some(Correction::Needless);
            }
        } else if cat!(current, ":").starts_with(&cat!(paths::join_list(&folders), ":")) {
            return Some(Correction::Made);
        }
        folders.push(current);
    }
    Some(Correction::Due(SEARCH_PATH, paths::join_list(&folders)))
}

fn has_a_vm(search_path: &[u8], lib: &[u8]) -> bool {
    paths::split_list(search_path).any(|folder| {
        ["client", "server"].iter().any(|vm| folder.contains_str(cat!(lib, "/", vm)))
            && folder.to_path().join(jdk_files::LIBJVM).exists()
    })
}
