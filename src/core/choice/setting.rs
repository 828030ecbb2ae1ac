//! The value of `JLI_JDK`.

use super::{Releases, Wish};

pub const SETTING: &str = "JLI_JDK";

#[derive(Clone, Debug, PartialEq)]
pub enum JdkSetting {
    Own,
    Auto,
    Version(Wish),
}

impl JdkSetting {
    pub const EXPECTED: &str = "own, auto, or a version such as 21, 17+ or temurin-21";

    /// A mere name is refused, since it may be a misspelt `auto`.
    pub fn parse(text: &[u8]) -> Option<Self> {
        let is_version =
            |wish: &Wish| wish.releases != Releases::Unstated || !wish.vendors.is_empty();
        match text {
            b"own" => Some(Self::Own),
            b"auto" => Some(Self::Auto),
            _ => Wish::parse(text).filter(is_version).map(Self::Version),
        }
    }

    pub fn text(&self) -> &[u8] {
        match self {
            Self::Own => b"own",
            Self::Auto => b"auto",
            Self::Version(wish) => &wish.text,
        }
    }
}
