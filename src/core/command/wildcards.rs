//! Class path wildcards.

#![forbid(unsafe_code)]

use crate::os::files;
use crate::text::{Bytes, BytesExt};

/// Replaces each `dir/*` element with the jars in `dir`, in directory order unless `sorted`.
pub fn expand(class_path: &[u8], sorted: bool) -> Bytes {
    let mut expanded = Bytes::with_capacity(class_path.len());
    for element in class_path.split_on(b':') {
        let (folder, mut jars) = wildcard_folder(element)
            .map_or_else(Default::default, |folder| (folder, jars_in(folder)));
        if sorted {
            jars.sort_unstable();
        }
        if jars.is_empty() {
            expanded.extend_from_slice(element);
            expanded.push(b':');
        }
        for jar in jars {
            expanded.extend_from_slice(folder);
            expanded.extend_from_slice(&jar);
            expanded.push(b':');
        }
    }
    expanded.pop();
    expanded
}

/// What precedes the `*`, if `element` is a wildcard and not a file's name.
pub fn wildcard_folder(element: &[u8]) -> Option<&[u8]> {
    let folder = element.strip_suffix(b"*")?;
    ((folder.is_empty() || folder.ends_with(b"/")) && !element.as_path().exists()).then_some(folder)
}

fn jars_in(folder: &[u8]) -> Vec<Bytes> {
    let folder = if folder.is_empty() { b"." } else { folder };
    files::names_in(folder.as_path())
        .filter(|name| {
            (name.ends_with(b".jar") || name.ends_with(b".JAR")) && !name.contains(&b':')
        })
        .collect()
}
