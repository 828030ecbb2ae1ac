//! Looking for classes where Java would.

use std::cell::OnceCell;
use std::path::Path;

use bstr::ByteSlice;

use super::output::MOST_HINTS;
use crate::cat;
use crate::command::wildcards;
use crate::formats::classfile::{self, ClassHead};
use crate::formats::{class_path, jar};
use crate::os::{self, ToPath, paths};
use crate::text::Bytes;
use crate::text::collections::digest;

/// A hint must come quickly even when the class path is a home directory.
const MOST_FILES_SEARCHED: usize = 20_000;

/// The folders and jars that Java searches, in order.
pub struct SearchPath(Vec<IndexedPlace>);

struct IndexedPlace {
    path: Bytes,
    is_file: bool,
    /// The sorted digests of the names in a jar, so that no search needs to open it again.
    index: OnceCell<Vec<u128>>,
}

/// A class file, and the jar or folder that holds it.
pub struct Found<'a> {
    pub place: &'a [u8],
    pub file: Bytes,
    pub content: Bytes,
}

impl Found<'_> {
    pub fn head(&self) -> Option<ClassHead> {
        ClassHead::parse(&self.content)
    }
}

impl SearchPath {
    /// Expands wildcards, and follows each jar's `Class-Path`.
    pub fn new(class_path: &[u8]) -> Self {
        let open = |path: &Path, _: &_| {
            let archive = jar::open(&paths::to_bytes(path)).ok()?;
            Some(archive.checked_manifest().unwrap_or_default().class_path())
        };
        let place = |found| {
            let (path, is_file) = match found {
                class_path::Element::Folder(path, _) => (path, false),
                class_path::Element::Jar(path, _) => (path, true),
                class_path::Element::Absent(_) | class_path::Element::Unknown(_) => return None,
            };
            Some(IndexedPlace { path: paths::to_bytes(path), is_file, index: OnceCell::new() })
        };
        let found = class_path::resolve(&wildcards::expand(class_path, false), Path::new(""), open);
        Self(found.into_iter().filter_map(place).collect())
    }

    /// The class's name may have dots or slashes.
    pub fn find(&self, class: &[u8]) -> Option<Found<'_>> {
        let file = cat!(class.replace(".", "/"), ".class");
        let wanted = digest(&file);
        let mut candidates = self.0.iter().filter(|place| place.may_have(wanted));
        candidates.find_map(|place| place.read(file.clone()))
    }

    pub fn has(&self, class: &[u8]) -> bool {
        self.find(class).is_some()
    }

    /// The class files of these short names, in any case and below any folder.
    pub fn classes_named(&self, short_names: &[&[u8]]) -> Vec<Found<'_>> {
        let is_wanted = |file: &[u8]| {
            let stem = file.strip_suffix(b".class").map(short_name);
            stem.is_some_and(|stem| short_names.iter().any(|name| name.eq_ignore_ascii_case(stem)))
        };
        let mut budget = MOST_FILES_SEARCHED;
        let mut found = Vec::new();
        for place in &self.0 {
            let mut files = Vec::new();
            let mut consider = |file: &[u8]| files.extend(is_wanted(file).then(|| file.to_vec()));
            if place.is_file {
                for_each_name(&place.path, &mut consider);
            } else {
                walk(&place.path, &mut budget, &mut consider);
            }
            files.sort();
            found.extend(files.into_iter().take(MOST_HINTS).filter_map(|file| place.read(file)));
            if found.len() >= MOST_HINTS {
                break;
            }
        }
        found
    }
}

impl IndexedPlace {
    fn may_have(&self, digest_of_file: u128) -> bool {
        let list = || {
            let mut digests = Vec::new();
            for_each_name(&self.path, &mut |name| digests.push(digest(name)));
            digests.sort();
            digests
        };
        !self.is_file || self.index.get_or_init(list).binary_search(&digest_of_file).is_ok()
    }

    fn read(&self, file: Bytes) -> Option<Found<'_>> {
        let content = if self.is_file {
            jar::open(&self.path).ok()?.read_named(&file, classfile::MOST_BYTES)?
        } else {
            classfile::read(&cat!(self.path, "/", file))?
        };
        Some(Found { place: &self.path, file, content })
    }
}

pub fn short_name(class: &[u8]) -> &[u8] {
    class.rsplit_once_str("/").map_or(class, |(_, short)| short)
}

/// Visits the names in a jar. What was listed before an error still counts.
pub fn for_each_name(jar: &[u8], visit: &mut dyn FnMut(&[u8])) {
    if let Ok(archive) = jar::open(jar) {
        let _ = archive.for_each(|record| visit(record.name));
    }
}

/// The names in a jar that are `wanted`.
pub fn names_in(jar: &[u8], wanted: fn(&[u8]) -> bool) -> Vec<Bytes> {
    let mut names = Vec::new();
    for_each_name(jar, &mut |name| names.extend(wanted(name).then(|| name.to_vec())));
    names
}

/// Visits the paths below `root`, relative to it, nearest first. Follows no links.
fn walk(root: &[u8], budget: &mut usize, visit: &mut dyn FnMut(&[u8])) {
    let mut folders = std::collections::VecDeque::from([Bytes::new()]);
    while let Some(folder) = folders.pop_front() {
        for entry in os::files::entries_in(&cat!(root, "/", folder).to_path()) {
            let Some(left) = budget.checked_sub(1) else { return };
            *budget = left;
            let path = cat!(folder, paths::to_bytes(entry.file_name()));
            match entry.file_type() {
                Ok(kind) if kind.is_dir() => folders.push_back(cat!(path, "/")),
                _ => visit(&path),
            }
        }
    }
}
