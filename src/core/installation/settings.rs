//! The `JLI_*` settings and their values. [`sources`](super::sources) says where they come from.

#![forbid(unsafe_code)]

use std::path::PathBuf;

use crate::choice::JdkSetting;
use crate::command::parse_size;
use crate::os::ToPath;

pub const NAMES: [&str; 7] = [
    "JLI_HINTS",
    "JLI_SYNTAX",
    "JLI_WILDCARDS",
    "JLI_START",
    "JLI_CACHE_DIR",
    "JLI_CACHE_SIZE",
    "JLI_JDK",
];
/// The default of each of the [`NAMES`], as a user would write it.
pub const DEFAULTS: [&str; 7] = ["on", "stock", "stock", "stock", "", "1g", "own"];
const DEFAULT_CACHE_SIZE: u64 = 1 << 30;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub hints: bool,
    pub modern_syntax: bool,
    pub sorted_wildcards: bool,
    pub start: Start,
    /// An absolute path, or one that begins with `~`, which stands for the user's home.
    pub cache_dir: Option<PathBuf>,
    /// In bytes.
    pub cache_size: u64,
    pub jdk: JdkSetting,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Start {
    Stock,
    Cached,
    Quick,
    Auto,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            hints: true,
            modern_syntax: false,
            sorted_wildcards: false,
            start: Start::Stock,
            cache_dir: None,
            cache_size: DEFAULT_CACHE_SIZE,
            jdk: JdkSetting::Own,
        }
    }
}

impl Settings {
    /// Changes one setting, or says what was expected.
    pub fn set(&mut self, name: &str, value: &[u8]) -> Result<(), String> {
        match name {
            "JLI_HINTS" => self.hints = choose(value, &[("on", true), ("off", false)])?,
            "JLI_SYNTAX" => {
                self.modern_syntax = choose(value, &[("stock", false), ("modern", true)])?
            }
            "JLI_WILDCARDS" => {
                self.sorted_wildcards = choose(value, &[("stock", false), ("sorted", true)])?;
            }
            "JLI_START" => {
                let modes = [
                    ("stock", Start::Stock),
                    ("cached", Start::Cached),
                    ("quick", Start::Quick),
                    ("auto", Start::Auto),
                ];
                self.start = choose(value, &modes)?;
            }
            "JLI_JDK" => self.jdk = JdkSetting::parse(value).ok_or(JdkSetting::EXPECTED)?,
            "JLI_CACHE_DIR" if value.is_empty() => self.cache_dir = None,
            "JLI_CACHE_DIR" if value.to_path().is_absolute() || value.starts_with(b"~/") => {
                self.cache_dir = Some(value.to_path())
            }
            "JLI_CACHE_DIR" => return Err("an absolute path, or one that begins with ~/".into()),
            "JLI_CACHE_SIZE" if value.is_empty() => self.cache_size = DEFAULT_CACHE_SIZE,
            "JLI_CACHE_SIZE" => {
                self.cache_size =
                    size_with_unit(value).ok_or("a size with a unit, such as 500m or 4g")?
            }
            _ => return Err(format!("one of the names {}", NAMES.join(", "))),
        }
        Ok(())
    }
}

/// As for `-Xmx`, but `4GB` and `4GiB` count too. A bare number would be taken for megabytes by some.
fn size_with_unit(text: &[u8]) -> Option<u64> {
    let text = text.to_ascii_lowercase();
    let short = text.strip_suffix(b"ib").or(text.strip_suffix(b"b")).unwrap_or(&text);
    let size = parse_size(short)
        .filter(|&size| size > 0 && short.last().is_some_and(u8::is_ascii_alphabetic));
    size.map(i64::cast_unsigned)
}

fn choose<T: Copy>(value: &[u8], choices: &[(&str, T)]) -> Result<T, String> {
    let chosen = choices.iter().find(|(word, _)| word.as_bytes() == value);
    chosen
        .map(|&(_, choice)| choice)
        .ok_or_else(|| choices.iter().map(|&(word, _)| word).collect::<Vec<_>>().join(" or "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_defaults_are_as_they_are_written() {
        let mut settings = Settings::default();
        for (name, value) in NAMES.into_iter().zip(DEFAULTS) {
            assert_eq!(settings.set(name, value.as_bytes()), Ok(()));
        }
        assert_eq!(settings, Settings::default());
    }

    #[test]
    fn the_size_of_the_cache_needs_a_unit() {
        for text in ["2g", "2G", "2GB", "2GiB", "2048m"] {
            assert_eq!(size_with_unit(text.as_bytes()), Some(2 << 30), "{text}");
        }
        for text in ["500", "0g", "-1g", "1.5g", "g", "2b", "99999999999t"] {
            assert_eq!(size_with_unit(text.as_bytes()), None, "{text}");
        }
    }
}
