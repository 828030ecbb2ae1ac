//! Archiving the jars of a class path that has folders before them.
//!
//! The VM archives nothing behind a folder. So it is created with the jars alone, and Java gets the
//! whole class path before the main class loads. The VM then hands out an archived class without
//! asking the folders, so each launch must rule out that one of them has a class of that name.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::codec::{Decoder, Encoder, digest};
use crate::cat;
use crate::os::{ToPath, paths};
use crate::text::Bytes;

#[derive(Debug, PartialEq)]
pub struct FoldersFirst {
    pub class_path_for_vm: Bytes,
    /// The folders that stand before an archived jar, as the user spelled them.
    folders: Vec<Bytes>,
    /// Sorted digests of the archived classes' files, and of the folders on the way to them, such
    /// as `a/`, `a/b/` and `a/b/C.class`.
    names: Vec<u128>,
}

#[derive(Debug, PartialEq)]
pub enum Shadowing {
    None,
    /// This file comes before an archived class of its name.
    By(PathBuf),
    /// This folder may hold such a file.
    Unknown(PathBuf),
}

impl FoldersFirst {
    pub fn new(class_path_for_vm: Bytes, folders: Vec<Bytes>, archived_classes: &[Bytes]) -> Self {
        let mut names = Vec::new();
        for class in archived_classes {
            let mut name = Bytes::new();
            for part in cat!(class, ".class").split_inclusive(|&byte| byte == b'/') {
                name.extend(part);
                names.push(digest(&name));
            }
        }
        names.sort();
        names.dedup();
        Self { class_path_for_vm, folders, names }
    }

    /// Lists only those folders of packages from which the archive has a class.
    pub fn shadowing(&self) -> Shadowing {
        // An empty entry of a class path means the working directory.
        let root = |folder: &Bytes| (Path::new(".").join(folder.to_path()), Bytes::new());
        let mut waiting: Vec<_> = self.folders.iter().map(root).collect();
        while let Some((folder, package)) = waiting.pop() {
            let listing = match fs::read_dir(&folder) {
                Ok(listing) => listing,
                Err(error)
                    if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
                {
                    continue;
                }
                Err(_) => return Shadowing::Unknown(folder),
            };
            for file in listing {
                let Ok(file) = file else { return Shadowing::Unknown(folder) };
                let name = cat!(package, paths::to_bytes(file.file_name()));
                if name.ends_with(b".class") && self.has(&name) {
                    return Shadowing::By(file.path());
                }
                let inner_package = cat!(name, "/");
                if self.has(&inner_package) {
                    waiting.push((file.path(), inner_package));
                }
            }
        }
        Shadowing::None
    }

    fn has(&self, name: &[u8]) -> bool {
        self.names.binary_search(&digest(name)).is_ok()
    }

    pub fn encode(&self, out: &mut Encoder) {
        out.text(&self.class_path_for_vm);
        out.texts(&self.folders);
        out.digests(&self.names);
    }

    pub fn decode(from: &mut Decoder) -> Option<Self> {
        Some(Self {
            class_path_for_vm: from.text()?,
            folders: from.texts()?,
            names: from.list(Decoder::digest)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_file_of_an_archived_class_shadows() {
        let archived = ["a/b/C", "Top"].map(Bytes::from);
        for (file, shadows) in [
            ("a/b/C.class", true),
            ("Top.class", true),
            ("a/b/D.class", false),
            ("a/C.class", false),
            ("a/b/C.java", false),
            ("x/a/b/C.class", false),
            ("a", false),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(&path, "").unwrap();
            let folders = vec!["absent".into(), paths::to_bytes(folder.path())];
            let found = FoldersFirst::new(Bytes::new(), folders, &archived).shadowing();
            assert_eq!(
                found,
                if shadows { Shadowing::By(path) } else { Shadowing::None },
                "{file}"
            );
        }
    }
}
