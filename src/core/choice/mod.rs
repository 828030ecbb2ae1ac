//! `JLI_JDK`: which of the installed JDKs a launch belongs on.

#![forbid(unsafe_code)]

mod demand;
pub mod needs;
pub mod pin;
pub mod pin_formats;
pub mod ranking;
mod wish;

use crate::jdks::{self, Folders, Installed};
use crate::os::{self, paths};
use crate::text::Bytes;
pub use demand::{Choice, Demand, SETTING};
use pin_formats::Request;
pub use wish::{Releases, Wish};

#[derive(Clone, Debug, PartialEq)]
pub enum Policy {
    Own,
    Auto,
    Fixed(Wish),
}

impl Policy {
    pub const EXPECTED: &str = "own, auto, or a version such as 21, 17+ or temurin-21";

    /// A mere name is refused, since it may be a misspelt `auto`.
    pub fn parse(text: &[u8]) -> Option<Self> {
        let is_version =
            |wish: &Wish| wish.releases != Releases::Unstated || !wish.vendors.is_empty();
        match text {
            b"own" => Some(Self::Own),
            b"auto" => Some(Self::Auto),
            _ => Wish::parse(text).filter(is_version).map(Self::Fixed),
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
    pub fn demand(&self, warnings: &mut Vec<Bytes>) -> Result<Option<Demand>, Bytes> {
        Ok(match (self, std::env::current_dir()) {
            (Self::Fixed(wish), _) => {
                Some(Demand { requests: vec![Request::Jdk(wish.clone())], pin: None })
            }
            (Self::Auto, Ok(folder)) => pin::find(&folder, warnings)?
                .map(|(pin, requests)| Demand { requests, pin: Some(pin) }),
            (Self::Own | Self::Auto, _) => None,
        })
    }
}

/// Whether this is the JDK in `JAVA_HOME` or first on `PATH`. Any other was named on purpose.
pub fn is_default(jdk: &Folders) -> bool {
    jdk.is_among(&jdks::defaults())
}

/// The variables that make `jdk` the default one for a process and its children. An unset `PATH` stays
/// so, since it stands for the system's own folders.
pub fn variables_for(jdk: &Installed) -> Vec<(&'static str, Bytes)> {
    let bin = paths::to_bytes(jdk.home().join("bin"));
    let path = os::env::get("PATH").map(|path| match paths::split_list(&path).next() {
        Some(first) if first == bin => path.clone(),
        _ if path.is_empty() => bin,
        _ => paths::join_list(&[bin, path.clone()]),
    });
    let home = ("JAVA_HOME", paths::to_bytes(jdk.home()));
    [home].into_iter().chain(path.map(|path| ("PATH", path))).collect()
}
