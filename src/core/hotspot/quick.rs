//! The flags for a short-lived command, in those areas where the user has made no choice.

use std::path::Path;

use bstr::ByteSlice;

use crate::command::vm_options::VmOptions;
use crate::formats::{jar, limits};
use crate::os::{ToPath, files, paths};
use crate::release::StartUp;
use crate::text::{Bytes, BytesExt};

pub fn flags(options: &VmOptions, start: &StartUp) -> Vec<Bytes> {
    let mut flags: Vec<&str> = Vec::new();
    if options.choice_of_compilers().is_none() && !requests_vectors(options) {
        flags.extend(start.quick_compiler);
    }
    if options.first_of(&[], |flag| flag.contains_str("Metaspace")).is_none() {
        flags.extend(start.quick_metaspace);
    }
    flags.into_iter().map(Bytes::from).collect()
}

pub fn may_add(option: &[u8], start: &StartUp) -> bool {
    option.is_any(start.quick_compiler) || option.is_any(start.quick_metaspace)
}

/// The Vector API is some 25 times slower without C2.
fn requests_vectors(options: &VmOptions) -> bool {
    const MODULE: &str = "jdk.incubator.vector";
    let mut added = options.iter().filter_map(|option| option.text.after_prefix("--add-modules="));
    let mut modules =
        options.last_value(&["--module-path="]).into_iter().flat_map(paths::split_list).flat_map(
            |entry| {
                let entry = entry.to_path();
                files::entries_in(&entry).map(|file| file.path()).chain([entry])
            },
        );
    added.any(|names| names.split_str(",").any(|name| name.is_any(&[MODULE, "ALL-SYSTEM"])))
        || modules
            .any(|module| descriptor_of(&module).is_some_and(|file| file.contains_str(MODULE)))
}

/// The `module-info.class` of a jar or folder, also if it is one of a multi-release jar.
fn descriptor_of(module: &Path) -> Option<Bytes> {
    const NAME: &str = "module-info.class";
    if !module.is_file() {
        return limits::CONFIGURATION.read(files::open_regular(&module.join(NAME)).ok()?).ok()?;
    }
    let archive = jar::open(&paths::to_bytes(module)).ok()?;
    let mut found = None;
    let listed = archive.for_each(|record| {
        found = found.or(record.name.ends_with(NAME.as_bytes()).then(|| record.entry()))
    });
    archive.read(listed.ok().and(found)?, limits::CONFIGURATION.bytes()).ok()
}
