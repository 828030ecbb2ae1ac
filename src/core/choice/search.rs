//! Finding the variables and files that name a Java, the strongest first.

use std::path::{Path, PathBuf};

use super::mise;
use super::pin::{Pin, Source};
use super::pin_formats::{self, PinFormat, Value};
use crate::jdks::places::Manager;
use crate::message;
use crate::os::{self, trust};
use crate::text::Bytes;

const VARIABLES: [(&str, Manager); 3] = [
    ("MISE_JAVA_VERSION", Manager::Mise),
    ("ASDF_JAVA_VERSION", Manager::Asdf),
    ("JENV_VERSION", Manager::Jenv),
];
/// Within one folder these follow mise's files, in this order.
const FILES: [(&str, PinFormat); 3] = [
    (".tool-versions", PinFormat::ToolVersions),
    (".java-version", PinFormat::JavaVersion),
    (".sdkmanrc", PinFormat::Sdkmanrc),
];

/// A variable or a file that has something to say about Java.
pub struct Finding {
    pub source: Source,
    content: Result<Vec<Value>, Bytes>,
}

/// What a [`Finding`] comes to.
pub enum Verdict {
    Pin(Pin),
    /// It is a manager's weakest default, and no project's pin.
    Global,
    /// It is not obeyed, for this reason, and the search goes on.
    Untrusted(Bytes),
    /// Only its manager can tell which Java it means, for this reason.
    Inexact(Bytes),
    Broken(Bytes),
}

/// What a search comes to.
pub enum Answer {
    Pin(Pin),
    /// Nothing names a Java.
    Nothing,
    /// The running JDK goes on. The text completes "because".
    Stay(Bytes),
    Error(Bytes),
}

pub fn has_variable() -> bool {
    in_variables().next().is_some()
}

pub fn in_variables() -> impl Iterator<Item = Finding> {
    VARIABLES.into_iter().filter_map(|(name, manager)| {
        let values = pin_formats::values_in_variable(&os::env::get(name)?);
        let source = Source::Variable(name, manager);
        (!values.is_empty()).then_some(Finding { source, content: Ok(values) })
    })
}

/// From the working directory upwards. A file is read only when its turn has come.
pub fn in_files() -> impl Iterator<Item = Finding> {
    let folders = mise::project_folders();
    let has_environments = mise::has_environments(&folders);
    folders.into_iter().flat_map(move |project| {
        let of_mise = mise::files_in(&project, has_environments).into_iter();
        let others = FILES.map(|(name, format)| (project.join(name), format));
        let others = others.into_iter().filter(|(path, _)| path.is_file());
        let files = of_mise.map(|path| (path, PinFormat::Mise)).chain(others);
        files.filter_map(move |(path, format)| Finding::in_file(path, &project, format))
    })
}

pub fn first_of(findings: impl Iterator<Item = Finding>, warnings: &mut Vec<Bytes>) -> Answer {
    for finding in findings {
        let source = finding.source.clone();
        match finding.judge() {
            Verdict::Pin(pin) => return Answer::Pin(pin),
            Verdict::Broken(problem) => return Answer::Error(problem),
            Verdict::Global => {}
            Verdict::Untrusted(reason) => {
                warnings.push(message!("Warning: {} is ignored: {}", source.name(), reason));
            }
            Verdict::Inexact(reason) => {
                let manager = match source.likeliest_manager() {
                    Some(manager) if manager.is_in_use() || source.file().is_none() => manager,
                    _ => Manager::Mise,
                };
                let separator = if manager == Manager::Mise { " --" } else { "" };
                warnings.push(message!(
                    "Warning: {} is not followed, since {}. The default Java runs; for the project's, run: {} exec{} COMMAND",
                    source.name(),
                    reason,
                    manager.name(),
                    separator
                ));
                return Answer::Stay(message!(
                    "only {} can evaluate {}",
                    manager.name(),
                    source.name()
                ));
            }
        }
    }
    Answer::Nothing
}

impl Finding {
    /// `None` if the file names no Java.
    fn in_file(path: PathBuf, project: &Path, format: PinFormat) -> Option<Self> {
        let parse = |text: Bytes| {
            format
                .parse(&text)
                .map_err(|(line, problem)| message!("line {} of {}: {}", line, path, problem))
        };
        let content = pin_formats::read(&path).and_then(parse);
        let names_java = !content.as_ref().is_ok_and(Vec::is_empty);
        names_java.then(|| Self {
            source: Source::File { path, project: project.into(), format },
            content,
        })
    }

    pub fn judge(self) -> Verdict {
        let Self { source, content } = self;
        if let Some(file) = source.file() {
            if mise::is_global(file) {
                return Verdict::Global;
            }
            if let Some(reason) = trust::objection_to_pin(file) {
                return Verdict::Untrusted(reason);
            }
        }
        // These tools accept much that we do not, so what we cannot read need not be wrong.
        let is_lenient =
            source.managers().iter().any(|one| matches!(one, Manager::Mise | Manager::Asdf));
        let values = match content.and_then(|values| check_first(values, &source, is_lenient)) {
            Ok(values) => values,
            Err(problem) if is_lenient => return Verdict::Inexact(problem),
            Err(problem) => return Verdict::Broken(problem),
        };
        let pin = Pin { source, values };
        match mise::doubt_about(&pin) {
            Some(reason) => Verdict::Inexact(reason),
            None => Verdict::Pin(pin),
        }
    }
}

/// A later value that cannot be read only ends the fallbacks.
fn check_first(values: Vec<Value>, source: &Source, is_lenient: bool) -> Result<Vec<Value>, Bytes> {
    let Some(Value::Unreadable { line, text }) = values.first() else { return Ok(values) };
    let text = text.get(..80).unwrap_or(text).escape_ascii().to_string();
    let place = match source.file() {
        Some(_) if is_lenient => {
            return Err(message!("line {} has more than a plain version: {}", *line, text));
        }
        None if is_lenient => return Err(message!("it has more than a plain version: {}", text)),
        Some(file) => message!("line {} of {}", *line, file),
        None => source.name(),
    };
    Err(message!(
        "{}: '{}' names no Java version; write one such as 21, 17+ or temurin-21",
        place,
        text
    ))
}
