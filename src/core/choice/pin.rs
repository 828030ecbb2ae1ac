//! A *pin*: a project's file, a manager's variable or the setting, with the Java that it names.

use std::path::{Path, PathBuf};

use super::pin_formats::{PinFormat, Value};
use super::{SETTING, Wish};
use crate::jdks::places::Manager;
use crate::message;
use crate::os::paths;
use crate::text::Bytes;

pub struct Pin {
    pub source: Source,
    /// Any but the first is a fallback.
    pub values: Vec<Value>,
}

#[derive(Clone, PartialEq)]
pub enum Source {
    Setting,
    Variable(&'static str, Manager),
    File {
        path: PathBuf,
        /// The folder for which the file holds.
        project: PathBuf,
        format: PinFormat,
    },
}

impl Source {
    pub fn name(&self) -> Bytes {
        match self {
            Self::Setting => SETTING.into(),
            Self::Variable(name, _) => name.as_bytes().into(),
            Self::File { path, .. } => paths::to_bytes(path),
        }
    }

    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::File { path, .. } => Some(path),
            Self::Setting | Self::Variable(..) => None,
        }
    }

    /// The folder for which a file holds. Any other source holds for every program.
    pub fn project(&self) -> Option<&Path> {
        match self {
            Self::File { project, .. } => Some(project),
            Self::Setting | Self::Variable(..) => None,
        }
    }

    /// The tools that read this source.
    pub fn managers(&self) -> &[Manager] {
        match self {
            Self::Setting => &[],
            Self::Variable(_, manager) => std::slice::from_ref(manager),
            Self::File { format: PinFormat::JavaVersion, .. } => &[Manager::Jenv],
            Self::File { format: PinFormat::Sdkmanrc, .. } => &[Manager::Sdkman],
            Self::File { format: PinFormat::Mise, .. } => &[Manager::Mise],
            Self::File { format: PinFormat::ToolVersions, .. } => &[Manager::Mise, Manager::Asdf],
        }
    }

    /// The tool to which this user would turn about this source.
    pub fn likeliest_manager(&self) -> Option<Manager> {
        let candidates = match self.managers() {
            [Manager::Mise, Manager::Asdf] => &[Manager::Asdf, Manager::Mise],
            // mise can be told to read that file.
            [Manager::Jenv] if self.file().is_some() => &[Manager::Jenv, Manager::Mise],
            managers => managers,
        };
        candidates.iter().find(|manager| manager.is_in_use()).or(candidates.first()).copied()
    }
}

impl Pin {
    pub fn wishes(&self) -> impl Iterator<Item = &Wish> {
        self.values.iter().filter_map(|value| match value {
            Value::Jdk(wish) => Some(wish),
            Value::System | Value::Unreadable { .. } => None,
        })
    }

    /// As in `/app/.java-version asks for 21`.
    pub fn description(&self) -> Bytes {
        let names = self.values.iter().map_while(|value| match value {
            Value::Jdk(wish) => Some(wish.text.as_slice()),
            Value::System => Some(b"system"),
            Value::Unreadable { .. } => None,
        });
        message!("{} asks for {}", self.source.name(), Vec::from_iter(names).join(&b" or "[..]))
    }

    /// How to get the JDK with the pin's own tool.
    pub fn advice_to_install(&self) -> Option<Bytes> {
        let text = &self.wishes().next()?.text;
        let version = text.strip_suffix(b"+").unwrap_or(text);
        let command = match self.source.likeliest_manager()? {
            Manager::Jenv | Manager::Other => {
                return Some(
                    "Install such a JDK. If you use jenv, then run: jenv add JDK_HOME".into(),
                );
            }
            Manager::Sdkman => message!("sdk install java {}", version),
            Manager::Mise => message!("mise install java@{}", version),
            Manager::Asdf => {
                // asdf needs a whole version.
                let is_whole = version.contains(&b'.') || version.starts_with(b"latest");
                message!("asdf install java {}{}", if is_whole { "" } else { "latest:" }, version)
            }
        };
        Some(message!("To install it, run: {}", command))
    }
}
