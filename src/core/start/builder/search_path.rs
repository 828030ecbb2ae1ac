//! The places in which the application's loader looks for a class, found as Java finds them.
//!
//! Java follows the links of a class path entry, and resolves that jar's `Class-Path` against the
//! result. The entries of a `Class-Path` it takes as they are spelled. The VM has rules of its own,
//! and joins them to the folder that the entry names. Both views are watched.
//!
//! With a module path there are no places. The VM would give a module's classes another `CodeSource`
//! and `Package` than Java does, and would prefer an archived class of the class path to a module's.

use std::path::{Component, Path, PathBuf};

use bstr::ByteSlice;

use super::indexed_jar::IndexedJar;
use crate::cat;
use crate::os::{ToPath, paths};
use crate::start::inputs::Watch;
use crate::start::recipe::{Recipe, is_working_directory};
use crate::text::{Bytes, BytesExt};

/// Why the classes of a place stay out of the archive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    Folder,
    /// It is something else whose classes cannot be watched.
    Unwatchable,
    /// Such a place comes before it, and could gain a class of the same name.
    BehindUnwatchable,
    /// The VM would give its classes another URL as their source than Java does.
    OtherUrl,
    /// How Java reads its name depends on the locale.
    NameBeyondAscii,
    Signed,
}

pub struct Place {
    /// What the URL of its classes names.
    pub path: PathBuf,
    pub(super) jar: Option<IndexedJar>,
    pub obstacle: Option<Obstacle>,
}

#[derive(Default)]
pub struct SearchPath {
    /// The class path, with each `Class-Path` in its place.
    pub places: Vec<Place>,
    /// The index in `places` of the first class path entry that does not exist.
    pub first_gap: Option<usize>,
    /// The part of the class path that the builder's VM gets, as the user spelled it.
    pub archived_entries: Vec<Bytes>,
    /// The folders that it goes without, though they stand before a jar of that part.
    pub skipped_folders: Vec<Bytes>,
    /// That part is not simply how the user's class path begins.
    pub is_rewritten: bool,
    pub(super) watched: Vec<(PathBuf, Watch)>,
    may_rewrite: bool,
    /// What joins `archived_entries` and `skipped_folders` if another jar follows.
    waiting_gaps: Vec<Bytes>,
    waiting_folders: Vec<Bytes>,
    allows_any_name: bool,
    is_blocked: bool,
}

/// An entry of a `Class-Path` that waits for its turn.
struct Reference {
    url: Bytes,
    /// The folder of the jar that names it, for Java and for the VM.
    java_folder: PathBuf,
    vm_folder: PathBuf,
    /// All URLs that led here are as the VM would spell them.
    is_plain: bool,
}

impl SearchPath {
    /// Unless it `may_rewrite` the class path, the archived part ends at the first folder.
    pub fn of(recipe: &Recipe, may_rewrite: bool) -> Self {
        let mut search =
            Self { may_rewrite, allows_any_name: !recipe.locale.is_empty(), ..Self::default() };
        if !recipe.module_path.is_empty() {
            return search;
        }
        for entry in recipe.class_path_entries() {
            search.add_entry(entry, recipe.resolve(entry));
        }
        search
    }

    fn add_entry(&mut self, spelled: &[u8], path: PathBuf) {
        if is_working_directory(spelled) {
            return self.add_folder(spelled, path);
        }
        let Ok(real) = path.canonicalize() else {
            // Java takes `..` out of a path that does not exist, and may then find a file.
            self.is_blocked |= path.components().any(|part| part == Component::ParentDir);
            self.note_gap(path);
            self.waiting_gaps.push(spelled.into());
            return;
        };
        if real.is_dir() {
            self.watch(path, Watch::Location);
            return self.add_folder(spelled, real);
        }
        // With a final slash a jar is still one to Java, but not to the VM.
        let for_vm = paths::without_final_separator(spelled);
        self.is_blocked |= for_vm != spelled && !self.may_rewrite;
        if !self.is_blocked && real.is_file() {
            self.is_rewritten |= for_vm != spelled || !self.waiting_folders.is_empty();
            self.skipped_folders.append(&mut self.waiting_folders);
            self.archived_entries.append(&mut self.waiting_gaps);
            self.archived_entries.push(for_vm.into());
        }
        let mut waiting = Vec::new();
        if let Some(urls) = self.add_place(real.clone(), true) {
            queue(&mut waiting, &urls, &real, &path, true);
        }
        self.watch(path, if waiting.is_empty() { Watch::Content } else { Watch::Location });
        while let Some(reference) = waiting.pop() {
            self.add_reference(&reference, &mut waiting);
        }
    }

    fn add_folder(&mut self, spelled: &[u8], path: PathBuf) {
        self.is_blocked |= !self.may_rewrite;
        self.waiting_folders.push(spelled.into());
        if self.places.iter().all(|known| known.path != path) {
            self.places.push(Place { path, jar: None, obstacle: Some(Obstacle::Folder) });
        }
    }

    fn add_reference(&mut self, reference: &Reference, waiting: &mut Vec<Reference>) {
        let url = reference.url.as_slice();
        let Some(path) = path_of_reference(url, &reference.java_folder) else {
            self.is_blocked = true;
            return;
        };
        let vm_path: PathBuf = cat!(reference.vm_folder, "/", url).to_path();
        self.watch(vm_path.clone(), Watch::Location);
        self.watch(path.clone(), Watch::Location);
        if !path.exists() {
            self.note_gap(path);
            return;
        }
        if url.ends_with(b"/") && !path.is_dir() {
            return;
        }
        let is_plain = reference.is_plain && is_plain_url(url);
        let real = path.canonicalize().ok();
        let has_same_url =
            is_plain && real.as_ref() == Some(&path) && vm_path.canonicalize().ok() == real;
        if let Some(urls) = self.add_place(path.clone(), has_same_url) {
            queue(waiting, &urls, &path, &vm_path, is_plain);
        }
    }

    fn watch(&mut self, path: PathBuf, watch: Watch) {
        let input = (path, watch);
        if !self.watched.contains(&input) {
            self.watched.push(input);
        }
    }

    fn note_gap(&mut self, path: PathBuf) {
        self.watch(path, Watch::Content);
        self.first_gap.get_or_insert(self.places.len());
    }

    /// Older releases follow a jar's index instead of its `Class-Path`. That changes nothing for as
    /// long as the index leads to no other file.
    fn has_idle_index(&mut self, jar: &IndexedJar, path: &Path) -> bool {
        for url in &jar.indexed_jars {
            match path_of_reference(url, path.parent().unwrap_or(path)) {
                Some(named) if named == path => {}
                Some(named) if !named.exists() => self.watch(named, Watch::Content),
                _ => return false,
            }
        }
        jar.indexed_jars.is_empty() || jar.attribute("Class-Path").is_none()
    }

    /// Returns the place's `Class-Path`, if it has one and is new.
    fn add_place(&mut self, path: PathBuf, has_same_url: bool) -> Option<Bytes> {
        let is_known = self.places.iter().any(|known| known.path == path);
        if is_known || path.components().count() > MOST_COMPONENTS {
            return None;
        }
        let jar = if path.is_file() { IndexedJar::open(&path) } else { None };
        let is_plain = jar
            .as_ref()
            .is_some_and(|jar| jar.manifest.is_some() && self.has_idle_index(jar, &path));
        let obstacle = match &jar {
            None if path.is_dir() => Some(Obstacle::Folder),
            None => Some(Obstacle::Unwatchable),
            Some(_) if !is_plain => Some(Obstacle::Unwatchable),
            Some(_) if self.is_blocked => Some(Obstacle::BehindUnwatchable),
            Some(_) if !self.allows_any_name && !&paths::to_bytes(&path).is_ascii() => {
                self.is_blocked = true;
                Some(Obstacle::NameBeyondAscii)
            }
            Some(_) if !has_same_url => Some(Obstacle::OtherUrl),
            Some(jar) if jar.is_signed => Some(Obstacle::Signed),
            Some(_) => None,
        };
        self.is_blocked |= matches!(obstacle, Some(Obstacle::Folder | Obstacle::Unwatchable));
        let urls = jar.as_ref().and_then(|jar| jar.attribute("Class-Path"));
        self.places.push(Place { path, jar, obstacle });
        urls
    }
}

/// Ends a chain of jars that name themselves through a link to their own folder.
const MOST_COMPONENTS: usize = 64;

/// Puts the entries of a `Class-Path` where they are taken next, in their order.
fn queue(
    waiting: &mut Vec<Reference>,
    urls: &[u8],
    java_jar: &Path,
    vm_jar: &Path,
    is_plain: bool,
) {
    let folder_of = |jar: &Path| jar.parent().unwrap_or(jar).to_owned();
    for url in urls.split(u8::is_ascii_whitespace).rev().filter(|url| !url.is_empty()) {
        let (java_folder, vm_folder) = (folder_of(java_jar), folder_of(vm_jar));
        waiting.push(Reference { url: url.into(), java_folder, vm_folder, is_plain });
    }
}

/// The file that Java opens for an entry of a `Class-Path`, or `None` if we cannot be sure.
fn path_of_reference(url: &[u8], folder: &Path) -> Option<PathBuf> {
    let spelled = url.after_prefix("file://").or(url.after_prefix("file:")).unwrap_or(url);
    let has_host = url.starts_with_any(&["//", "file://"]) && !url.starts_with(b"file:///");
    let is_escaped_dot = spelled.to_ascii_lowercase().contains_str("%2e");
    if has_host || is_escaped_dot || spelled.iter().any(|byte| b":?#\\".contains(byte)) {
        return None;
    }
    let decoded = paths::from_url(spelled);
    if decoded.to_path().is_absolute() {
        return Some(decoded.to_path().components().collect());
    }
    // A relative URL loses its dots as text, before any link is followed.
    let mut path = folder.to_owned();
    for part in decoded.to_path().components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if path.pop() => {}
            Component::Normal(name) => path.push(name),
            _ => return None,
        }
    }
    Some(path)
}

/// Whether Java spells the URL of this relative entry as it would that of the file itself.
fn is_plain_url(url: &[u8]) -> bool {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"/._-+~@,$".contains(byte);
    !url.starts_with(b"/") && !url.contains_str("//") && url.iter().all(is_plain)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reference_resolves_as_a_url() {
        for (url, expected) in [
            ("lib/a.jar", Some("/app/v1/lib/a.jar")),
            ("./x/../../a%20b.jar", Some("/app/a b.jar")),
            ("/usr/../a.jar", Some("/usr/../a.jar")),
            ("file:///usr/a.jar", Some("/usr/a.jar")),
            ("file:a.jar", Some("/app/v1/a.jar")),
            ("../../../a.jar", None),
            ("file://host/a.jar", None),
            ("http://host/a.jar", None),
            ("a.jar#part", None),
        ] {
            let path = path_of_reference(url.as_bytes(), Path::new("/app/v1"));
            assert_eq!(path, expected.map(PathBuf::from), "{url}");
        }
    }
}
