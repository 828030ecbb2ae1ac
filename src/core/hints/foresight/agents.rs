//! Agents that the VM will not be able to load.

use bstr::ByteSlice;

use crate::formats::jar::{self, JarError};
use crate::hints::wording::quoted;
use crate::hints::{AttemptedLaunch, flaws, jars, options};
use crate::message;
use crate::os::{ToPath, jdk_files};
use crate::text::{Bytes, BytesExt};

const DEBUGGER: &[&str] = &["-agentlib:jdwp", "-Xrunjdwp"];

/// Agents whose library is a part of the JDK: how their options start, the library, and its module.
const OF_THE_JDK: [(&[&str], &str, &str); 3] = [
    (&["-javaagent:"], "instrument", "java.instrument"),
    (DEBUGGER, "jdwp", "jdk.jdwp.agent"),
    (&["-agentlib:hprof", "-Xrunhprof"], "hprof", ""),
];

pub fn unusable_agent(attempt: &AttemptedLaunch) -> Option<Bytes> {
    attempt.options.iter().find_map(|option| {
        let problem = missing_library(option.text, attempt).or_else(|| bad_file(option.text))?;
        Some(match option.variable() {
            Some(variable) => message!("in {}, {}", variable, problem),
            None => problem,
        })
    })
}

pub fn debugger_twice(attempt: &AttemptedLaunch) -> Option<Bytes> {
    let mut given = attempt.options.iter().filter(|option| asks_for(option.text, DEBUGGER));
    let first = given.next()?;
    let second = given.next()?;
    Some(message!(
        "the debugger can be loaded only once, but there are {} and {}; keep one",
        attempt.with_origin(first),
        attempt.with_origin(second)
    ))
}

fn asks_for(option: &[u8], agent: &[&str]) -> bool {
    agent.iter().any(|prefix| {
        option
            .after_prefix(prefix)
            .is_some_and(|rest| prefix.ends_with(':') || matches!(rest, [] | [b'=' | b':', ..]))
    })
}

fn missing_library(option: &[u8], attempt: &AttemptedLaunch) -> Option<Bytes> {
    let (_, library, module) =
        OF_THE_JDK.into_iter().find(|(agent, ..)| asks_for(option, agent))?;
    if attempt.version.feature == 8 || jdk_files::may_have_library(&attempt.home.root, library) {
        return None;
    }
    options::explain_removal(option, attempt).or_else(|| {
        Some(message!(
            "this runtime lacks the module {}, which {} needs; give it to jlink",
            module,
            quoted(option.before("="))
        ))
    })
}

fn bad_file(option: &[u8]) -> Option<Bytes> {
    let problem = match option.before("=").split_once_str(":")? {
        (b"-javaagent", jar) => bad_jar(jar)?,
        // The loader searches for a name without a folder.
        (b"-agentpath", path)
            if path.to_path().is_absolute()
                && jdk_files::is_taken_literally(path)
                && !flaws::exists(path) =>
        {
            jars::file::explain(path)?
        }
        _ => return None,
    };
    Some(message!("the agent cannot be loaded: {}", problem))
}

fn bad_jar(path: &[u8]) -> Option<Bytes> {
    if path.to_path().metadata().is_ok_and(|file| !file.is_file() && !file.is_dir()) {
        return None;
    }
    match jar::checked_manifest(path) {
        Ok(manifest) if manifest.get("Premain-Class").is_none() => {
            Some(message!("{} is no agent, since its manifest has no Premain-Class", quoted(path)))
        }
        Err(
            JarError::Open(_) | JarError::Read(_) | JarError::NoEndRecord | JarError::NoManifest,
        ) => jars::file::explain(path),
        _ => None,
    }
}
