//! The classes of a program's own loaders, wherever those found them: in a jar, in a jar or folder
//! within a jar, or in a folder.
//!
//! They are copied into one jar, which the class list names as their source. A VM matches such a
//! class by its length and checksum as it is defined, so that jar is not needed afterwards, and a
//! wrong copy does no harm.

use std::path::{Path, PathBuf};
use std::{fs, io};

use bstr::ByteSlice;

use super::indexed_jar::{IndexedJar, LONGEST_CLASS};
use super::profile::{Origin, Profile};
use super::vetting;
use crate::cat;
use crate::formats::classfile::ClassHead;
use crate::formats::jar::{self, JarWriter};
use crate::os::{ToPath, paths};
use crate::release::StartUp;
use crate::text::collections::Map;
use crate::text::{Bytes, BytesExt};

const LARGEST_NESTED_JAR: u64 = 256 << 20;

#[derive(Default)]
pub struct OtherClasses {
    pub jar: PathBuf,
    pub heads: Map<Bytes, ClassHead>,
}

enum Source {
    Folder(PathBuf),
    /// With what the names of its classes' files start with.
    Jar(Box<IndexedJar>, Bytes),
}

impl OtherClasses {
    pub fn copy(profile: &Profile, start: &StartUp, scratch: &Path) -> io::Result<Self> {
        let mut copies = Self { jar: scratch.join("others.jar"), heads: Map::default() };
        if !paths::to_bytes(&copies.jar).iter().all(u8::is_ascii_graphic) {
            // A class list could not name it.
            return Ok(copies);
        }
        let mut writer = JarWriter::default();
        for (url, names) in classes_by_url(profile) {
            let Some(source) = Source::at(url, &scratch.join("nested.jar")) else { continue };
            for name in names {
                if !copies.heads.contains_key(name)
                    && let Some(content) = source.read(name)
                    && let Some(head) = ClassHead::parse(&content)
                    && head.name == name
                    && vetting::suits_archive(&head, start)
                    && writer.add(&cat!(name, ".class"), &content)
                {
                    copies.heads.insert(name.into(), head);
                }
            }
        }
        fs::write(&copies.jar, writer.finish())?;
        Ok(copies)
    }
}

/// In the order of first use. The VM keeps one class of each name, and that is the first.
fn classes_by_url(profile: &Profile) -> Vec<(&[u8], Vec<&[u8]>)> {
    let mut groups: Vec<(&[u8], Vec<&[u8]>)> = Vec::new();
    for class in &profile.classes {
        let Origin::OtherLoader(url) = &class.origin else { continue };
        match groups.iter_mut().rfind(|(known, _)| known == url) {
            Some((_, names)) => names.push(&class.name),
            None => groups.push((url, vec![&class.name])),
        }
    }
    groups
}

impl Source {
    fn at(url: &[u8], place_for_nested_jar: &Path) -> Option<Self> {
        let (outer, inner) = locate(url)?;
        if outer.is_dir() {
            return Some(Self::Folder(outer));
        }
        if !outer.is_file() {
            return None;
        }
        if inner.is_empty() {
            return Some(Self::Jar(Box::new(IndexedJar::open(&outer)?), inner));
        }
        let archive = jar::open(&paths::to_bytes(&outer)).ok()?;
        match archive.read_named(&inner, LARGEST_NESTED_JAR) {
            Some(nested) => {
                fs::write(place_for_nested_jar, nested).ok()?;
                Some(Self::Jar(Box::new(IndexedJar::open(place_for_nested_jar)?), Bytes::new()))
            }
            None => Some(Self::Jar(Box::new(IndexedJar::open(&outer)?), cat!(inner, "/"))),
        }
    }

    fn read(&self, class: &[u8]) -> Option<Bytes> {
        match self {
            Self::Jar(jar, prefix) => jar.read_class(&cat!(prefix, class)),
            Self::Folder(folder) => {
                let path = folder.join(cat!(class, ".class").to_path());
                let file = path.metadata().ok()?;
                if file.is_file() && file.len() < LONGEST_CLASS {
                    fs::read(path).ok()
                } else {
                    None
                }
            }
        }
    }
}

/// The file or folder that a loader's URL names, and the name of the entry within it, if any.
fn locate(url: &[u8]) -> Option<(PathBuf, Bytes)> {
    let url = url.after_prefix("jar:").unwrap_or(url);
    let url = url.strip_suffix(b"!/").unwrap_or(url);
    let (url, separator) = match (url.after_prefix("nested:"), url.after_prefix("war:")) {
        (Some(of_spring_boot_3), _) => (of_spring_boot_3, "/!"),
        (_, Some(of_tomcat)) => (of_tomcat, "*/"),
        _ => (url, "!/"),
    };
    let (outer, inner) = url.split_once_str(separator).unwrap_or((url, b""));
    let outer = paths::from_url(outer).to_path();
    let inner = paths::from_url(inner.strip_suffix(b"/").unwrap_or(inner));
    outer.is_absolute().then_some((outer, inner))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_source_is_located() {
        for (url, inner) in [
            ("file:/my%20app.jar", ""),
            ("jar:file:///my%20app.jar!/", ""),
            ("jar:file:/my%20app.jar!/BOOT-INF/lib/x.jar!/", "BOOT-INF/lib/x.jar"),
            ("jar:file:/my%20app.jar!/BOOT-INF/classes!/", "BOOT-INF/classes"),
            ("jar:nested:/my%20app.jar/!BOOT-INF/lib/x%2by.jar!/", "BOOT-INF/lib/x+y.jar"),
            ("jar:nested:/my%20app.jar/!BOOT-INF/classes/!/", "BOOT-INF/classes"),
            ("jar:war:file:/my%20app.jar*/WEB-INF/lib/x.jar!/", "WEB-INF/lib/x.jar"),
            ("war:file:/my%20app.jar*/WEB-INF/classes/", "WEB-INF/classes"),
        ] {
            assert_eq!(locate(url.as_bytes()), Some(("/my app.jar".into(), inner.into())), "{url}");
        }
        assert_eq!(locate(b"jar:http://host/a.jar!/"), None);
    }
}
