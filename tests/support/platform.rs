//! The platforms on which JDKs are tested.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use super::{RELEASE, ROOT, succeed};

#[derive(Clone, Copy, PartialEq)]
pub enum Platform {
    /// x86-64 with glibc.
    Native,
    Aarch64,
    /// On x86-64.
    Musl,
    /// On x86-64, under Wine.
    Windows,
}

impl Platform {
    /// The folder of the library and the command.
    pub fn build(self) -> &'static Path {
        static FOLDERS: [OnceLock<PathBuf>; 4] = [const { OnceLock::new() }; 4];
        FOLDERS[self as usize].get_or_init(|| match self.name_of_port() {
            Some(name) => succeed(Command::new(format!("{ROOT}/packaging/build.sh")).arg(name))
                .trim_end()
                .into(),
            None => RELEASE.clone(),
        })
    }

    pub fn c_compiler(self) -> Command {
        let mut compiler = match self.name_of_port() {
            Some(_) => Command::new(format!("{ROOT}/c-tests/cross-cc.sh")),
            None => Command::new("cc"),
        };
        compiler.args(self.name_of_port()).args(["-Wall", "-Wextra", "-Werror"]);
        compiler
    }

    fn name_of_port(self) -> Option<&'static str> {
        match self {
            Self::Native => None,
            Self::Aarch64 => Some("aarch64"),
            Self::Musl => Some("musl-x86_64"),
            Self::Windows => Some("windows-x86_64"),
        }
    }
}
