//! Which of the application's classes behave the same from an archive as from their jar.

use bstr::ByteSlice;

use super::search_path::{Place, SearchPath};
use crate::cat;
use crate::formats::classfile::ClassHead;
use crate::os::{ToPath, paths};
use crate::release::StartUp;
use crate::text::collections::{Map, Set};
use crate::text::{self, Bytes};

pub struct Vetting<'a> {
    search: &'a SearchPath,
    start: &'a StartUp,
    /// For each class, the index of the first place that has it.
    first_place: Map<&'a [u8], usize>,
    /// Packages that are spread over several jars, of which one is signed or sealed. Java checks
    /// each class of them as it loads it, and the VM would not do so in the same way.
    contested_packages: Set<&'a [u8]>,
}

impl<'a> Vetting<'a> {
    pub fn new(search: &'a SearchPath, start: &'a StartUp) -> Self {
        let mut first_place = Map::default();
        let mut first_of_package: Map<&[u8], usize> = Map::default();
        let (mut spread, mut guarded) = (Set::default(), Set::default());
        for (index, place) in search.places.iter().enumerate() {
            let Some(jar) = &place.jar else { continue };
            for class in jar.class_names() {
                first_place.entry(class.as_slice()).or_insert(index);
                let package = package_of(class);
                if *first_of_package.entry(package).or_insert(index) != index {
                    spread.insert(package);
                }
                if jar.is_signed || jar.may_seal {
                    guarded.insert(package);
                }
            }
        }
        // A folder may gain a class of any package.
        let has_folder = search.places.iter().any(|place| place.jar.is_none());
        guarded.retain(|package| has_folder || spread.contains(package));
        Self { search, start, first_place, contested_packages: guarded }
    }

    pub fn is_in_a_jar(&self, class: &[u8]) -> bool {
        self.first_place.contains_key(class)
    }

    /// The head of the class that the loader would find, if that may be archived.
    pub fn approve(&self, class: &[u8]) -> Option<ClassHead> {
        let place = self.search.places.get(*self.first_place.get(class)?)?;
        self.approve_in(place, class)
    }

    /// Whether the file of a class has one of these names in it.
    pub fn mentions_any(&self, class: &[u8], names: &Set<Bytes>) -> bool {
        let place = self.first_place.get(class).and_then(|&index| self.search.places.get(index));
        let Some(jar) = place.and_then(|place| place.jar.as_ref()) else { return false };
        !names.is_empty()
            && jar
                .read_class(class)
                .is_some_and(|file| names.iter().any(|name| file.contains_str(name)))
    }

    /// The index of the place at `url`, if a class that a VM has loaded from there may be archived.
    pub fn approve_from(&self, class: &[u8], url: &[u8]) -> Option<usize> {
        let path = paths::from_url(url);
        let mut places = self.search.places.iter().enumerate();
        let (index, place) = places.find(|(_, place)| place.path == path.to_path())?;
        self.approve_in(place, class)?;
        Some(index)
    }

    fn approve_in(&self, place: &Place, class: &[u8]) -> Option<ClassHead> {
        if place.obstacle.is_some() || self.contested_packages.contains(package_of(class)) {
            return None;
        }
        if self.search.skipped_folders.iter().any(|folder| may_hold(folder, class)) {
            return None;
        }
        place.jar.as_ref()?.head_of(class).filter(|head| suits_archive(head, self.start))
    }
}

/// The name of a file beyond ASCII depends on the locale.
fn may_hold(folder: &[u8], class: &[u8]) -> bool {
    let file = folder.to_path().join(cat!(class, ".class").to_path());
    !class.is_ascii() || file.symlink_metadata().is_ok()
}

/// An archived class is not parsed again, so it would load without `--enable-preview`. One that
/// is too old for the VM's archives would fail the whole dump.
pub fn suits_archive(head: &ClassHead, start: &StartUp) -> bool {
    !head.uses_preview && head.major_version >= start.oldest_class_version
}

pub fn package_of(class: &[u8]) -> &[u8] {
    class.rsplit_once_str("/").map_or(&[], |(package, _)| package)
}

/// `unwanted`, and all classes that make the VM load one of them. `resolve_log` is the output of
/// `-Xlog:class+resolve=debug`, whose lines start with a class and one that it needed.
pub fn with_dependants(unwanted: Vec<Bytes>, resolve_log: &[u8]) -> Set<Bytes> {
    let mut dependants: Map<Bytes, Vec<Bytes>> = Map::default();
    for line in text::lines(resolve_log) {
        let mut names = line.split_str(" ").map(|name| name.replace(".", "/"));
        if let (Some(needing), Some(needed)) = (names.next(), names.next()) {
            dependants.entry(needed).or_default().push(needing);
        }
    }
    let (mut waiting, mut all) = (unwanted, Set::default());
    while let Some(class) = waiting.pop() {
        waiting.extend(dependants.remove(&class).unwrap_or_default());
        all.insert(class);
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_needs_an_unwanted_class_goes_with_it() {
        let log = b"p.Kid p.Bad (super)\np.User p.Kid U.java (verification)\np.Bad p.Free\np.Bad p.User\n";
        let all = with_dependants(vec!["p/Bad".into()], log);
        assert_eq!(all, ["p/Bad", "p/Kid", "p/User"].map(Bytes::from).into_iter().collect());
    }
}
