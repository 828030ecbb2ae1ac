//! Editing jli.conf.

use std::io::Write;
use std::path::Path;
use std::str::FromStr;
use std::{fmt, fs};

use anyhow::Context;
use jli_core::formats::assignments;
use jli_core::installation::settings::{NAMES, Settings};
use jli_core::os::paths;
use jli_core::text::{self, BytesExt};

use crate::os;

/// A checked `NAME=value`. An empty value removes the setting.
#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    name: String,
    value: String,
}

impl FromStr for Assignment {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, value) = text.split_once('=').ok_or("expected NAME=value")?;
        if value.contains(['\r', '\n']) || value != value.trim() {
            return Err("the value may not hold a line end, or begin or end with a blank".into());
        }
        if !(value.is_empty() && NAMES.contains(&name)) {
            Settings::default()
                .set(name, value.as_bytes())
                .map_err(|expected| format!("expected {expected}"))?;
        }
        Ok(Self { name: name.into(), value: value.into() })
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}={}", self.name, self.value)
    }
}

impl Assignment {
    /// The assignment that removes the setting of this name.
    pub fn removing(name: &str) -> Result<Self, String> {
        format!("{name}=").parse()
    }

    pub fn name(&self) -> &str {
        &self.name
    }
}

/// Replaces a file outside any JDK in one step. If `path` is a link, the file that it leads to is replaced.
/// The caller holds the lock of the folder.
pub fn replace_file(path: &Path, text: &[u8]) -> anyhow::Result<()> {
    let path = paths::real(path).unwrap_or_else(|_| path.into());
    let draft_path = path.with_added_extension("jli-draft");
    let write = || {
        // A run that was killed may have left one.
        let _ = fs::remove_file(&draft_path);
        let mut draft = os::create_private_file(&draft_path)?;
        draft.write_all(text)?;
        match path.metadata() {
            Ok(old) => os::copy_ownership(&draft, &old, false)?,
            Err(_) => os::let_all_read(&draft)?,
        }
        draft.sync_all()?;
        drop(draft);
        os::rename(&draft_path, &path)
    };
    write()
        .inspect_err(|_| drop(fs::remove_file(&draft_path)))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// `text` with the setting changed, and every other line kept.
pub fn with_setting(text: Vec<u8>, Assignment { name, value }: &Assignment) -> Vec<u8> {
    if assignments::value_in(&text, name).unwrap_or_default() == value.as_bytes() {
        return text;
    }
    let others =
        text::lines(text.without_bom()).filter(|line| assignments::value_in(line, name).is_none());
    let mut edited: Vec<u8> = others.flat_map(|line| jli_core::cat!(line, "\n")).collect();
    if !value.is_empty() {
        edited.extend(format!("{name}={value}\n").bytes());
    }
    edited
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_line_changes_and_the_others_stay() -> Result<(), String> {
        for (text, setting, expected) in [
            ("", "JLI_HINTS=off", "JLI_HINTS=off\n"),
            ("\u{feff}# mine\r\nJLI_HINTS = on", "JLI_HINTS=off", "# mine\nJLI_HINTS=off\n"),
            ("JLI_HINTS='off'\r\n", "JLI_HINTS=off", "JLI_HINTS='off'\r\n"),
            ("JLI_HINTS=off\nJLI_START=quick\nJLI_HINTS=on\n", "JLI_HINTS=", "JLI_START=quick\n"),
        ] {
            assert_eq!(with_setting(text.into(), &setting.parse()?), expected.as_bytes());
        }
        Ok(())
    }
}
