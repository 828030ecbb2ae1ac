//! The jars whose classes are to be archived, as the recorded run had them.

use std::fs::File;

use crate::formats::jar::{RegularManifest, ZipEntry, ZipFile};
use crate::os::{ToPath, files, stamp};
use crate::start::notes;
use crate::start::places::Place;
use crate::text::Bytes;
use crate::text::collections::Map;

/// Far more than the class file of real code takes.
const LONGEST_CLASS: u64 = 4 << 20;

#[derive(Default)]
pub struct Jars {
    /// Each with its index among all places. No file stays open, since there may be thousands.
    jars: Vec<(usize, Place)>,
    /// For each class, the number of the first jar that has it.
    first: Map<Bytes, (usize, ZipEntry)>,
}

impl Jars {
    /// Leaves out each jar that has changed or gone since the run.
    pub fn open(places: &[Place]) -> Self {
        let mut jars = Self::default();
        for (index, place) in
            places.iter().enumerate().filter(|(_, place)| place.steady_content().is_some())
        {
            jars.add(index, place);
        }
        jars
    }

    fn add(&mut self, index: usize, place: &Place) -> Option<()> {
        let file = files::open_without_waiting(&place.path.to_path()).ok()?;
        let place = Place { identity: stamp::identity(&file.metadata().ok()?), ..place.clone() };
        let mut classes = Map::default();
        let archive = ZipFile::new(file.try_clone().ok()?).ok()?;
        let listed = archive.for_each(|record| {
            classes.extend(
                record.name.strip_suffix(b".class").map(|class| (class.to_vec(), record.entry())),
            );
        });
        (listed.is_ok() && notes::digest_of_file(&file).ok() == place.content()).then_some(())?;
        for (class, entry) in classes {
            self.first.entry(class).or_insert((self.jars.len(), entry));
        }
        self.jars.push((index, place));
        Some(())
    }

    pub fn places(&self) -> impl Iterator<Item = &Place> {
        self.jars.iter().map(|(_, place)| place)
    }

    /// The number of the first jar that does not stand before the place at `index`, and that place
    /// as it is now if it is this jar.
    pub fn next_from(&self, index: usize) -> (usize, Option<&Place>) {
        let next = self.jars.partition_point(|&(own, _)| own < index);
        (next, self.jars.get(next).filter(|&&(own, _)| own == index).map(|(_, place)| place))
    }

    /// The number of the first jar that has `class`, and its entry.
    pub fn find(&self, class: &[u8]) -> Option<(usize, ZipEntry)> {
        self.first.get(class).copied()
    }

    /// Reads in a jar, unless it has changed by the time that this is done.
    fn read<T>(&self, number: usize, read: impl FnOnce(&ZipFile<File>) -> Option<T>) -> Option<T> {
        let (_, place) = self.jars.get(number)?;
        let file = files::open_without_waiting(&place.path.to_path()).ok()?;
        let found = read(&ZipFile::new(file.try_clone().ok()?).ok()?)?;
        (stamp::identity(&file.metadata().ok()?) == place.identity).then_some(found)
    }

    /// The files of those classes of a jar that can be read, and the part of its manifest that
    /// describes packages.
    pub fn contents<'a>(
        &self,
        number: usize,
        classes: &[&'a [u8]],
    ) -> Option<(Map<&'a [u8], Bytes>, Bytes)> {
        self.read(number, |archive| {
            let read = |&class: &&'a [u8]| {
                let (_, entry) =
                    self.find(class).filter(|(_, entry)| entry.size < LONGEST_CLASS)?;
                Some((class, archive.read(entry, LONGEST_CLASS).ok()?))
            };
            let manifest = archive.manifest_text().unwrap_or_default();
            Some((
                classes.iter().filter_map(read).collect(),
                RegularManifest::parse(&manifest)?.of_packages(),
            ))
        })
    }
}
