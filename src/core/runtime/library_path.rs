//! Deciding whether `LD_LIBRARY_PATH` could bring in another runtime's libjvm.

use super::Runtime;
use crate::release::{Layout, Release};
use crate::text::{self, Bytes, BytesExt};
use crate::{cat, os};

pub const VARIABLE: &str = "LD_LIBRARY_PATH";

/// The value to re-execute with, if `current` names a folder with a VM before the chosen one.
pub fn corrected(current: &[u8], runtime: &Runtime, release: &Release) -> Option<Bytes> {
    let vm_folder = text::of_path(&runtime.libjvm).cut_last("/")?.0;
    let lib = match release.layout {
        Layout::PerArchitecture => format!("lib/{}", os::arch::NAME),
        Layout::Modular => "lib".to_owned(),
    };
    let holds_a_vm = |folder: &[u8]| {
        ["client", "server"].iter().any(|vm| folder.position_of(&format!("{lib}/{vm}")).is_some())
            && folder.as_path().join("libjvm.so").exists()
    };
    if current.starts_with(vm_folder) || !current.split_on(b':').any(holds_a_vm) {
        return None;
    }
    let root = &runtime.home.root;
    let parent_lib =
        if release.searches_parent_lib { cat!(root, "/../", lib, ":") } else { Bytes::new() };
    Some(cat!(vm_folder, ":", runtime.home.libraries, ":", parent_lib, current))
}
