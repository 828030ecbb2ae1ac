//! A JDK's version, as far as behaviour depends on it.

use crate::text::BytesExt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    /// 8 for `1.8.0_472-b08`, and 17 for `17.0.3+7`.
    pub feature: u32,
    /// 472 and 3 for those.
    pub update: u32,
}

impl Version {
    pub const fn new(feature: u32, update: u32) -> Self {
        Self { feature, update }
    }

    /// Stands in where only the feature release is known.
    pub const fn latest(feature: u32) -> Self {
        Self::new(feature, u32::MAX)
    }

    pub fn parse(text: &[u8]) -> Option<Self> {
        let text = text.after_prefix("1.").unwrap_or(text);
        let is_separator = |byte: &u8| b"._".contains(byte);
        let numeric = text.split(|byte| !byte.is_ascii_digit() && !is_separator(byte)).next()?;
        let mut numbers = numeric.split(is_separator).map(BytesExt::decimal);
        let feature = numbers.next()??;
        Some(Self { feature, update: numbers.nth(1).flatten().unwrap_or(0) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_styles_are_read() {
        for (text, expected) in [
            ("1.8.0_472-b08", Some((8, 472))),
            ("1.8", Some((8, 0))),
            ("17.0.3-internal+0-adhoc..src", Some((17, 3))),
            ("17.0.8.1+1", Some((17, 8))),
            ("22+36.1.2", Some((22, 0))),
            ("25-ea", Some((25, 0))),
            ("", None),
            ("x1", None),
        ] {
            let expected = expected.map(|(feature, update)| Version::new(feature, update));
            assert_eq!(Version::parse(text.as_bytes()), expected, "{text}");
        }
    }
}
