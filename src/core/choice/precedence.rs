//! Who has the say over a launch's Java. A pin replaces only a Java that nobody chose for this command.

use super::pin::{Pin, Source};
use super::pin_formats::Value;
use super::search::{self, Answer};
use super::{JdkSetting, Wish};
use crate::jdks::places::Manager;
use crate::message;
use crate::text::Bytes;

/// How the running JDK came to be started.
#[derive(Clone, Copy, Default)]
pub struct Facts {
    /// The executable has setuid or capabilities.
    pub is_privileged: bool,
    /// The JDK is neither in `JAVA_HOME` nor first on `PATH`.
    pub is_named_by_path: bool,
    /// A JVM has started the executable by its path, as a build tool does for a toolchain.
    pub is_started_by_jvm: bool,
    /// The manager through whose folder the executable was reached.
    pub manager: Option<Manager>,
    /// A manager's variable names a version.
    pub has_variable: bool,
}

#[derive(Debug, PartialEq)]
pub enum Rule<'a> {
    /// The running JDK goes on, whatever the program needs.
    Stay(Chosen),
    Setting(&'a Wish),
    Variable,
    Files,
}

/// Why the running JDK counts as chosen.
#[derive(Debug, PartialEq)]
pub enum Chosen {
    SettingIsOwn,
    Privileged,
    ByPath,
    ByJvm,
    ByManager(Manager),
}

/// The first arm that matches decides. docs/jdks.md has the same table.
pub fn rule(setting: &JdkSetting, facts: Facts) -> Rule<'_> {
    match (setting, facts) {
        (JdkSetting::Own, _) => Rule::Stay(Chosen::SettingIsOwn),
        (_, Facts { is_privileged: true, .. }) => Rule::Stay(Chosen::Privileged),
        (_, Facts { is_named_by_path: true, .. }) => Rule::Stay(Chosen::ByPath),
        (_, Facts { is_started_by_jvm: true, .. }) => Rule::Stay(Chosen::ByJvm),
        (JdkSetting::Version(wish), _) => Rule::Setting(wish),
        (_, Facts { manager: Some(manager), .. }) => Rule::Stay(Chosen::ByManager(manager)),
        (_, Facts { has_variable: true, .. }) => Rule::Variable,
        _ => Rule::Files,
    }
}

impl Rule<'_> {
    /// Reads the pin that the rule refers to. Whatever is passed over with a warning is added to `warnings`.
    pub fn read(&self, warnings: &mut Vec<Bytes>) -> Answer {
        match self {
            Self::Stay(chosen) => Answer::Stay(chosen.text()),
            Self::Setting(wish) => Answer::Pin(Pin {
                source: Source::Setting,
                values: vec![Value::Jdk((*wish).clone())],
            }),
            Self::Variable => search::first_of(search::in_variables(), warnings),
            Self::Files => search::first_of(search::in_files(), warnings),
        }
    }
}

impl Chosen {
    /// Completes "because".
    pub fn text(&self) -> Bytes {
        match self {
            Self::SettingIsOwn => "JLI_JDK is own".into(),
            Self::Privileged => "the executable has privileges".into(),
            Self::ByPath => "it was named by its path".into(),
            Self::ByJvm => "a JVM has started it by its path".into(),
            Self::ByManager(manager) => message!("{} has chosen it", manager.name()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pin_replaces_only_a_java_that_nobody_chose() {
        let version = Wish::parse(b"21").unwrap();
        let by_mise = || Rule::Stay(Chosen::ByManager(Manager::Mise));
        for (setting, circumstances, expected) in [
            ("auto", "", Rule::Files),
            ("auto", "variable", Rule::Variable),
            ("auto", "manager", by_mise()),
            ("auto", "manager variable", by_mise()),
            ("21", "", Rule::Setting(&version)),
            ("21", "manager variable", Rule::Setting(&version)),
            ("auto", "jvm variable", Rule::Stay(Chosen::ByJvm)),
            ("21", "jvm", Rule::Stay(Chosen::ByJvm)),
            ("auto", "path variable", Rule::Stay(Chosen::ByPath)),
            ("21", "path", Rule::Stay(Chosen::ByPath)),
            ("21", "privileged variable", Rule::Stay(Chosen::Privileged)),
            ("own", "manager variable", Rule::Stay(Chosen::SettingIsOwn)),
        ] {
            let facts = Facts {
                is_privileged: circumstances.contains("privileged"),
                is_named_by_path: circumstances.contains("path"),
                is_started_by_jvm: circumstances.contains("jvm"),
                manager: circumstances.contains("manager").then_some(Manager::Mise),
                has_variable: circumstances.contains("variable"),
            };
            let setting = JdkSetting::parse(setting.as_bytes()).unwrap();
            assert_eq!(rule(&setting, facts), expected, "{setting:?} {circumstances}");
        }
    }
}
