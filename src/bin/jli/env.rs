//! `jli env`: the chosen JDK's variables, as code for a shell.

use std::ffi::OsStr;
use std::io::Write;

use anyhow::Result;
use bstr::ByteSlice;
use clap::ValueEnum;
use jli_core::cat;
use jli_core::choice::{self, JdkSetting};
use jli_core::os::paths;
use jli_core::text::Bytes;

use crate::which;

#[derive(Clone, Copy, ValueEnum)]
pub enum Shell {
    /// Also bash, zsh and direnv
    #[value(alias = "bash", alias = "zsh")]
    Sh,
    Fish,
    #[value(alias = "pwsh")]
    Powershell,
}

pub fn print(request: &JdkSetting, shell: Shell) -> Result<()> {
    let jdk = which::asked_for(request)?;
    let mut variables = choice::variables_for(&jdk);
    // Otherwise a pin, or a version in the settings, would lead `java` away from this JDK.
    if *request != JdkSetting::Auto
        || matches!(which::setting_in(&jdk)?, Some(JdkSetting::Version(_)))
    {
        variables.push((choice::SETTING, "own".into()));
    }
    for (name, value) in variables {
        std::io::stdout().write_all(&shell.assignment(name, &value))?;
    }
    Ok(())
}

impl Shell {
    fn assignment(self, name: &str, native: &OsStr) -> Bytes {
        let value = native.as_encoded_bytes();
        match self {
            Self::Sh => cat!("export ", name, "='", value.replace("'", r"'\''"), "'\n"),
            Self::Fish => {
                let quoted =
                    |word: &[u8]| cat!(" '", word.replace(r"\", r"\\").replace("'", r"\'"), "'");
                // To fish, `PATH` is a list.
                let words =
                    if name == "PATH" { paths::split_list(value).collect() } else { vec![value] };
                cat!("set -gx ", name, Bytes::from_iter(words.into_iter().flat_map(quoted)), "\n")
            }
            Self::Powershell => {
                cat!("$env:", name, " = ", powershell_string(&native.to_string_lossy()), "\n")
            }
        }
    }
}

/// PowerShell decodes a program's output by the console's code page, and only ASCII is the same in all.
fn powershell_string(text: &str) -> String {
    let mut code = String::from("'");
    for unit in text.encode_utf16() {
        match u8::try_from(unit) {
            Ok(b'\'') => code.push_str("''"),
            Ok(byte @ b' '..=b'~') => code.push(byte.into()),
            _ => code.push_str(&format!("' + [char]{unit:#06x} + '")),
        }
    }
    code + "'"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_stays_text() {
        for (shell, expected) in [
            (Shell::Sh, r"export A='it'\''s $(a)\'"),
            (Shell::Fish, r"set -gx A 'it\'s $(a)\\'"),
            (Shell::Powershell, r"$env:A = 'it''s $(a)\'"),
        ] {
            assert_eq!(shell.assignment("A", r"it's $(a)\".as_ref()), cat!(expected, "\n"));
        }
        assert_eq!(powershell_string("é\u{2019}"), "'' + [char]0x00e9 + '' + [char]0x2019 + ''");
    }
}
