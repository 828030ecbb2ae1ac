//! `jli env`: the chosen JDK's variables, as code for a shell.

use std::io::Write;

use anyhow::Result;
use bstr::ByteSlice;
use clap::ValueEnum;
use jli_core::cat;
use jli_core::choice::{self, Policy};
use jli_core::os::{locale, paths};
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

pub fn print(policy: &Policy, shell: Shell) -> Result<()> {
    let jdk = which::under(policy, which::default_jdk())?.jdk;
    for (name, value) in choice::variables_for(&jdk) {
        std::io::stdout().write_all(&shell.assignment(name, &value))?;
    }
    Ok(())
}

impl Shell {
    fn assignment(self, name: &str, value: &[u8]) -> Bytes {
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
                // It takes typographic quotes for plain ones.
                let mut text = locale::to_utf8(value);
                for quote in ["'", "\u{2018}", "\u{2019}", "\u{201a}", "\u{201b}"] {
                    text = text.replace(quote, quote.repeat(2));
                }
                cat!("$env:", name, " = '", text, "'\n")
            }
        }
    }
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
            assert_eq!(shell.assignment("A", br"it's $(a)\"), cat!(expected, "\n"));
        }
    }
}
