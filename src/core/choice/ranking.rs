//! Which of several JDKs meets a wish best.

use std::cmp::Reverse;

use super::Wish;
use crate::jdks::Installed;
use crate::os::jdk_files;
use crate::release::Version;

/// Greater is better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    has_vendor: bool,
    has_update: bool,
    /// Only where the newest is asked for.
    version: Option<Version>,
}

fn merit(wish: &Wish, jdk: &Installed) -> Merit {
    Merit {
        has_vendor: wish.vendors.iter().all(|vendor| jdk.vendors.contains(vendor)),
        has_update: wish.update.is_none_or(|update| update == jdk.version.update),
        version: wish.wants_newest().then_some(jdk.version),
    }
}

pub fn fits(wish: &Wish, jdk: &Installed) -> bool {
    wish.allows(jdk.version.feature) && (merit(wish, jdk).has_vendor || !wish.wants_newest())
}

/// Whether no other JDK could have more merit.
pub fn is_ideal(wish: &Wish, jdk: &Installed) -> bool {
    fits(wish, jdk)
        && merit(wish, jdk) == Merit { has_vendor: true, has_update: true, version: None }
}

/// The best of `installed` that `can_run`, unless a `running` JDK that fits has as much merit. Each
/// hand-over for one wish thus leads to a better JDK, and there can be no loop.
pub fn best(
    wish: &Wish,
    running: Option<&Installed>,
    mut installed: Vec<Installed>,
    can_run: impl Fn(&Installed) -> bool,
) -> Option<Installed> {
    installed.retain(|jdk| {
        fits(wish, jdk) && running.is_none_or(|running| merit(wish, jdk) > merit(wish, running))
    });
    sort_oldest_release_first(&mut installed);
    installed.sort_by_key(|jdk| Reverse(merit(wish, jdk)));
    installed.into_iter().find(can_run)
}

/// Within a release, a JDK comes before a JRE, and a later update before an earlier one.
pub fn sort_oldest_release_first(installed: &mut [Installed]) {
    installed.sort_by_cached_key(|jdk| {
        let has_compiler = jdk.home().join("bin").join(jdk_files::JAVAC).exists();
        (jdk.version.feature, Reverse((has_compiler, jdk.version.update)))
    });
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    use super::*;
    use crate::jdks::{Folders, vendor};

    fn jdk(name: &str) -> Installed {
        let home = PathBuf::from(name);
        Installed {
            folders: Folders { root: home.clone(), libraries: home.clone(), home },
            version: Version::parse(name.as_bytes()).unwrap(),
            vendors: vendor::named_in(name.as_bytes()),
        }
    }

    #[test]
    fn the_release_must_match_and_the_rest_is_preferred() {
        let installed =
            ["25.0.1", "26.0.1", "21.0.9-zulu", "21.0.2-tem", "21.0.5-tem", "17.0.3"].map(jdk);
        for (wish, running, expected) in [
            ("21", None, Some("21.0.9-zulu")),
            ("18+", None, Some("21.0.9-zulu")),
            ("temurin-21.0.9", None, Some("21.0.5-tem")),
            ("corretto-21.0.2", None, Some("21.0.2-tem")),
            ("temurin-21", Some("21.0.9-zulu"), Some("21.0.5-tem")),
            ("temurin-21.0.1", Some("21.0.2-tem"), None),
            ("temurin-11", None, None),
            ("latest", Some("17.0.3"), Some("26.0.1")),
            ("latest", Some("26.0.1"), None),
            ("lts", None, Some("25.0.1")),
            ("temurin", None, Some("21.0.5-tem")),
            ("corretto", None, None),
            ("mobile", None, None),
        ] {
            let chosen = best(
                &Wish::parse(wish.as_bytes()).unwrap(),
                running.map(jdk).as_ref(),
                installed.to_vec(),
                |_| true,
            );
            assert_eq!(chosen.map(|jdk| jdk.folders.home), expected.map(PathBuf::from), "{wish}");
        }
    }
}
