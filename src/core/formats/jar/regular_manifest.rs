//! A whole manifest that keeps to the specification so closely that every Java reads it alike, and
//! without a warning.

use bstr::ByteSlice;

use crate::cat;
use crate::text::collections::Set;
use crate::text::{Bytes, BytesExt};

/// Java refuses a longer line, a longer name, and from some updates on a much larger manifest.
const LONGEST_LINE: usize = 500;
const LONGEST_NAME: usize = 70;
const MOST_BYTES: usize = 4 << 20;

pub struct RegularManifest {
    /// The main section comes first. Each later one starts with its `Name`.
    sections: Vec<Vec<Line>>,
}

struct Line {
    /// In lower case.
    name: Bytes,
    value: Bytes,
    /// With its continuations, and the end of each.
    text: Bytes,
}

impl RegularManifest {
    pub fn parse(text: &[u8]) -> Option<Self> {
        Self::split(text)
            .filter(|manifest| text.len() <= MOST_BYTES && manifest.has_regular_names())
    }

    /// Whether Java may warn of a repeated attribute as its loader opens a jar with this manifest. It reads
    /// the manifest that early only for two attributes.
    pub fn may_draw_early_warning(text: &[u8]) -> bool {
        let lower_case = text.to_ascii_lowercase();
        let is_read_early =
            lower_case.contains_str("class-path: ") || lower_case.contains_str("multi-release: ");
        is_read_early
            && Self::split(&cat!(text, "\n")).is_none_or(|manifest| manifest.repeats_a_name())
    }

    fn split(text: &[u8]) -> Option<Self> {
        let mut sections = vec![Vec::<Line>::new()];
        for whole in text.split_inclusive(|&byte| byte == b'\n') {
            let line = whole.strip_suffix(b"\r\n").or(whole.strip_suffix(b"\n"))?;
            if line.len() > LONGEST_LINE || line.find_byteset("\r\0").is_some() {
                return None;
            }
            if line.is_empty() {
                sections.push(Vec::new());
            } else if let Some(rest) = line.after_prefix(" ") {
                let continued = sections.last_mut()?.last_mut()?;
                continued.value.extend(rest);
                continued.text.extend(whole);
            } else {
                let (name, value) = line.split_once_str(": ")?;
                let line = Line {
                    name: name.to_ascii_lowercase(),
                    value: value.into(),
                    text: whole.into(),
                };
                sections.last_mut()?.push(line);
            }
        }
        Some(Self { sections })
    }

    /// Sections of one name count as one.
    fn repeats_a_name(&self) -> bool {
        let mut seen = Set::default();
        self.sections.iter().enumerate().any(|(index, lines)| {
            let title = lines.first().filter(|_| index > 0).map(|title| &title.value);
            lines.iter().any(|line| !seen.insert((title, &line.name)))
        })
    }

    fn has_regular_names(&self) -> bool {
        let is_name = |name: &[u8]| {
            (1..=LONGEST_NAME).contains(&name.len())
                && name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(byte))
        };
        !self.repeats_a_name()
            && self.sections.iter().enumerate().all(|(index, lines)| {
                let title = lines.first().filter(|_| index > 0);
                // A dump would take this text for an attribute, wherever it stands.
                let misleads =
                    |line: &Line| line.describes_package() && line.text.contains_str("Class-Path");
                title.is_none_or(|title| title.name == b"name")
                    && lines.iter().all(|line| is_name(&line.name) && !misleads(line))
            })
    }

    pub fn seals(&self) -> bool {
        let mut lines = self.sections.iter().flatten();
        lines.any(|line| line.name == b"sealed" && line.value.eq_ignore_ascii_case(b"true"))
    }

    /// A manifest with only what Java puts into a `Package`.
    pub fn of_packages(&self) -> Bytes {
        let mut text = Bytes::from("Manifest-Version: 1.0\n");
        for (index, lines) in self.sections.iter().enumerate() {
            let title = lines.first().filter(|_| index > 0);
            let kept = lines.iter().filter(|line| line.describes_package());
            let kept: Bytes = kept.flat_map(|line| line.text.iter().copied()).collect();
            if index == 0
                || !kept.is_empty() && title.is_some_and(|title| title.value.ends_with(b"/"))
            {
                text.extend(cat!(title.map_or(&[][..], |title| &title.text), kept, "\n"));
            }
        }
        text
    }
}

impl Line {
    fn describes_package(&self) -> bool {
        let rest =
            self.name.after_prefix("specification-").or(self.name.after_prefix("implementation-"));
        rest.is_some_and(|rest| rest.is_any(&["title", "version", "vendor"]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_describes_packages_is_kept() {
        let text = "Class-Path: a\r\nimplementation-version: 1\r\n .2\r\n\r\n\nName: p/\nX: y\n\
                    Specification-Title: t\n\nName: p/A.class\nSpecification-Title: u\n";
        let kept = RegularManifest::parse(text.as_bytes()).unwrap().of_packages();
        let expected = "Manifest-Version: 1.0\nimplementation-version: 1\r\n .2\r\n\nName: p/\nSpecification-Title: t\n\n";
        assert_eq!(kept.as_bstr(), expected);
    }

    #[test]
    fn a_seal_is_seen_across_lines() {
        assert!(RegularManifest::parse(b"\nName: p/\nSEALED: Tr\n ue\n").unwrap().seals());
        assert!(!RegularManifest::parse(b"Sealed: false\n").unwrap().seals());
    }

    #[test]
    fn only_a_manifest_that_is_read_early_can_warn_early() {
        for (text, expected) in [
            ("A: b\na: c\nClass-Path: x\n", true),
            ("Multi-Release: true\nA: b\nA: c", true),
            ("A: b\na: c\n", false),
            ("Class-Path: x\n\nName: a\nA: b\n\nName: b\nA: b", false),
        ] {
            assert_eq!(
                RegularManifest::may_draw_early_warning(text.as_bytes()),
                expected,
                "{text:?}"
            );
        }
    }

    #[test]
    fn what_java_may_read_otherwise_is_irregular() {
        for text in
            ["A: b", "A: b\na: c\n", "A: b\r", "A:b\n", " b\n", "A: b\n\nC: d\n", "\u{feff}A: b\n"]
        {
            assert!(RegularManifest::parse(text.as_bytes()).is_none(), "{text:?}");
        }
    }
}
