//! Editing jli.conf.

use std::str::FromStr;

use jli_core::formats::assignments;
use jli_core::installation::settings::{NAMES, Settings};
use jli_core::text::{self, BytesExt};

/// A checked `NAME=value`. An empty value removes the setting.
#[derive(Clone)]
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
