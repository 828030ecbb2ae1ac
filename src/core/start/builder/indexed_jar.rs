//! A jar whose directory has been read once, for the many questions that a build asks.

use std::fs::File;
use std::path::Path;

use bstr::ByteSlice;

use crate::formats::classfile::ClassHead;
use crate::formats::jar::{self, Archive, Entry, Manifest};
use crate::formats::limits;
use crate::os::paths;
use crate::text::collections::{Map, Set};
use crate::text::{self, Bytes, BytesExt};

/// Far more than the class file of real code takes.
pub const LONGEST_CLASS: u64 = 4 << 20;

pub struct IndexedJar {
    archive: Archive<File>,
    /// By the class's name.
    classes: Map<Bytes, Entry>,
    /// The classes that have a variant for some release.
    versioned: Set<Bytes>,
    /// `None` if the jar has a manifest that we cannot read.
    pub manifest: Option<Manifest>,
    pub is_signed: bool,
    /// Some section of the manifest speaks of sealing.
    pub may_seal: bool,
    /// The jars that `META-INF/INDEX.LIST` names, mostly this one under some former name.
    pub indexed_jars: Vec<Bytes>,
}

impl IndexedJar {
    pub fn open(path: &Path) -> Option<Self> {
        let archive = jar::open(&paths::to_bytes(path)).ok()?;
        let (mut classes, mut versioned) = (Map::default(), Set::default());
        let (mut manifest, mut index, mut is_signed) = (None, None, false);
        let listed = archive.for_each(|record| {
            if let Some(class) = record.name.strip_suffix(b".class") {
                match class
                    .after_prefix("META-INF/versions/")
                    .and_then(|rest| rest.split_once_str("/"))
                {
                    Some((_, class)) => drop(versioned.insert(class.to_vec())),
                    None => drop(classes.insert(class.to_vec(), record.entry())),
                }
            } else if record.name.eq_ignore_ascii_case(b"META-INF/MANIFEST.MF") {
                manifest = Some(record.entry());
            } else if record.name == b"META-INF/INDEX.LIST" {
                index = Some(record.entry());
            } else if record.name.ends_with_ignoring_case(".SF") {
                is_signed |= record.name.to_ascii_uppercase().starts_with(b"META-INF/");
            }
        });
        listed.ok()?;
        let text_of = |entry: Option<Entry>| match entry {
            Some(entry) => archive.read(entry, limits::MANIFEST.bytes()).ok(),
            None => Some(Bytes::new()),
        };
        let (manifest, index) = (text_of(manifest)?, text_of(index)?);
        let indexed_jars =
            text::lines(&index).filter(|line| line.ends_with(b".jar")).map(Bytes::from).collect();
        let may_seal = manifest.to_ascii_lowercase().contains_str("sealed: true");
        let manifest =
            Manifest::new(manifest).ok().filter(|read| read.attributes().all(|line| line.is_ok()));
        Some(Self { archive, classes, versioned, manifest, is_signed, may_seal, indexed_jars })
    }

    pub fn class_names(&self) -> impl Iterator<Item = &Bytes> {
        self.classes.keys().chain(&self.versioned)
    }

    /// `None` also if the jar holds several variants of the class.
    pub fn read_class(&self, class: &[u8]) -> Option<Bytes> {
        if self.versioned.contains(class) {
            return None;
        }
        let content = self.archive.read(*self.classes.get(class)?, LONGEST_CLASS).ok()?;
        if content.len() as u64 == LONGEST_CLASS { None } else { Some(content) }
    }

    pub fn head_of(&self, class: &[u8]) -> Option<ClassHead> {
        ClassHead::parse(&self.read_class(class)?).filter(|head| head.name == class)
    }

    pub fn attribute(&self, name: &str) -> Option<Bytes> {
        self.manifest.as_ref()?.get(name)
    }
}
