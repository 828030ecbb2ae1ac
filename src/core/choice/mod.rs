//! `JLI_JDK`: which of the installed JDKs a launch belongs on.

#![forbid(unsafe_code)]

pub mod main_class;
pub mod pin;
mod wish;

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use crate::jdks::{self, Folders, Installed};
use crate::os::{self, paths};
use crate::text::Bytes;
use crate::{cat, message};
pub use wish::Wish;

pub const SETTING: &str = "JLI_JDK";

#[derive(Clone, Debug, PartialEq)]
pub enum Policy {
    Own,
    Auto,
    Fixed(Wish),
}

/// What is asked for, and by whom.
pub struct Demand {
    /// As in a [`pin::Pin`].
    pub wishes: Vec<Option<Wish>>,
    /// `None` for the setting.
    pub file: Option<PathBuf>,
}

impl Policy {
    pub const EXPECTED: &str = "own, auto, or a version such as 21, 17+ or temurin-21";

    pub fn parse(text: &[u8]) -> Option<Self> {
        match text {
            b"own" => Some(Self::Own),
            b"auto" => Some(Self::Auto),
            _ => Wish::parse(text).map(Self::Fixed),
        }
    }

    pub fn text(&self) -> &[u8] {
        match self {
            Self::Own => b"own",
            Self::Auto => b"auto",
            Self::Fixed(wish) => &wish.text,
        }
    }

    /// For a launch in the working directory. The error names a file that cannot be understood.
    pub fn demand(&self) -> Result<Option<Demand>, Bytes> {
        match (self, std::env::current_dir()) {
            (Self::Fixed(wish), _) => {
                Ok(Some(Demand { wishes: vec![Some(wish.clone())], file: None }))
            }
            (Self::Auto, Ok(folder)) => {
                Ok(pin::find(&folder)?
                    .map(|pin| Demand { wishes: pin.wishes, file: Some(pin.file) }))
            }
            (Self::Own | Self::Auto, _) => Ok(None),
        }
    }
}

impl Demand {
    /// The JDK on which `tool` is to run, or `None` if that is the `running` one. The error says that
    /// none fits.
    pub fn meet(
        &self,
        running: Option<&Installed>,
        tool: &Path,
    ) -> Result<Option<Installed>, Bytes> {
        for wish in &self.wishes {
            let Some(wish) = wish else { return Ok(None) };
            let fitting = running.filter(|running| wish.allows(running.version.feature));
            // Nothing could be better, so the machine is not searched.
            if fitting.is_some_and(|running| merit(wish, running) == [true; 2]) {
                return Ok(None);
            }
            let can_run = |jdk: &Installed| jdk.can_run(tool);
            match choose(wish, fitting, jdks::candidates(), can_run) {
                None if fitting.is_none() => {}
                chosen => return Ok(chosen),
            }
        }
        Err(self.complaint(tool))
    }

    /// As in `/app/.java-version asks for 21`.
    pub fn description(&self) -> Bytes {
        let names: Vec<_> = self
            .wishes
            .iter()
            .map(|wish| wish.as_ref().map_or(&b"system"[..], |wish| &wish.text))
            .collect();
        let asker = self.file.as_ref().map_or(SETTING.into(), paths::to_bytes);
        message!("{} asks for {}", asker, names.join(&b" or "[..]))
    }

    fn complaint(&self, tool: &Path) -> Bytes {
        let line = |jdk: &Installed| {
            let lack = if jdk.can_run(tool) { Bytes::new() } else { cat!(", without ", tool) };
            cat!("\n  ", jdk.description(), lack)
        };
        let found: Bytes = jdks::survey(&jdks::places::all()).0.iter().flat_map(line).collect();
        let found = if found.is_empty() {
            message!("No JDK was found.")
        } else {
            cat!("These were found:", found)
        };
        message!("{}, and no installed JDK fits. {}", self.description(), found)
    }
}

/// Whether a JDK has the vendor and the update that are preferred.
fn merit(wish: &Wish, jdk: &Installed) -> [bool; 2] {
    [
        wish.vendors.iter().all(|vendor| jdk.vendors.contains(vendor)),
        wish.update.is_none_or(|update| update == jdk.version.update),
    ]
}

/// The best of `installed` that `can_run`, unless a `running` JDK that fits has as much merit. Each
/// hand-over for one wish thus leads to a better JDK, and there can be no loop.
pub fn choose(
    wish: &Wish,
    running: Option<&Installed>,
    mut installed: Vec<Installed>,
    can_run: impl Fn(&Installed) -> bool,
) -> Option<Installed> {
    installed.retain(|jdk| {
        wish.allows(jdk.version.feature)
            && running.is_none_or(|running| merit(wish, jdk) > merit(wish, running))
    });
    installed.sort_by_key(|jdk| {
        let has_compiler = jdk.home().join("bin").join(os::jdk_files::JAVAC).exists();
        let is_named = jdk.folders.name() == wish.text;
        (
            Reverse(merit(wish, jdk)),
            jdk.version.feature,
            Reverse((is_named, has_compiler, jdk.version.update)),
        )
    });
    installed.into_iter().find(can_run)
}

/// Whether this is the JDK in `JAVA_HOME` or first on `PATH`. Any other was named on purpose.
pub fn is_default(jdk: &Folders) -> bool {
    jdks::defaults()
        .iter()
        .filter_map(|place| Folders::at(place))
        .any(|default| default.libraries == jdk.libraries)
}

/// The variables that make `jdk` the default one for a process and its children. The policy goes with
/// them, since another JDK may have stored another.
pub fn variables_for(jdk: &Installed, policy: &Policy) -> [(&'static str, Bytes); 3] {
    let folders = [paths::to_bytes(jdk.home().join("bin"))].into_iter().chain(os::env::get("PATH"));
    let path = paths::join_list(&Vec::from_iter(folders.filter(|folder| !folder.is_empty())));
    [("JAVA_HOME", paths::to_bytes(jdk.home())), ("PATH", path), (SETTING, policy.text().into())]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::jdks::vendor;
    use crate::release::Version;

    fn jdk(name: &str) -> Installed {
        let (wish, home) = (Wish::parse(name.as_bytes()).unwrap(), PathBuf::from(name));
        Installed {
            folders: Folders { root: home.clone(), libraries: home.clone(), home },
            version: Version::new(wish.feature, wish.update.unwrap()),
            vendors: vendor::named_in(name.as_bytes()),
        }
    }

    #[test]
    fn the_release_must_match_and_the_rest_is_preferred() {
        let installed = ["25.0.1", "21.0.9-zulu", "21.0.2-tem", "21.0.5-tem", "17.0.3"].map(jdk);
        for (wish, running, expected) in [
            ("21", None, Some("21.0.9-zulu")),
            ("18+", None, Some("21.0.9-zulu")),
            ("temurin-21.0.9", None, Some("21.0.5-tem")),
            ("corretto-21.0.2", None, Some("21.0.2-tem")),
            ("temurin-21", Some("21.0.9-zulu"), Some("21.0.5-tem")),
            ("temurin-21.0.1", Some("21.0.2-tem"), None),
            ("temurin-11", None, None),
        ] {
            let chosen = choose(
                &Wish::parse(wish.as_bytes()).unwrap(),
                running.map(jdk).as_ref(),
                installed.to_vec(),
                |_| true,
            );
            assert_eq!(chosen.map(|jdk| jdk.folders.home), expected.map(PathBuf::from), "{wish}");
        }
    }
}
