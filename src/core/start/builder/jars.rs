//! The jars whose classes are to be archived, as the recorded run had them.

use crate::formats::jar::{RegularManifest, ZipEntry, ZipFile};
use crate::os::{ToPath, files, stamp};
use crate::start::stored::{ClassPathEntry, memo};
use crate::text::Bytes;
use crate::text::collections::Map;

/// Far more than the class file of real code takes.
const LONGEST_CLASS: u64 = 4 << 20;

/// A jar's *number* is its index here.
#[derive(Default)]
pub struct Jars {
    /// Each jar with its position on the class path. No file stays open, since there may be thousands.
    pub all: Vec<(usize, ClassPathEntry)>,
    /// For each class, the number of the first jar that has it.
    pub first: Map<Bytes, (usize, ZipEntry)>,
}

impl Jars {
    /// Leaves out each jar that has changed or gone since the run.
    pub fn open(class_path: &[ClassPathEntry], wanted: &[u128]) -> Self {
        let mut jars = Self::default();
        for (position, entry) in class_path.iter().enumerate() {
            if entry.content().is_some_and(|content| wanted.contains(&content)) {
                jars.add(position, entry);
            }
        }
        jars
    }

    fn add(&mut self, position: usize, entry: &ClassPathEntry) -> Option<()> {
        let file = files::open_without_waiting(&entry.path.to_path()).ok()?;
        let identity = stamp::identity(&file.metadata().ok()?);
        let mut classes = Map::default();
        let listed = ZipFile::new(file.try_clone().ok()?).ok()?.for_each(|record| {
            classes.extend(
                record.name.strip_suffix(b".class").map(|class| (class.to_vec(), record.entry())),
            );
        });
        if listed.is_err() || memo::digest_of_file(&file).ok() != entry.content() {
            return None;
        }
        for (class, found) in classes {
            self.first.entry(class).or_insert((self.all.len(), found));
        }
        self.all.push((position, ClassPathEntry { identity, ..entry.clone() }));
        Some(())
    }

    pub fn contents(&self) -> Vec<u128> {
        self.all.iter().filter_map(|(_, jar)| jar.content()).collect()
    }

    /// The files of those classes of a jar that can be read, and the part of its manifest that
    /// describes packages. `None` if the jar has changed by the time that they are read.
    pub fn read<'a>(
        &self,
        number: usize,
        classes: &[&'a [u8]],
    ) -> Option<(Map<&'a [u8], Bytes>, Bytes)> {
        let (_, jar) = self.all.get(number)?;
        let file = files::open_without_waiting(&jar.path.to_path()).ok()?;
        let archive = ZipFile::new(file.try_clone().ok()?).ok()?;
        let read = |&class: &&'a [u8]| {
            let (_, entry) =
                self.first.get(class).filter(|(_, entry)| entry.size < LONGEST_CLASS)?;
            Some((class, archive.read(*entry, LONGEST_CLASS).ok()?))
        };
        let files = classes.iter().filter_map(read).collect();
        let manifest =
            RegularManifest::parse(&archive.manifest_text().unwrap_or_default())?.of_packages();
        (stamp::identity(&file.metadata().ok()?) == jar.identity).then_some((files, manifest))
    }
}
