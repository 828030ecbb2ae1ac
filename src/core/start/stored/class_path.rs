//! The jars and folders of a launch's class path, and what each jar holds.

use std::fs::{File, Metadata};
use std::io::{self, ErrorKind};
use std::path::Path;

use borsh::{BorshDeserialize, BorshSerialize};

use super::{Exclusion, FileMemo, memo};
use crate::formats::class_path::{self, Element};
use crate::formats::jar::{JarError, Manifest, RegularManifest, ZipFile};
use crate::formats::limits;
use crate::os::{self, ToPath, files, paths, stamp};
use crate::text::collections::Set;
use crate::text::{self, Bytes};

#[derive(Default)]
pub struct Resolved {
    pub entries: Vec<ClassPathEntry>,
    pub absent: Vec<AbsentJar>,
}

/// A jar that the class path names, and that the program may yet fetch.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct AbsentJar {
    pub path: Bytes,
    /// The position of the entry that follows it.
    pub position: usize,
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct ClassPathEntry {
    /// An absolute path.
    pub path: Bytes,
    pub identity: u128,
    /// `None` for a folder.
    pub jar: Option<JarFacts>,
}

#[derive(Clone, Default, BorshSerialize, BorshDeserialize)]
pub struct JarFacts {
    /// A digest of the whole file. `None` if it has no class, since nothing of it is archived then.
    pub content: Option<u128>,
    /// Java may print a warning as it opens the jar, so we must not have it do that early.
    pub may_warn: bool,
    /// Java checks each class of this jar's packages as it defines it, which an archive would skip.
    pub guard: Option<Exclusion>,
    /// The manifest names an agent that can attach.
    pub has_agent: bool,
    class_path: Bytes,
    /// The jars that `META-INF/INDEX.LIST` names, mostly this one under some former name.
    indexed_jars: Vec<Bytes>,
    is_damaged: bool,
}

impl class_path::Jar for (Metadata, JarFacts) {
    fn class_path(&self) -> &[u8] {
        &self.1.class_path
    }
}

impl ClassPathEntry {
    /// The digest of a jar from which classes could be archived.
    pub fn content(&self) -> Option<u128> {
        self.jar.as_ref()?.content
    }

    pub fn may_warn(&self) -> bool {
        self.jar.as_ref().is_some_and(|jar| jar.may_warn)
    }

    pub fn file_name(&self) -> Bytes {
        paths::to_bytes(self.path.to_path().file_name().unwrap_or_default())
    }
}

/// Each file once, in Java's order. A jar that `memo` knows costs one look at its metadata.
pub fn resolve(
    class_path: &[u8],
    base: &Path,
    memo: &mut FileMemo<Option<JarFacts>>,
) -> Result<Resolved, Exclusion> {
    let open = |path: &Path, file: &Metadata| {
        // To Java it is as good as absent, though another user may have noted it.
        if !stamp::is_readable_by_all(file) && !files::may_read(path) {
            return None;
        }
        let damaged = || Some(JarFacts { is_damaged: true, ..JarFacts::default() });
        let facts = memo.recall(path, file, JarFacts::of).unwrap_or_else(|_| damaged());
        Some((file.clone(), facts?))
    };
    let mut resolved = Resolved::default();
    let mut seen = Set::default();
    for found in class_path::resolve(class_path, base, open) {
        let (path, file, jar) = match found {
            Element::Folder(path, folder) => (path, folder, None),
            Element::Jar(path, (file, jar)) if jar.is_plain(&path) => (path, file, Some(jar)),
            Element::Absent(path) if os::locale::can_name(&path) => {
                resolved.absent.push(AbsentJar {
                    path: paths::to_bytes(path),
                    position: resolved.entries.len(),
                });
                continue;
            }
            Element::Absent(_) => continue,
            Element::Jar(..) | Element::Unknown(_) => return Err(Exclusion::UnknownEntry),
        };
        if !os::locale::can_name(&path) {
            return Err(Exclusion::Locale);
        }
        let identity = stamp::identity(&file);
        if seen.insert(identity) {
            resolved.entries.push(ClassPathEntry { path: paths::to_bytes(path), identity, jar });
        }
    }
    Ok(resolved)
}

impl JarFacts {
    /// `None` for a file that is no zip, which Java passes over.
    fn of(file: &File) -> io::Result<Option<Self>> {
        let archive = match ZipFile::new(file.try_clone()?) {
            Ok(archive) => archive,
            Err(JarError::NoEndRecord) => return Ok(None),
            Err(_) => return Err(ErrorKind::InvalidData.into()),
        };
        let (facts, has_classes) =
            Self::in_archive(&archive).map_err(|_| ErrorKind::InvalidData)?;
        let content = has_classes.then(|| memo::digest_of_file(file)).transpose()?;
        Ok(Some(Self { content, ..facts }))
    }

    /// The facts without the digest, and whether the jar has a class.
    fn in_archive(archive: &ZipFile<File>) -> Result<(Self, bool), JarError> {
        let mut facts = Self::default();
        let mut has_classes = false;
        let mut index = None;
        let mut manifests = 0;
        archive.for_each(|record| {
            let name = record.name_for_java();
            has_classes |= name.ends_with(b".class");
            if name.get(..9).is_some_and(|start| start.eq_ignore_ascii_case(b"META-INF/")) {
                let name = name.to_ascii_uppercase();
                manifests += usize::from(name == b"META-INF/MANIFEST.MF");
                index = index.or((name == b"META-INF/INDEX.LIST").then(|| record.entry()));
                facts.guard = facts.guard.or(name.ends_with(b".SF").then_some(Exclusion::Signed));
            }
        })?;
        if let Some(index) = index {
            let index = archive.read(index, limits::MANIFEST.bytes())?;
            let jars = text::lines(&index).filter(|line| line.ends_with(b".jar"));
            facts.indexed_jars = jars.map(Bytes::from).collect();
        }
        if manifests == 0 {
            return Ok((facts, has_classes));
        }
        let text = archive.manifest_text()?;
        facts.guard = facts.guard.or(match RegularManifest::parse(&text) {
            Some(manifest) if manifests == 1 => manifest.seals().then_some(Exclusion::Sealed),
            _ => Some(Exclusion::OddManifest),
        });
        facts.may_warn = facts.guard.is_some() && RegularManifest::may_draw_early_warning(&text);
        let main = Manifest::new(text)?;
        facts.class_path = main.class_path();
        facts.has_agent = main.get("Agent-Class").is_some();
        Ok((facts, has_classes))
    }

    /// Older releases follow a jar's index instead of its `Class-Path`. That changes nothing for as
    /// long as the index leads to no other file.
    fn is_plain(&self, path: &Path) -> bool {
        let leads_nowhere_else = |url: &Bytes| {
            [path.to_owned(), paths::real(path).unwrap_or_default()].iter().all(|jar| {
                class_path::referenced_path(url, jar).is_some_and(|named| {
                    !named.exists() || paths::real(&named).ok() == paths::real(path).ok()
                })
            })
        };
        !self.is_damaged
            && (self.indexed_jars.is_empty() || self.class_path.trim_ascii().is_empty())
            && self.indexed_jars.iter().all(leads_nowhere_else)
    }
}
