//! JDK 8's version specifications, such as `1.6+&1.7* 1.8`.

use std::cmp::Ordering;

use bstr::ByteSlice;

use crate::text::BytesExt;

#[derive(Debug)]
pub struct VersionSpec<'a> {
    /// Any one alternative must match, with all of its terms.
    alternatives: Vec<Vec<Term<'a>>>,
}

#[derive(Debug)]
struct Term<'a> {
    id: &'a [u8],
    modifier: Option<Modifier>,
}

#[derive(Debug)]
enum Modifier {
    OrLater,
    Prefix,
}

impl<'a> VersionSpec<'a> {
    /// `None` for a syntax error.
    pub fn parse(text: &'a [u8]) -> Option<Self> {
        let terms = |alternative: &'a [u8]| alternative.split_str("&").map(Term::parse).collect();
        Some(Self { alternatives: text.split_str(" ").map(terms).collect::<Option<_>>()? })
    }

    pub fn accepts(&self, release: &[u8]) -> bool {
        self.alternatives.iter().any(|terms| terms.iter().all(|term| term.accepts(release)))
    }
}

impl<'a> Term<'a> {
    fn parse(text: &'a [u8]) -> Option<Self> {
        let (id, modifier) = match text {
            [id @ .., b'+'] => (id, Some(Modifier::OrLater)),
            [id @ .., b'*'] => (id, Some(Modifier::Prefix)),
            id => (id, None),
        };
        let well_formed =
            |part: &[u8]| !part.is_empty() && !part.contains(&b'+') && !part.contains(&b'*');
        parts(id).all(well_formed).then_some(Self { id, modifier })
    }

    fn accepts(&self, release: &[u8]) -> bool {
        match self.modifier {
            None => compare(release, self.id).is_eq(),
            // A dash marks a pre-release, which must be named exactly.
            Some(_) if release.contains(&b'-') => release == self.id,
            Some(Modifier::OrLater) => compare(release, self.id).is_ge(),
            Some(Modifier::Prefix) => {
                parts(release).zip(parts(self.id)).all(|(a, b)| compare_parts(a, b).is_eq())
            }
        }
    }
}

/// Orders two releases, the shorter padded with zeros.
pub fn compare(left: &[u8], right: &[u8]) -> Ordering {
    let mut left = parts(left);
    let mut right = parts(right);
    let pairs = std::iter::from_fn(|| match (left.next(), right.next()) {
        (None, None) => None,
        (a, b) => Some((a.unwrap_or(b"0"), b.unwrap_or(b"0"))),
    });
    pairs.map(|(a, b)| compare_parts(a, b)).find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}

fn parts(id: &[u8]) -> impl Iterator<Item = &[u8]> {
    id.split(|byte| matches!(byte, b'.' | b'-' | b'_'))
}

fn compare_parts(left: &[u8], right: &[u8]) -> Ordering {
    let number = |part: &[u8]| if part.is_empty() { Some(0) } else { part.decimal::<i32>() };
    number(left).zip(number(right)).map_or_else(|| left.cmp(right), |(a, b)| a.cmp(&b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn syntax_errors() {
        for text in ["", "1..8", "1.8 ", "1.8&", "+", "1.8+*", "1+.8", ".1"] {
            assert!(VersionSpec::parse(text.as_bytes()).is_none(), "{text}");
        }
    }

    #[test]
    fn matching() {
        for (spec, release, expected) in [
            ("1.8", "1.8.0", true),
            ("1_8-0", "1.8", true),
            ("1.9+", "1.10", true),
            ("1.6+&1.7*", "1.8", false),
            ("1.5 1.7*", "1.7.0_80", true),
            ("1.7.0_20*", "1.7", true),
            ("1.8+", "1.8.0_472-b08", false),
        ] {
            let accepted = VersionSpec::parse(spec.as_bytes()).unwrap().accepts(release.as_bytes());
            assert_eq!(accepted, expected, "{spec} {release}");
        }
    }
}
