//! Which classes a program has loaded, read from the VM's log and from its own class list.

use std::fs;
use std::path::Path;

use bstr::ByteSlice;

use crate::release::StartUp;
use crate::start::codec::{Decoder, Encoder};
use crate::start::entry::Entry;
use crate::text::collections::Set;
use crate::text::{self, Bytes, BytesExt};

/// A class as the log reports it. Names are in the internal form, `java/lang/Object`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Loaded {
    pub name: Bytes,
    pub origin: Origin,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    Jdk,
    /// The class path or the module path, at this URL.
    Application(Bytes),
    /// A loader of the program's own, from this URL.
    OtherLoader(Bytes),
}

#[derive(Default)]
pub struct Profile {
    /// In the order of loading, which keeps together in the archive what is used together.
    pub classes: Vec<Loaded>,
    /// The lines of a class list that start with `@`: lambdas, method handles and constants.
    pub directives: Vec<Bytes>,
    known_classes: Set<Loaded>,
    known_directives: Set<Bytes>,
}

impl Profile {
    pub(super) fn add_record(&mut self, entry: &Entry, start: &StartUp) {
        let read = |path| fs::read(path).unwrap_or_default();
        let own_list = read(entry.class_list());
        if !start.archives_application {
            return self.add_jdk_list(&own_list);
        }
        for class in loads_in(&read(entry.load_log())) {
            self.add(class);
        }
        for line in whole_lines(&own_list).filter(|line| line.starts_with(b"@")) {
            self.add_directive(line);
        }
    }

    pub fn encode(&self) -> Bytes {
        let mut out = Encoder::default();
        out.list(&self.classes, |class, out| {
            let (kind, url) = match &class.origin {
                Origin::Jdk => (0, &[][..]),
                Origin::Application(url) => (1, url.as_slice()),
                Origin::OtherLoader(url) => (2, url.as_slice()),
            };
            out.text(&class.name);
            out.number(kind);
            out.text(url);
        });
        out.texts(&self.directives);
        out.finish()
    }

    pub fn decode(encoded: &[u8]) -> Option<Self> {
        let (mut profile, mut from) = (Self::default(), Decoder::new(encoded)?);
        for _ in 0..from.number()? {
            let name = from.text()?;
            let origin = match (from.number()?, from.text()?) {
                (0, _) => Origin::Jdk,
                (1, url) => Origin::Application(url),
                (_, url) => Origin::OtherLoader(url),
            };
            profile.add(Loaded { name, origin });
        }
        for line in from.texts()? {
            profile.add_directive(&line);
        }
        Some(profile)
    }

    /// Our archive replaces the JDK's own, so it must hold all that that one would.
    pub(super) fn add_default_list(&mut self, root: &Path) {
        self.add_jdk_list(&fs::read(root.join("lib/classlist")).unwrap_or_default());
    }

    pub fn add_jdk_list(&mut self, list: &[u8]) {
        for line in whole_lines(list) {
            if line.starts_with(b"@") {
                self.add_directive(line);
            } else {
                self.add(Loaded { name: line.before(" ").into(), origin: Origin::Jdk });
            }
        }
    }

    pub fn add(&mut self, class: Loaded) {
        if can_be_listed(&class.name) && self.known_classes.insert(class.clone()) {
            self.classes.push(class);
        }
    }

    fn add_directive(&mut self, line: &[u8]) {
        if self.known_directives.insert(line.into()) {
            self.directives.push(line.into());
        }
    }

    pub fn has_jdk_class(&self, name: &[u8]) -> bool {
        self.known_classes.contains(&Loaded { name: name.into(), origin: Origin::Jdk })
    }

    pub fn len(&self) -> usize {
        self.classes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.classes.is_empty()
    }
}

/// A class list has no way to quote.
fn can_be_listed(name: &[u8]) -> bool {
    let is_plain = |byte: &u8| *byte > b' ' && !b"#@\\".contains(byte);
    !name.is_empty() && name.len() < 1024 && name.iter().all(is_plain)
}

/// A run that was killed may have left half a line.
fn whole_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').filter_map(|line| line.strip_suffix(b"\n"))
}

/// The classes that `-Xlog:class+load=debug` shows to have come from a file.
pub fn loads_in(log: &[u8]) -> impl Iterator<Item = Loaded> {
    let pairs = text::lines(log).zip(whole_lines(log).skip(1));
    pairs.filter_map(|(first, second)| parse_load(first, second))
}

/// `a.B source: file:/c.jar`, and ` klass: 0x1 super: 0x2 loader: [...]`.
fn parse_load(first: &[u8], second: &[u8]) -> Option<Loaded> {
    let (name, source) = first.split_once_str(" source: ")?;
    let (_, loader) = second.after_prefix(" klass: ")?.split_once_str(" loader: [")?;
    let is_application = loader.contains_str("'jdk/internal/loader/ClassLoaders$App");
    let is_other = loader.contains_str("instance a '")
        && !loader.contains_str("'jdk/internal/loader/ClassLoaders$");
    let is_hidden = name.contains(&b'/') || name.contains_str("$$Lambda");
    let is_archived = source.starts_with(b"shared objects file");
    let is_from_file = source.starts_with_any(&["file:", "jar:", "war:", "nested:"]);
    let origin = if is_hidden {
        return None;
    } else if is_other && is_from_file {
        Origin::OtherLoader(source.into())
    } else if is_application && is_from_file {
        Origin::Application(source.into())
    } else if !is_other && (source.starts_with(b"jrt:") || is_archived && !is_application) {
        Origin::Jdk
    } else {
        return None;
    };
    Some(Loaded { name: name.replace(".", "/"), origin })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_is_known_by_its_loader_and_source() {
        let entry = |first: &str, loader: &str| {
            format!("{first}\n klass: 0x1 super: 0x2 loader: [loader data: 0x7 {loader}]\n")
        };
        let app = "for instance a 'jdk/internal/loader/ClassLoaders$AppClassLoader'{0x8}";
        let own = "for instance a 'my/Loader'{0x8}";
        let log = [
            entry("java.lang.Object source: shared objects file", "of 'bootstrap'"),
            entry("com.sun.Tool source: jrt:/jdk.compiler", app),
            entry("a.A source: file:/a.jar", app),
            entry("a.A$$Lambda/0x01 source: a.A", app),
            entry("a.Made source: __JVM_DefineClass__", own),
            entry("a.B source: jar:file:/b.jar!/", own),
            "a.Half source: file:/a.jar\n klass: 0x1 loader: [".into(),
        ];
        let loaded = |name: &str, origin| Loaded { name: name.into(), origin };
        assert_eq!(
            loads_in(log.concat().as_bytes()).collect::<Vec<_>>(),
            [
                loaded("java/lang/Object", Origin::Jdk),
                loaded("com/sun/Tool", Origin::Jdk),
                loaded("a/A", Origin::Application("file:/a.jar".into())),
                loaded("a/B", Origin::OtherLoader("jar:file:/b.jar!/".into())),
            ]
        );
    }
}
