//! What a setting or a project's file asks for.

use bstr::ByteSlice;

use crate::jdks::vendor;
use crate::text::{Bytes, BytesExt};

/// No older Java had a launcher to hand over to, and a larger number is some other one.
const FEATURES: std::ops::RangeInclusive<u32> = 5..=99;

#[derive(Clone, Debug, PartialEq)]
pub struct Wish {
    /// As it was written.
    pub text: Bytes,
    pub feature: u32,
    pub or_later: bool,
    /// These two are only preferences.
    pub update: Option<u32>,
    pub vendors: Vec<&'static str>,
}

impl Wish {
    /// Reads `21`, `17+`, and the names of jenv, SDKMAN, asdf and mise. A path is none.
    pub fn parse(text: &[u8]) -> Option<Self> {
        let name = text.after_prefix("prefix:").unwrap_or(text).to_ascii_lowercase();
        if !name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"._+-".contains(byte))
            || name.contains_str("..")
        {
            return None;
        }
        let is_number = |part: &&[u8]| part.first().is_some_and(u8::is_ascii_digit);
        let version = name.split_str("-").map(without_word_for_java).find(is_number)?;
        // GraalVM once counted its own releases: `22.3.3+java17` and `22.3.r17`.
        let stated_apart = ["+java", ".r"]
            .iter()
            .filter_map(|mark| Some(name.split_once_str(mark)?.1))
            .find(is_number);
        let version = stated_apart.unwrap_or(version);
        let version = version.after_prefix("1.").unwrap_or(version);
        let mut numbers =
            version.before("+").before("-").split(|byte| b"._u".contains(byte)).map(leading_number);
        let feature = numbers.next()?.filter(|feature| FEATURES.contains(feature))?;
        let update = match [numbers.next().flatten(), numbers.next().flatten()] {
            [Some(0), update] => update,
            [update, _] => update.filter(|_| feature == 8),
        };
        Some(Self {
            text: text.into(),
            feature,
            or_later: name.ends_with(b"+"),
            update,
            vendors: vendor::named_in(&name),
        })
    }

    pub fn exactly(feature: u32, or_later: bool) -> Self {
        let text = crate::cat!(feature, if or_later { "+" } else { "" });
        Self { text, feature, or_later, update: None, vendors: Vec::new() }
    }

    pub fn allows(&self, feature: u32) -> bool {
        feature == self.feature || self.or_later && feature > self.feature
    }
}

fn without_word_for_java(part: &[u8]) -> &[u8] {
    // In jenv's `openjdk64`, the number is the size of a word.
    let words = if part.ends_with(b"64") || part.ends_with(b"32") {
        &[][..]
    } else {
        &["openjdk", "jdk", "java", "jre"]
    };
    words.iter().find_map(|word| part.after_prefix(word)).unwrap_or(part)
}

fn leading_number(text: &[u8]) -> Option<u32> {
    text.split(|byte| !byte.is_ascii_digit()).next()?.decimal()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn real_names_are_read() {
        for (name, feature, update, vendor) in [
            ("21", 21, None, None),
            ("21.0", 21, None, None),
            ("1.8", 8, None, None),
            ("jdk8", 8, None, None),
            ("java-17", 17, None, None),
            ("prefix:21", 21, None, None),
            ("17.0.15+6", 17, Some(15), None),
            ("21.0.5+11.0.LTS", 21, Some(5), None),
            ("openjdk64-1.8.0.252", 8, Some(252), None),
            ("oracle64-1.8.0.152", 8, Some(152), Some("oracle")),
            ("temurin64-21.0.5", 21, Some(5), Some("temurin")),
            ("temurin-17.0.7+7", 17, Some(7), Some("temurin")),
            ("21.0.5-tem", 21, Some(5), Some("temurin")),
            ("11.0.7.hs-adpt", 11, Some(7), Some("temurin")),
            ("8.0.262.fx-librca", 8, Some(262), Some("liberica")),
            ("liberica-8u452+11", 8, Some(452), Some("liberica")),
            ("24.ea.16-graal", 24, None, Some("graalvm")),
            ("22.3.r17-grl", 17, None, Some("graalvm")),
            ("graalvm-community-21.0.2", 21, Some(2), Some("graalvm")),
            ("graalvm-22.3.3+java17", 17, None, Some("graalvm")),
            ("graalvm-21.3.0+java11", 11, None, Some("graalvm")),
            ("mandrel-25.0.4.0-Final+java25", 25, None, Some("graalvm")),
            ("semeru-openj9-25.0.2+10_openj9-0.57.0", 25, Some(2), Some("semeru")),
            ("zulu-17.54.21", 17, None, Some("zulu")),
            ("corretto-8.452.09.1", 8, Some(452), Some("corretto")),
            ("jetbrains-21.0.8b1138.52", 21, Some(8), Some("jetbrains")),
        ] {
            let (text, vendors) = (name.into(), Vec::from_iter(vendor));
            assert_eq!(
                Wish::parse(name.as_bytes()),
                Some(Wish { text, feature, or_later: false, update, vendors })
            );
        }
        assert_eq!(Wish::parse(b"17+"), Some(Wish::exactly(17, true)));
    }

    #[test]
    fn a_path_or_a_name_without_a_version_is_none() {
        for name in [
            "",
            "path:/opt/21",
            "ref:21",
            "../21",
            "/usr/lib/jvm/21",
            "21..",
            "latest",
            "temurin",
            "oracle64",
            "2024",
            "21 x",
        ] {
            assert_eq!(Wish::parse(name.as_bytes()), None, "{name}");
        }
    }
}
