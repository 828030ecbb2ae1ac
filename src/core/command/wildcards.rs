//! Class path wildcards.

#![forbid(unsafe_code)]

use bstr::ByteSlice;

use crate::cat;
use crate::os::{ToPath, files, paths};
use crate::text::Bytes;

/// Replaces each `dir/*` element with the jars in `dir`, in directory order unless `sorted`.
pub fn expand(class_path: &[u8], sorted: bool) -> Bytes {
    let mut entries = Vec::new();
    for element in paths::split_list(class_path) {
        let mut jars = wildcard_folder(element).map(jars_in).unwrap_or_default();
        if sorted {
            jars.sort();
        }
        if jars.is_empty() {
            entries.push(element.to_vec());
        }
        entries.append(&mut jars);
    }
    paths::join_list(&entries)
}

/// What precedes the `*`, if `element` is a wildcard and not a file's name.
pub fn wildcard_folder(element: &[u8]) -> Option<&[u8]> {
    let folder = element.strip_suffix(b"*")?;
    let stands_alone = folder.is_empty() || paths::ends_with_separator(folder);
    if stands_alone && !element.to_path().exists() { Some(folder) } else { None }
}

/// Each begins with `folder` as it is spelled.
fn jars_in(folder: &[u8]) -> Vec<Bytes> {
    let is_jar = |name: &Bytes| name.ends_with(b".jar") || name.ends_with(b".JAR");
    let names = files::names_in(&cat!(folder, ".").to_path()).filter(is_jar);
    names
        .filter(|name| !name.contains_str(paths::LIST_SEPARATOR))
        .map(|name| cat!(folder, name))
        .collect()
}
