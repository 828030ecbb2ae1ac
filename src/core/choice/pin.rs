//! A *pin*: the file in which a project names its Java.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::Wish;
use super::pin_formats::{PinFormat, Request};
use crate::formats::limits;
use crate::jdks::places::{self, Manager};
use crate::message;
use crate::os::{self, paths, trust};
use crate::text::Bytes;

/// Within one folder, the first that names a Java counts.
const FILES: [(&str, PinFormat); 11] = [
    (".java-version", PinFormat::JavaVersion),
    (".sdkmanrc", PinFormat::Sdkmanrc),
    (".mise.local.toml", PinFormat::Mise),
    ("mise.local.toml", PinFormat::Mise),
    (".mise.toml", PinFormat::Mise),
    ("mise.toml", PinFormat::Mise),
    ("mise/config.toml", PinFormat::Mise),
    (".mise/config.toml", PinFormat::Mise),
    (".config/mise.toml", PinFormat::Mise),
    (".config/mise/config.toml", PinFormat::Mise),
    (".tool-versions", PinFormat::ToolVersions),
];

pub struct Pin {
    pub file: PathBuf,
    /// The folder for which it holds.
    project: PathBuf,
    format: PinFormat,
}

/// The nearest file that names a Java, from `folder` upwards, and what it asks for. The error names the
/// file. One that is passed over is added to `warnings`.
pub fn find(
    folder: &Path,
    warnings: &mut Vec<Bytes>,
) -> Result<Option<(Pin, Vec<Request>)>, Bytes> {
    for project in folder.ancestors() {
        for (name, format) in FILES {
            let file = project.join(name);
            if !file.is_file() {
                continue;
            }
            let requests = read(&file, format);
            if requests.as_ref().is_ok_and(Vec::is_empty) {
                continue;
            }
            match trust::objection_to_pin(&file) {
                Some(reason) => warnings.push(message!("Warning: {} is ignored: {}", file, reason)),
                None => {
                    return Ok(Some((Pin { file, project: project.into(), format }, requests?)));
                }
            }
        }
    }
    Ok(None)
}

fn read(file: &Path, format: PinFormat) -> Result<Vec<Request>, Bytes> {
    let content = match File::open(file).and_then(|open| limits::CONFIGURATION.read(open)) {
        Ok(Some(content)) => content,
        Ok(None) => return Err(message!("{} is too large to name a version", file)),
        Err(error) => return Err(message!("cannot read {}: {}", file, os::describe(&error))),
    };
    format
        .parse(&content)
        .map_err(|(line, problem)| message!("line {} of {}: {}", line, file, problem))
}

impl Pin {
    /// The tools that read this file.
    pub fn managers(&self) -> &'static [Manager] {
        match self.format {
            PinFormat::JavaVersion => &[Manager::Jenv],
            PinFormat::Sdkmanrc => &[Manager::Sdkman],
            PinFormat::Mise => &[Manager::Mise],
            PinFormat::ToolVersions => &[Manager::Asdf, Manager::Mise],
        }
    }

    /// Whether a jar or folder is the project's own. In a user's home, hidden folders hold tools.
    pub fn covers(&self, place: &Path) -> bool {
        let real = paths::real(place).unwrap_or_else(|_| place.into());
        let Ok(inside) = real.strip_prefix(&self.project) else { return false };
        let home = || paths::real(&places::home_of_user()?).ok();
        !(paths::to_bytes(inside).starts_with(b".") && home().as_ref() == Some(&self.project))
    }

    /// How to get the JDK with the file's own tool.
    pub fn advice_to_install(&self, wish: &Wish) -> Bytes {
        let version = wish.text.strip_suffix(b"+").unwrap_or(&wish.text);
        let prefers_mise = || Manager::Mise.is_in_use() && !Manager::Asdf.is_in_use();
        let command = match self.format {
            PinFormat::JavaVersion if Manager::Jenv.is_in_use() || !prefers_mise() => {
                return message!(
                    "Install such a JDK. If you use jenv, then run: jenv add JDK_HOME"
                );
            }
            PinFormat::Sdkmanrc => message!("sdk install java {}", version),
            // asdf needs a whole version.
            PinFormat::ToolVersions if !prefers_mise() => {
                let is_whole = version.contains(&b'.') || version.starts_with(b"latest");
                message!("asdf install java {}{}", if is_whole { "" } else { "latest:" }, version)
            }
            _ => message!("mise install java@{}", version),
        };
        message!("To install it, run: {}", command)
    }
}
