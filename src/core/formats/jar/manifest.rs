//! The main section of a manifest.

use bstr::ByteSlice;

use super::JarError;
use crate::formats::limits;
use crate::text::{self, Bytes, BytesExt};

#[derive(Debug, Default)]
pub struct Manifest {
    main_section: Bytes,
}

#[derive(Debug, PartialEq)]
pub struct Attribute {
    pub name: Bytes,
    pub value: Bytes,
}

impl Manifest {
    /// Keeps `text` up to its first empty line or NUL.
    pub fn new(mut text: Bytes) -> Result<Self, JarError> {
        text.pop_if(|last| *last == 0x1a); // DOS's end-of-file mark
        let mut previous = b'\n';
        let end = text.iter().position(|&byte| {
            let pair = (std::mem::replace(&mut previous, byte), byte);
            matches!(pair, (_, 0) | (b'\n', b'\n' | b'\r') | (b'\r', b'\r'))
        });
        text.truncate(end.unwrap_or(text.len()));
        if text.len() as u64 > limits::MANIFEST.bytes() {
            return Err(JarError::ManifestTooLarge);
        }
        Ok(Self { main_section: text })
    }

    /// The attributes in file order, duplicates included.
    pub fn attributes(&self) -> impl Iterator<Item = Result<Attribute, JarError>> {
        let mut lines = (1..).zip(text::lines(&self.main_section)).peekable();
        std::iter::from_fn(move || {
            let (number, first) = lines.next()?;
            let mut text = first.to_vec();
            while let Some((_, continuation)) = lines.next_if(|(_, line)| line.starts_with(b" ")) {
                text.extend(continuation.iter().skip(1));
            }
            Some(match text.split_once_str(":") {
                Some((name, [b' ', value @ ..])) => {
                    Ok(Attribute { name: name.into(), value: value.into() })
                }
                _ => Err(JarError::BadManifestLine { number, text }),
            })
        })
    }

    pub fn values(&self, name: &str) -> impl Iterator<Item = Bytes> {
        let named =
            move |attribute: &Attribute| attribute.name.eq_ignore_ascii_case(name.as_bytes());
        self.attributes().flatten().filter(named).map(|attribute| attribute.value)
    }

    /// The last value of the attribute, whose name may be in any case.
    pub fn get(&self, name: &str) -> Option<Bytes> {
        self.values(name).last()
    }

    /// Whether this attribute stands on a last line without an end, which Java does not read.
    pub fn is_unterminated(&self, name: &str) -> bool {
        let last_line = self.main_section.rsplit(|byte| matches!(byte, b'\r' | b'\n')).next();
        last_line.is_some_and(|line| line.before(":").eq_ignore_ascii_case(name.as_bytes()))
    }

    /// The value of `Class-Path`, if Java reads one.
    pub fn class_path(&self) -> Bytes {
        self.get("Class-Path").filter(|_| !self.is_unterminated("Class-Path")).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cat;

    fn read(text: &str) -> Option<Vec<String>> {
        let manifest = Manifest::new(text.into()).unwrap();
        let shown = |a: Attribute| String::from_utf8(cat!(a.name, "=", a.value)).unwrap();
        manifest.attributes().map(|attribute| attribute.ok().map(shown)).collect()
    }

    #[test]
    fn lines_are_joined_before_they_are_split() {
        assert_eq!(read("Ma\r\n in: a:\r  b\nB: \n\nName: x\n").unwrap(), ["Main=a: b", "B="]);
    }

    #[test]
    fn the_section_may_end_in_many_ways() {
        for text in [
            "A: bc",
            "A: b\n c",
            "A: bc\n\x1a",
            "A: bc\0junk",
            "A: bc\r\rjunk",
            "A: bc\r\n\r\njunk",
        ] {
            assert_eq!(read(text).unwrap(), ["A=bc"], "{text:?}");
        }
        assert!(read("\nA: b").unwrap().is_empty());
    }

    #[test]
    fn a_colon_needs_its_space() {
        assert!(["A:", "A:b", "A", "A:b: c"].iter().all(|text| read(text).is_none()));
    }
}
