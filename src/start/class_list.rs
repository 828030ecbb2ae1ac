//! Turning what a run recorded into the class list that `-Xshare:dump` reads.
//!
//! Before JDK 18 the VM's own list leaves out the classes of a program's own loaders. Its log of
//! class loading has them, with the supertypes and the jar that a list must name for each.

use std::collections::HashMap;
use std::fs::File;

use crate::bytes::{self, Bytes, BytesExt};
use crate::cat;
use crate::jar::{self, Archive, Entry};

/// A class, from its two lines in the log.
struct Load<'a> {
    name: Bytes,
    source: &'a [u8],
    address: &'a [u8],
    /// The addresses of the superclass and then the interfaces.
    supertypes: Vec<&'a [u8]>,
    is_built_in: bool,
}

impl<'a> Load<'a> {
    /// `a.B source: file:/c.jar`, and ` klass: 0x1 super: 0x2 interfaces: 0x3 loader: [...]`.
    fn parse(first: &'a [u8], second: &'a [u8]) -> Option<Self> {
        let (name, source) = first.cut(" source: ")?;
        let (addresses, loader) = second.after_prefix(" klass: ")?.cut(" loader: [")?;
        // `Object` has the null address as its superclass.
        let is_address = |word: &&[u8]| {
            word.after_prefix("0x").is_some_and(|digits| digits.iter().any(|&digit| digit != b'0'))
        };
        let mut addresses = addresses.split_on(b' ').filter(is_address);
        let is_built_in = loader.position_of("instance a '").is_none()
            || loader.position_of("'jdk/internal/loader/ClassLoaders$").is_some();
        Some(Self {
            name: name.replacing(b'.', b'/'),
            source,
            address: addresses.next()?,
            supertypes: addresses.collect(),
            is_built_in,
        })
    }

    /// What follows the name and id in the list, or `None` if the class cannot be listed.
    fn details(
        &self,
        ids: &HashMap<Bytes, usize>,
        is_wanted: &mut impl FnMut(&[u8], &[u8], bool) -> bool,
    ) -> Option<Bytes> {
        let is_hidden =
            ["/0x", "$$Lambda", " "].iter().any(|mark| self.name.position_of(mark).is_some());
        let supertypes: Vec<_> =
            self.supertypes.iter().map(|&address| ids.get(address)).collect::<Option<_>>()?;
        if is_hidden {
            return None;
        }
        if self.is_built_in {
            let is_jdks = self.source.starts_with_any(&["jrt:", "shared objects file"]);
            return (is_jdks || is_wanted(&bytes::path_of_url(self.source), &self.name, true))
                .then(Bytes::new);
        }
        let jar = self.jar().filter(|jar| is_wanted(jar, &self.name, false))?;
        let (superclass, interfaces) = supertypes.split_first()?;
        let label = if interfaces.is_empty() { "" } else { " interfaces:" };
        let interfaces: Bytes = interfaces.iter().flat_map(|id| cat!(" ", id)).collect();
        Some(cat!(" super: ", superclass, label, interfaces, " source: ", jar))
    }

    fn jar(&self) -> Option<Bytes> {
        let url = self
            .source
            .after_prefix("jar:")
            .map_or(self.source, |url| url.strip_suffix(b"!/").unwrap_or(url));
        // The list's syntax has no way to quote a path.
        Some(bytes::path_of_url(url))
            .filter(|path| path.starts_with(b"/") && !path.iter().any(u8::is_ascii_whitespace))
    }
}

/// The classes in `log`, each with an id. `is_wanted` decides on those from jars; it is given the
/// jar, the class, and whether a built-in loader defined it.
pub fn from_load_log(log: &[u8], mut is_wanted: impl FnMut(&[u8], &[u8], bool) -> bool) -> Bytes {
    let mut list = Bytes::new();
    // By address, and by loader kind and name, since a list may name a class only once.
    let mut ids = HashMap::<Bytes, usize>::new();
    let loads = bytes::lines(log)
        .zip(bytes::lines(log).skip(1))
        .filter_map(|(first, second)| Load::parse(first, second));
    for (id, load) in loads.enumerate() {
        // The address of an unloaded class may be used again.
        ids.remove(load.address);
        let Some(details) = load.details(&ids, &mut is_wanted) else { continue };
        let first_id = *ids.entry(cat!(load.is_built_in, load.name)).or_insert(id);
        if first_id == id {
            list.extend(cat!(load.name, " id: ", id, details, "\n"));
        }
        ids.insert(load.address.into(), first_id);
    }
    list
}

/// Looks up the versions of class files in jars, reading each jar's directory once.
#[derive(Default)]
pub struct ClassVersions(HashMap<Bytes, Option<IndexedJar>>);

type IndexedJar = (Archive<File>, HashMap<Bytes, Entry>);

impl ClassVersions {
    pub fn major_of(&mut self, jar: &[u8], class: &[u8]) -> Option<u16> {
        let index = || {
            let (archive, mut entries) = (jar::open(jar).ok()?, HashMap::new());
            archive
                .for_each(|record| entries.extend([(record.name.to_vec(), record.entry())]))
                .ok()?;
            Some((archive, entries))
        };
        let (archive, entries) = self.0.entry(jar.into()).or_insert_with(index).as_ref()?;
        let head = archive.read(*entries.get(&cat!(class, ".class"))?, 8).ok()?;
        Some(u16::from_be_bytes(head.get(6..)?.try_into().ok()?))
    }
}

/// The whole lines of the VM's own list that `keep` accepts; the last may have been cut short.
pub fn filtered(list: &[u8], keep: impl Fn(&[u8]) -> bool) -> Bytes {
    list.split_inclusive(|&byte| byte == b'\n')
        .filter(|line| line.ends_with(b"\n") && keep(line))
        .flatten()
        .copied()
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classes_of_other_loaders_get_their_supertypes_and_jar() {
        let own = "loader: [loader data: 0x9 for instance a 'my/Loader'{0x8}]";
        let log = format!(
            "java.lang.Object source: jrt:/java.base\n klass: 0x1 super: 0x0 loader: [loader data: 0x7 of 'bootstrap']\n\
             a.I source: file:/a.jar\n klass: 0x2 super: 0x1 {own}\n\
             a.Made source: __JVM_DefineClass__\n klass: 0x3 super: 0x1 {own}\n\
             a.Heir source: file:/a.jar\n klass: 0x4 super: 0x3 {own}\n\
             a.I source: file:/a.jar\n klass: 0x5 super: 0x1 {own}\n\
             a.B source: file:/a.jar\n klass: 0x6 super: 0x1 interfaces: 0x5 {own}\n"
        );
        assert_eq!(
            String::from_utf8(from_load_log(log.as_bytes(), |_, _, _| true)).unwrap(),
            "java/lang/Object id: 0\na/I id: 1 super: 0 source: /a.jar\na/B id: 5 super: 0 interfaces: 1 source: /a.jar\n"
        );
    }
}
