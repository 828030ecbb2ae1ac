//! Where the settings come from. The first of these that states a setting decides it: a variable, the
//! user's file, the JDK's file, and the machine's file.

#![forbid(unsafe_code)]

use std::fs::File;
use std::path::{Path, PathBuf};

use super::settings::{NAMES, Settings};
use crate::formats::assignments::{Assignment, assignments, value_in};
use crate::formats::limits;
use crate::message;
use crate::os::{self, config_files, jdk_files, paths, trust};
use crate::report::failure::Failure;
use crate::text::Bytes;

pub const FILE_NAME: &str = "jli.conf";
/// A warning shows no more of a value.
const MOST_BYTES_SHOWN: usize = 80;

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Variable,
    User(PathBuf),
    Jdk(PathBuf),
    Machine(PathBuf),
}

/// A setting's value as it was written, which may be a bad one.
pub struct Stated {
    pub value: Bytes,
    pub source: Source,
}

#[derive(Default)]
pub struct Sources {
    /// The variables that are set and not empty.
    pub variables: Vec<(&'static str, Bytes)>,
    /// The files with their content, the strongest first.
    pub files: Vec<(Source, Bytes)>,
    /// One for each file that is there, and is passed over.
    pub complaints: Vec<Bytes>,
}

impl Source {
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Variable => None,
            Self::User(file) | Self::Jdk(file) | Self::Machine(file) => Some(file),
        }
    }
}

impl Sources {
    /// For a launch on `library`. Whoever starts an executable with privileges has no say in its settings.
    pub fn read(library: Option<&Path>) -> Result<Self, Failure> {
        let mut sources = Self::default();
        if !os::process::is_secure_execution() {
            let variable =
                |name| Some((name, os::env::get(name).filter(|value| !value.is_empty())?));
            sources.variables = NAMES.into_iter().filter_map(variable).collect();
            sources.add_file(config_files::of_user().map(Source::User))?;
        }
        sources.add_file(library.map(file_of_jdk).map(Source::Jdk))?;
        sources.add_file(config_files::of_machine().map(Source::Machine))?;
        Ok(sources)
    }

    fn add_file(&mut self, source: Option<Source>) -> Result<(), Failure> {
        let Some(source) = source else { return Ok(()) };
        let Some(path) = source.file().filter(|path| path.exists()) else { return Ok(()) };
        // Whoever can change the JDK's file can change the JDK's code too.
        if !matches!(source, Source::Jdk(_)) {
            let objection = match part_that_others_can_change(path) {
                Some(part) => Some(message!("another user can change {}", part)),
                None => (!path.is_file()).then(|| message!("it is not a file")),
            };
            if let Some(objection) = objection {
                self.complaints.push(message!("Warning: {} is ignored: {}", path, objection));
                return Ok(());
            }
        }
        match File::open(path).and_then(|file| limits::CONFIGURATION.read(file)) {
            Ok(Some(text)) => self.files.push((source, text)),
            Ok(None) => return Err(limits::CONFIGURATION.exceeded_by(&paths::to_bytes(path))),
            Err(error) => self.complaints.push(message!(
                "Warning: cannot read {}: {}",
                path,
                os::describe(&error)
            )),
        }
        Ok(())
    }

    pub fn stated(&self, name: &str) -> Option<Stated> {
        if let Some((_, value)) = self.variables.iter().find(|(known, _)| *known == name) {
            return Some(Stated { value: value.clone(), source: Source::Variable });
        }
        self.files.iter().find_map(|(source, text)| {
            Some(Stated { value: value_in(text, name)?.into(), source: source.clone() })
        })
    }

    /// A bad value leaves the default, and not the value of a weaker source, which the user meant to overrule.
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        for name in NAMES {
            if let Some(stated) = self.stated(name) {
                let _ = settings.set(name, &stated.value);
            }
        }
        settings
    }

    /// One for each bad variable, and one for each bad file.
    pub fn warnings(&self) -> Vec<Bytes> {
        let mut warnings = self.complaints.clone();
        for (name, value) in &self.variables {
            if let Err(expected) = Settings::default().set(name, value) {
                warnings.push(message!(
                    "Warning: {}={} is ignored: expected {}",
                    name,
                    escaped(value),
                    expected
                ));
            }
        }
        for (source, text) in &self.files {
            let mut problems =
                assignments(text).filter_map(|line| Some((line.line, problem_of(&line)?)));
            if let (Some(file), Some((line, problem))) = (source.file(), problems.next()) {
                let more = match problems.count() {
                    0 => Bytes::new(),
                    count => message!(" (bad lines after it: {})", count),
                };
                warnings.push(message!(
                    "Warning: line {} of {} is ignored: {}{}",
                    line,
                    file,
                    problem,
                    more
                ));
            }
        }
        warnings
    }
}

fn problem_of(line: &Assignment) -> Option<Bytes> {
    let name = NAMES.into_iter().find(|name| name.as_bytes() == line.name);
    match (name, line.value) {
        (Some(name), Some(value)) => {
            let expected = Settings::default().set(name, value).err()?;
            Some(message!("{}={}: expected {}", name, escaped(value), expected))
        }
        _ if line.name.contains(&0) => {
            Some(message!("this is not plain text; save the file as UTF-8"))
        }
        _ => Some(message!("expected NAME=value with one of {}", NAMES.join(", "))),
    }
}

fn escaped(value: &[u8]) -> String {
    value.get(..MOST_BYTES_SHOWN).unwrap_or(value).escape_ascii().to_string()
}

/// The file itself, or a folder in which another user could replace it or a link that leads to it.
pub fn part_that_others_can_change(file: &Path) -> Option<PathBuf> {
    let real = paths::real(file).unwrap_or_else(|_| file.into());
    if !trust::is_owned_and_protected(&real) {
        return Some(real);
    }
    let mut folders = file.ancestors().skip(1).chain(real.ancestors().skip(1));
    folders.find(|folder| !trust::protects_its_entries(folder)).map(PathBuf::from)
}

/// A file beside `library` comes first. Otherwise it lies beside the target of a symbolic link, or,
/// for a library that was added to `bin`, beside the JDK's own.
pub fn file_of_jdk(library: &Path) -> PathBuf {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::installation::settings::Start;

    /// `variable` is that for `JLI_START`.
    fn sources(variable: &str, [user, jdk, machine]: [&str; 3]) -> Sources {
        Sources {
            variables: Vec::from_iter(
                (!variable.is_empty()).then(|| ("JLI_START", variable.into())),
            ),
            files: vec![
                (Source::User("/u".into()), user.into()),
                (Source::Jdk("/j".into()), jdk.into()),
                (Source::Machine("/m".into()), machine.into()),
            ],
            complaints: Vec::new(),
        }
    }

    fn warnings(sources: &Sources) -> Vec<String> {
        sources.warnings().into_iter().map(|line| String::from_utf8(line).unwrap()).collect()
    }

    #[test]
    fn a_file_as_people_save_it() {
        let text =
            "\u{feff}JLI_START=cached\r\n\r\n # note\r\n JLI_START = \"quick\" \r\nJLI_HINTS=off";
        let sources = sources("", ["", "", text]);
        assert_eq!(
            sources.settings(),
            Settings { start: Start::Quick, hints: false, ..Settings::default() }
        );
        assert_eq!(warnings(&sources), [""; 0]);
    }

    #[test]
    fn the_order_is_variable_user_jdk_machine() {
        let [user, jdk, machine] = ["JLI_START=cached", "JLI_START=quick", "JLI_START=auto"];
        for (variable, files, expected) in [
            ("stock", [user, jdk, machine], Start::Stock),
            ("", [user, jdk, machine], Start::Cached),
            ("", ["JLI_HINTS=off", jdk, machine], Start::Quick),
            ("", ["", "", machine], Start::Auto),
        ] {
            assert_eq!(sources(variable, files).settings().start, expected);
        }
    }

    #[test]
    fn a_bad_value_warns_once_and_leaves_the_default() {
        let sources = sources("fast\r", ["", "JLI_START=quick", ""]);
        assert_eq!(sources.settings(), Settings::default());
        assert_eq!(
            warnings(&sources),
            ["Warning: JLI_START=fast\\r is ignored: expected stock or cached or quick or auto"]
        );
    }

    #[test]
    fn a_bad_file_gives_one_warning_with_its_line() {
        let sources =
            sources("", ["\nJLI_HINTS=no\nJLI_STRAT=quick\nJLI_START=auto", "", "J\0L\0I\0"]);
        assert_eq!(sources.settings().start, Start::Auto);
        assert_eq!(
            warnings(&sources),
            [
                "Warning: line 2 of /u is ignored: JLI_HINTS=no: expected on or off (bad lines after it: 1)",
                "Warning: line 1 of /m is ignored: this is not plain text; save the file as UTF-8"
            ]
        );
    }
}
