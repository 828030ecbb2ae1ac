//! The places in which the application's loader looks for a class, found as Java finds them.
//!
//! Java follows the links of a class path entry, and resolves that jar's `Class-Path` against the
//! result. The entries of a `Class-Path` are URLs, which it takes as they are spelled.

#![forbid(unsafe_code)]

use std::fs::Metadata;
use std::path::{Component, Path, PathBuf};

use bstr::ByteSlice;

use crate::cat;
use crate::os::{ToPath, paths};
use crate::text::collections::Set;
use crate::text::{Bytes, BytesExt};

/// Ends the search among jars that name each other through links to their own folder.
const MOST_JARS_FOLLOWED: usize = 4096;

/// What the caller has learnt about a jar.
pub trait Jar {
    /// The value of its `Class-Path`, which may be empty.
    fn class_path(&self) -> &[u8];
}

/// For a caller that needs to know nothing else.
impl Jar for Bytes {
    fn class_path(&self) -> &[u8] {
        self
    }
}

pub enum Element<J> {
    Folder(PathBuf, Metadata),
    Jar(PathBuf, J),
    /// Java passes over this entry unless it has become a jar by the time that it is needed. The path is
    /// spelled as Java would.
    Absent(PathBuf),
    /// We cannot tell what Java makes of this entry.
    Unknown(Bytes),
}

enum Pending {
    Entry(PathBuf),
    /// An entry of a `Class-Path`, and the jar that has it.
    Reference(Bytes, PathBuf),
}

/// The places in Java's order. A file may occur twice. Relative
/// entries are joined to `base`. `open` gets each regular file, and returns it if it is a jar.
pub fn resolve<J: Jar>(
    class_path: &[u8],
    base: &Path,
    mut open: impl FnMut(&Path, &Metadata) -> Option<J>,
) -> Vec<Element<J>> {
    let entries = paths::split_list(class_path).rev();
    let mut pending: Vec<_> = entries.map(|entry| Pending::Entry(path_of(entry, base))).collect();
    let mut places = Vec::new();
    let mut followed = Set::default();
    while let Some(next) = pending.pop() {
        let (path, says_folder) = match next {
            Pending::Entry(path) => (path, None),
            Pending::Reference(url, jar) => match referenced_path(&url, &jar) {
                Some(path) => (path, Some(url.ends_with(b"/"))),
                None => {
                    places.push(Element::Unknown(url));
                    continue;
                }
            },
        };
        let absent = |path: PathBuf| {
            Element::Absent(if says_folder.is_none() { nearly_real(&path) } else { path })
        };
        let Ok(file) = path.metadata() else {
            // Java takes `..` out of an entry that does not exist, and may then find a file.
            if says_folder.is_none() && without_dots(&path).is_some_and(|plain| plain.exists()) {
                places.push(Element::Unknown(paths::to_bytes(path)));
            } else if says_folder != Some(true) {
                places.push(absent(path));
            }
            continue;
        };
        if says_folder.is_some_and(|says_folder| says_folder != file.is_dir()) {
            continue;
        }
        if file.is_dir() {
            places.push(Element::Folder(path, file));
            continue;
        }
        let Some(jar) = file.is_file().then(|| open(&path, &file)).flatten() else {
            places.push(absent(path));
            continue;
        };
        if !jar.class_path().is_empty() {
            let real = if says_folder.is_none() { paths::real(&path).ok() } else { None };
            let for_java = real.unwrap_or_else(|| path.clone());
            if !followed.insert(for_java.clone()) {
                continue;
            }
            if followed.len() > MOST_JARS_FOLLOWED {
                places.push(Element::Unknown(paths::to_bytes(path)));
                continue;
            }
            let urls = urls_in(jar.class_path()).rev();
            pending.extend(urls.map(|url| Pending::Reference(url.into(), for_java.clone())));
        }
        places.push(Element::Jar(path, jar));
    }
    places
}

/// Follows the links in that part of the path which exists.
fn nearly_real(path: &Path) -> PathBuf {
    let resolve =
        |existing: &Path| Some(paths::real(existing).ok()?.join(path.strip_prefix(existing).ok()?));
    path.ancestors().find_map(resolve).map_or(path.into(), |real| real.components().collect())
}

/// An empty entry means the working directory, and Java ignores a separator after a jar's name.
fn path_of(entry: &[u8], base: &Path) -> PathBuf {
    let entry = match paths::without_final_separator(entry) {
        [] if entry.is_empty() => b".",
        [] => entry,
        shortened => shortened,
    };
    base.join(entry.to_path())
}

pub fn urls_in(class_path: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    class_path.split(u8::is_ascii_whitespace).filter(|url| !url.is_empty())
}

/// The file that a URL in the manifest of `jar` names, or `None` if we cannot be sure.
pub fn referenced_path(url: &[u8], jar: &Path) -> Option<PathBuf> {
    let has_host = url.starts_with_any(&["//", "file://"]) && !url.starts_with(b"file:///");
    let has_other_scheme = url.before("/").contains(&b':') && !url.starts_with(b"file:");
    let has_escaped_dot = url.to_ascii_lowercase().contains_str("%2e");
    if has_host || has_other_scheme || has_escaped_dot || url.find_byteset("?#").is_some() {
        return None;
    }
    let decoded = paths::from_url(url);
    if decoded.to_path().is_absolute() {
        return Some(decoded.to_path().components().collect());
    }
    without_dots(&cat!(paths::folder_of(&paths::to_bytes(jar)), decoded).to_path())
}

/// A URL loses its dots as text, before any link is followed.
fn without_dots(path: &Path) -> Option<PathBuf> {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.pop() => {}
            Component::ParentDir => return None,
            _ => plain.push(part),
        }
    }
    Some(plain)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_reference_resolves_as_a_url() {
        let root = tempfile::tempdir().unwrap();
        let jar = root.path().join("v1").join("app.jar");
        for (url, expected) in [
            ("lib/a.jar", Some("v1/lib/a.jar")),
            ("./x/../../a%20b.jar", Some("a b.jar")),
            ("file:a.jar", Some("v1/a.jar")),
            (&"../".repeat(50), None),
            ("file://host/a.jar", None),
            ("http://host/a.jar", None),
            ("a.jar#part", None),
        ] {
            let expected = expected.map(|name| root.path().join(name));
            assert_eq!(referenced_path(url.as_bytes(), &jar), expected, "{url}");
        }
    }

    #[test]
    fn each_class_path_stands_behind_its_jar_and_is_followed_once() {
        let root = tempfile::tempdir().unwrap();
        let base = paths::real(root.path()).unwrap();
        fs::create_dir(base.join("f")).unwrap();
        for (name, urls) in [("a", "b absent f f/ b/ http://x/"), ("b", "./a\tc"), ("c", "")] {
            fs::write(base.join(name), urls).unwrap();
        }
        let class_path = paths::join_list(&["a", "absent", "f", "b/"].map(Bytes::from));
        let name = |place: Element<Bytes>| match place {
            Element::Folder(path, _) | Element::Jar(path, _) => {
                paths::to_bytes(path.file_name().unwrap())
            }
            Element::Absent(_) => "-".into(),
            Element::Unknown(_) => "?".into(),
        };
        let places = resolve(&class_path, &base, |path, _| fs::read(path).ok());
        assert_eq!(places.into_iter().flat_map(name).collect::<Bytes>(), b"abc-f?-f");
    }
}
