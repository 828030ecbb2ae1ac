//! What a setting or a project's file asks for.

use bstr::ByteSlice;

use crate::jdks::vendor;
use crate::text::{Bytes, BytesExt};

/// No older Java had a launcher to hand over to, and a larger number is some other one.
const FEATURES: std::ops::RangeInclusive<u32> = 5..=99;

#[derive(Clone, Debug, PartialEq)]
pub struct Wish {
    /// As it was written. It may be the name of an installed JDK, and is never a path.
    pub text: Bytes,
    pub releases: Releases,
    /// Only a preference.
    pub update: Option<u32>,
    /// Only a preference, unless the newest release is asked for.
    pub vendors: Vec<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Releases {
    Exactly(u32),
    From(u32),
    Newest,
    NewestWithLongTermSupport,
    /// Only a JDK of that very name will do.
    Unstated,
}

impl Wish {
    /// Reads `21`, `17+`, `lts`, and the names of jenv, SDKMAN, asdf and mise. A path is none.
    pub fn parse(text: &[u8]) -> Option<Self> {
        let bare = ["prefix:", "latest:"].iter().find_map(|mark| text.after_prefix(mark));
        let name = bare.unwrap_or(text).to_ascii_lowercase();
        if !name.first()?.is_ascii_alphanumeric()
            || !name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"._+-".contains(byte))
            || name.contains_str("..")
        {
            return None;
        }
        let (releases, update) = match version_in(&name) {
            Some((feature, update)) if name.ends_with(b"+") => (Releases::From(feature), update),
            Some((feature, update)) => (Releases::Exactly(feature), update),
            None => (releases_in_words(&name), None),
        };
        Some(Self { text: text.into(), releases, update, vendors: vendor::named_in(&name) })
    }

    pub fn allows(&self, feature: u32) -> bool {
        match self.releases {
            Releases::Exactly(only) => feature == only,
            Releases::From(oldest) => feature >= oldest,
            Releases::Newest => true,
            Releases::NewestWithLongTermSupport => {
                matches!(feature, 8 | 11) || feature >= 17 && feature % 4 == 1
            }
            Releases::Unstated => false,
        }
    }

    pub fn wants_newest(&self) -> bool {
        matches!(self.releases, Releases::Newest | Releases::NewestWithLongTermSupport)
    }

    /// Such as `21` or `1.8`, which means any JDK of that release.
    pub fn is_bare_release(&self) -> bool {
        self.text.iter().all(|byte| byte.is_ascii_digit() || b".+".contains(byte))
            && self.update.is_none()
            && self.releases != Releases::Unstated
    }
}

/// The feature release and the update of Java.
fn version_in(name: &[u8]) -> Option<(u32, Option<u32>)> {
    let is_number = |part: &&[u8]| part.first().is_some_and(u8::is_ascii_digit);
    let first = name.split_str("-").map(without_leading_word).find(is_number)?;
    // As in `22.3.3+java17` and `22.3.r17`.
    let stated_apart = ["+java", ".r"]
        .iter()
        .filter_map(|mark| Some(name.split_once_str(mark)?.1))
        .find(is_number);
    let version = stated_apart.unwrap_or(first);
    let version = version.after_prefix("1.").unwrap_or(version);
    let mut numbers =
        version.before("+").before("-").split(|byte| b"._u".contains(byte)).map(leading_number);
    let feature = numbers.next()?.filter(|feature| FEATURES.contains(feature))?;
    let [second, third] = [numbers.next().flatten(), numbers.next().flatten()];
    if stated_apart.is_none() && counts_graal_releases(name, feature, second) {
        return None;
    }
    Some((feature, if second == Some(0) { third } else { second.filter(|_| feature == 8) }))
}

/// GraalVM once counted its own releases, and its descendants still do: `23.1.5.fx-nik` is Java 21.
fn counts_graal_releases(name: &[u8], first: u32, second: Option<u32>) -> bool {
    let has_word = |words: &[&str]| name.split_str("-").any(|word| word.is_any(words));
    has_word(&["nik", "grl", "mandrel"])
        || has_word(&["graalvm"]) && (first == 19 || second.is_some_and(|second| second != 0))
}

/// To mise, `latest` and a vendor's name alone both mean the newest.
fn releases_in_words(name: &[u8]) -> Releases {
    let is_known = |word: &[u8]| {
        word.is_any(&["latest", "lts", "openjdk", "jre", "community"]) || vendor::is_named_by(word)
    };
    if !name.split_str("-").all(is_known) {
        Releases::Unstated
    } else if name.split_str("-").any(|word| word == b"lts") {
        Releases::NewestWithLongTermSupport
    } else {
        Releases::Newest
    }
}

/// As in `jdk8`, `v21.0.7` and `corretto11`.
fn without_leading_word(part: &[u8]) -> &[u8] {
    let letters = part.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    let (word, number) = part.split_at_checked(letters).unwrap_or_default();
    let is_known =
        word.is_any(&["openjdk", "jdk", "java", "jre", "v"]) || vendor::is_named_by(word);
    // In jenv's `openjdk64`, the number is the size of a word.
    let is_other_number = number.is_any(&["32", "64"]) || part == b"openj9";
    if is_known && !is_other_number { number } else { part }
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
            ("latest:temurin-21", 21, None, Some("temurin")),
            ("temurin-v21.0.7", 21, Some(7), Some("temurin")),
            ("jdk8u432-b06", 8, Some(432), None),
            ("jdk1.8.0_332", 8, Some(332), None),
            ("jdk1.8.0_164", 8, Some(164), None),
            ("corretto11", 11, None, Some("corretto")),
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
            let text = name.into();
            let vendors = Vec::from_iter(vendor);
            assert_eq!(
                Wish::parse(name.as_bytes()),
                Some(Wish { text, releases: Releases::Exactly(feature), update, vendors })
            );
        }
    }

    #[test]
    fn some_names_state_no_single_release() {
        for (names, releases) in [
            ("17+", Releases::From(17)),
            ("latest temurin openjdk graalvm-community zulu-latest", Releases::Newest),
            ("lts temurin-lts", Releases::NewestWithLongTermSupport),
            ("mobile temurin-work oracle64 2024", Releases::Unstated),
            ("23.1.5.fx-nik graalvm-19.0.0 graalvm-20.3.1 19.2.1-grl", Releases::Unstated),
        ] {
            for name in names.split(' ') {
                assert_eq!(Wish::parse(name.as_bytes()).unwrap().releases, releases, "{name}");
            }
        }
    }

    #[test]
    fn a_path_is_none() {
        for name in ["", ".", "path:/opt/21", "ref:21", "../21", "/usr/lib/jvm/21", "21..", "21 x"]
        {
            assert_eq!(Wish::parse(name.as_bytes()), None, "{name}");
        }
    }
}
