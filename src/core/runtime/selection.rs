//! Selecting another JRE, which `-version:` and `JRE-Version` ask for on JDK 8.

use std::path::PathBuf;

use super::home::Origin;
use super::version_spec::{self, VersionSpec};
use crate::command::early::JreOption;
use crate::command::invocation::Invocation;
use crate::formats::jar::Manifest;
use crate::report::failure::{FATAL, Failure};
use crate::report::trace::Trace;
use crate::text::{self, Bytes, BytesExt};
use crate::{cat, message, os, trace};

/// Set once a JRE has been selected, so that it does not select again.
pub const SELECTED_VARIABLE: &str = "_JAVA_VERSION_SET";
const SYSTEM_FOLDER: &[u8] = b"/usr/java";
const LONGEST_MAIN_CLASS: usize = 4096;

pub struct Selection {
    /// The value for [`SELECTED_VARIABLE`].
    pub main_class: Bytes,
    /// The launcher to hand over to, unless this process already belongs to that JRE.
    pub executable: Option<PathBuf>,
}

pub fn select(
    options: &[(usize, JreOption)],
    manifest: &Manifest,
    invocation: &Invocation,
    origin: &Origin,
    trace: Trace,
) -> Result<Option<Selection>, Failure> {
    let mut text = manifest.get("JRE-Version");
    let mut restricted =
        manifest.values("JRE-Restrict-Search").any(|value| value.eq_ignore_ascii_case(b"true"));
    for (_, option) in options {
        match option {
            JreOption::Version(spec) => text = Some(spec.to_vec()),
            JreOption::Restrict => restricted = true,
            JreOption::NoRestrict => restricted = false,
            JreOption::MisspeltNoRestrict => {}
        }
    }
    let Some(text) = text else { return Ok(None) };
    let spec = VersionSpec::parse(&text).ok_or_else(|| {
        Failure::new(message!("Error: Syntax error in version specification \"{}\"", text))
    })?;

    let found = search_path(restricted).split_on(b':').find_map(|folder| best_in(folder, &spec));
    let shown = found.as_deref().map_or(&b"null"[..], text::of_path);
    trace!(
        trace,
        "JRE-Version = {}, JRE-Restrict-Search = {} Selected = {}", text, restricted, shown
    );
    let Some(found) = found else {
        if spec.accepts(&invocation.full_version) {
            return Ok(None);
        }
        return Err(Failure::new(message!(
            "Error: Unable to locate JRE meeting specification \"{}\"",
            text
        )));
    };

    let main_class = manifest.get("Main-Class").unwrap_or_default();
    if main_class.len() > LONGEST_MAIN_CLASS {
        return Err(Failure::new(message!(
            "Error: main-class: attribute exceeds system limits of {} bytes\n{}",
            LONGEST_MAIN_CLASS,
            FATAL
        )));
    }
    let jre = found
        .canonicalize()
        .map_err(|_| Failure::new(message!("Error: Unable to resolve {}", found)))?;
    let running = origin
        .executable
        .as_ref()
        .ok_or_else(|| Failure::new("Error: Unable to resolve current executable"))?;
    // By bytes, not by components: scripts may rely on jdk1.7.0_80 passing for jdk1.7.
    let is_running = text::of_path(running).starts_with(text::of_path(&jre));
    let executable = (!is_running)
        .then(|| text::path_from(&[text::of_path(&jre), b"bin", &invocation.program_name]));
    Ok(Some(Selection { main_class, executable }))
}

/// What JDK 11 to 21 say to an option that asked for another JRE.
pub fn refusal(option: JreOption) -> Option<&'static str> {
    match option {
        JreOption::Version(_) => Some(
            "Error: Specifying an alternate JDK/JRE version is no longer supported.\n  \
             The use of the flag '-version:' is no longer valid.\n  \
             Please download and execute the appropriate version.",
        ),
        JreOption::Restrict | JreOption::MisspeltNoRestrict => Some(
            "Error: Specifying an alternate JDK/JRE is no longer supported.\n  \
             The related flags -jre-restrict-search | -jre-no-restrict-search \
             are also no longer valid.",
        ),
        JreOption::NoRestrict => None,
    }
}

fn search_path(restricted: bool) -> Bytes {
    let beside_home = || Some(cat!(os::env::get("HOME")?, "/java:", SYSTEM_FOLDER));
    let chosen =
        if restricted { None } else { os::env::get("JAVA_VERSION_PATH").or_else(beside_home) };
    chosen.unwrap_or_else(|| SYSTEM_FOLDER.to_vec())
}

/// The highest acceptable release in `folder`; of equals, the first that is read.
fn best_in(folder: &[u8], spec: &VersionSpec) -> Option<PathBuf> {
    let candidates = os::files::names_in(folder.as_path()).filter_map(|name| {
        let release =
            ["jre", "jdk", "j2re", "j2sdk"].iter().find_map(|prefix| name.after_prefix(prefix))?;
        let path = text::path_from(&[folder, &name]);
        (spec.accepts(release) && os::files::may_execute(&path.join("bin/java")))
            .then(|| (release.to_vec(), path))
    });
    candidates.min_by(|a, b| version_spec::compare(&b.0, &a.0)).map(|(_, path)| path)
}
