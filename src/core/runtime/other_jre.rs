//! Selecting another JRE, which `-version:` and `JRE-Version` ask for on JDK 8.

use std::path::{Path, PathBuf};

use super::home::Origin;
use super::version_spec::{self, VersionSpec};
use crate::command::early::JreOption;
use crate::command::invocation::Invocation;
use crate::formats::jar::Manifest;
use crate::os::other_jres;
use crate::report::failure::{FATAL, Failure};
use crate::report::trace::Trace;
use crate::text::Bytes;
use crate::{message, trace};

/// Set once a JRE has been selected, so that it does not select again.
pub const SELECTED_VARIABLE: &str = "_JAVA_VERSION_SET";
const LONGEST_MAIN_CLASS: usize = 4096;

pub struct SelectedJre {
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
) -> Result<Option<SelectedJre>, Failure> {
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

    let found = other_jres::groups(restricted).into_iter().find_map(|group| best_in(group, &spec));
    let shown = found.as_deref().unwrap_or(Path::new("null"));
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
    let jre = other_jres::resolved(&found)
        .map_err(|_| Failure::new(message!("Error: Unable to resolve {}", found)))?;
    let running = origin
        .executable
        .as_ref()
        .ok_or_else(|| Failure::new("Error: Unable to resolve current executable"))?;
    let executable = other_jres::launcher_in(&jre, &invocation.program_name, running);
    Ok(Some(SelectedJre { main_class, executable }))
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

/// The highest acceptable release; of equals, the first.
fn best_in(mut group: Vec<(Bytes, PathBuf)>, spec: &VersionSpec) -> Option<PathBuf> {
    group.retain(|(release, _)| spec.accepts(release));
    let (_, best) = group.into_iter().min_by(|a, b| version_spec::compare(&b.0, &a.0))?;
    Some(best)
}
