//! The `JLI_*` settings: variables, over the lines of `jli.conf` beside the library.

#![forbid(unsafe_code)]

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::choice::Policy;
use crate::command::parse_size;
use crate::formats::assignments::{Assignment, assignments, value_in};
use crate::formats::limits;
use crate::message;
use crate::os::{self, ToPath, jdk_files, paths};
use crate::report::failure::Failure;
use crate::text::{Bytes, BytesExt};

pub const FILE_NAME: &str = "jli.conf";
pub const NAMES: [&str; 7] = [
    "JLI_HINTS",
    "JLI_SYNTAX",
    "JLI_WILDCARDS",
    "JLI_START",
    "JLI_CACHE_DIR",
    "JLI_CACHE_SIZE",
    "JLI_JDK",
];
const DEFAULT_CACHE_SIZE: u64 = 1 << 30;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub hints: bool,
    pub modern_syntax: bool,
    pub sorted_wildcards: bool,
    pub start: Start,
    pub cache_dir: Option<PathBuf>,
    /// In bytes.
    pub cache_size: u64,
    pub jdk: Policy,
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
            jdk: Policy::Own,
        }
    }
}

impl Settings {
    /// Reads the file of `library`, and the environment. Also returns warnings about bad values.
    pub fn load(library: Option<&Path>) -> Result<(Self, Vec<Bytes>), Failure> {
        let path = library.map(file_of).unwrap_or_default();
        let mut warnings = Vec::new();
        let text = match File::open(&path).and_then(|file| limits::CONFIGURATION.read(file)) {
            Ok(Some(text)) => text,
            Ok(None) => return Err(limits::CONFIGURATION.exceeded_by(&paths::to_bytes(&path))),
            Err(error) => {
                if error.kind() != ErrorKind::NotFound && path.exists() {
                    warnings.push(message!(
                        "Warning: cannot read {}: {}",
                        path,
                        os::describe(&error)
                    ));
                }
                Bytes::new()
            }
        };
        let is_trusted = !os::process::is_secure_execution();
        let variable = |name: &str| if is_trusted { os::env::get(name) } else { None };
        let settings = Self::combine(&text, &path, variable, &mut warnings);
        Ok((settings, warnings))
    }

    /// The settings that `text`, the content of `file`, and the variables give together.
    pub fn combine(
        text: &[u8],
        file: &Path,
        variable: impl Fn(&str) -> Option<Bytes>,
        warnings: &mut Vec<Bytes>,
    ) -> Self {
        let is_known = |line: &Assignment| line.value.is_some() && line.name.is_any(&NAMES);
        if let Some(stray) = assignments(text).find(|line| !is_known(line)) {
            warnings.push(message!(
                "Warning: line {} of {} is ignored: expected NAME=value with one of {}",
                stray.line,
                file,
                NAMES.join(", ")
            ));
        }
        let mut settings = Self::default();
        for name in NAMES {
            let (value, origin) = match variable(name).filter(|value| !value.is_empty()) {
                Some(value) => (Some(value), Bytes::new()),
                None => (value_in(text, name).map(<[u8]>::to_vec), message!(" in {}", file)),
            };
            if let Some(value) = value
                && let Err(expected) = settings.set(name, &value)
            {
                let value = value.escape_ascii().to_string();
                warnings.push(message!(
                    "Warning: {}={}{} is ignored: expected {}",
                    name,
                    value,
                    origin,
                    expected
                ));
            }
        }
        settings
    }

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
            "JLI_JDK" => self.jdk = Policy::parse(value).ok_or(Policy::EXPECTED)?,
            "JLI_CACHE_DIR" if value.is_empty() => self.cache_dir = None,
            "JLI_CACHE_DIR" if value.to_path().is_absolute() => {
                self.cache_dir = Some(value.to_path())
            }
            "JLI_CACHE_DIR" => return Err("an absolute path".into()),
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

/// A file beside `library` comes first. Otherwise it lies beside the target of a symbolic link, or,
/// for a library that was added to `bin`, beside the JDK's own.
pub fn file_of(library: &Path) -> PathBuf {
    let beside_name = library.with_file_name(FILE_NAME);
    let target = library.is_symlink().then(|| paths::real(library).ok()).flatten();
    let own_folders = jdk_files::home_of_added(library).map(jdk_files::launcher_folders);
    let others = target
        .map(|target| target.with_file_name(FILE_NAME))
        .into_iter()
        .chain(own_folders.into_iter().flatten().map(|folder| folder.join(FILE_NAME)));
    [beside_name.clone()]
        .into_iter()
        .chain(others)
        .find(|file| file.exists())
        .unwrap_or(beside_name)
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

    fn combine(text: &str, variables: &[(&str, &str)]) -> (Settings, Vec<String>) {
        let variable = |name: &str| variables.iter().find(|v| v.0 == name).map(|v| v.1.into());
        let mut warnings = Vec::new();
        let settings = Settings::combine(text.as_bytes(), Path::new("/c"), variable, &mut warnings);
        (settings, warnings.into_iter().map(|line| String::from_utf8(line).unwrap()).collect())
    }

    #[test]
    fn a_file_as_people_save_it() {
        let text =
            "\u{feff}JLI_START=cached\r\n\r\n # note\r\n JLI_START = \"quick\" \r\nJLI_HINTS=off";
        let expected = Settings { start: Start::Quick, hints: false, ..Settings::default() };
        assert_eq!(combine(text, &[]), (expected, vec![]));
    }

    #[test]
    fn a_variable_wins_unless_it_is_empty() {
        assert_eq!(combine("JLI_START=quick", &[("JLI_START", "cached")]).0.start, Start::Cached);
        assert_eq!(combine("JLI_START=quick", &[("JLI_START", "")]).0.start, Start::Quick);
    }

    #[test]
    fn a_bad_value_warns_once_and_leaves_the_default() {
        let (settings, warnings) = combine("JLI_START=quick", &[("JLI_START", "fast\r")]);
        assert_eq!(settings, Settings::default());
        assert_eq!(
            warnings,
            ["Warning: JLI_START=fast\\r is ignored: expected stock or cached or quick or auto"]
        );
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

    #[test]
    fn a_stray_line_is_named() {
        let (_, warnings) = combine("\nJLI_STRAT=quick\n", &[]);
        assert!(warnings[0].starts_with("Warning: line 2 of /c is ignored"), "{warnings:?}");
    }
}
