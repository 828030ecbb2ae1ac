//! Why Java has not loaded a main class.

mod argument;
mod class_path;
mod missing;
mod sought;
mod unloadable;

use bstr::ByteSlice;

use super::search_path::SearchPath;
use super::wording::quoted;
use super::{AttemptedLaunch, flaws, jars};
use crate::command::Mode;
use crate::message;
use crate::os::{locale, paths};
use crate::text::Bytes;
use missing::is_in_place;
use sought::Sought;

/// `exception` is what Java has thrown, unless it has exited with a message of its own.
pub fn explain(attempt: &AttemptedLaunch, exception: Option<&[u8]>) -> Vec<Bytes> {
    let Some(target) = &attempt.plan.target else { return Vec::new() };
    let (name, class_path, jar) = match target.mode {
        Mode::Jar => match main_class_in(&target.name, &target.args, attempt) {
            Ok(class) => (class, target.name.as_slice(), Some(target.name.as_slice())),
            Err(hint) => return vec![hint],
        },
        Mode::Class if !attempt.is_tool => {
            (target.name.clone(), attempt.options.class_path().unwrap_or(b"."), None)
        }
        _ => return Vec::new(),
    };
    let search_path = &SearchPath::new(class_path);
    let sought = Sought { name: &name, args: &target.args, class_path, jar, search_path, attempt };
    if jar.is_none() && locale::to_utf8(&name) != name {
        // A jar spells this name in another way, so a search would prove nothing.
        return Vec::from_iter(argument::explain(&sought));
    }
    match search_path.find(&name) {
        Some(found) if found.head().is_some_and(|head| !is_in_place(&found, &head.name)) => {
            Vec::from_iter(sought.correction(&found))
        }
        Some(found) => unloadable::explain(sought, found, exception),
        None if jar.is_some() => sought.explain_in_jar(),
        None => sought.explain_on_class_path(),
    }
}

/// The error is a hint.
fn main_class_in(jar: &[u8], args: &[Bytes], attempt: &AttemptedLaunch) -> Result<Bytes, Bytes> {
    if let Some(hint) = jars::file::explain(jar)
        .or_else(|| flaws::java_cannot_name(jar, attempt))
        .or_else(|| jars::file::explain_strictness(jar, attempt))
    {
        return Err(hint);
    }
    if jar.contains_str(paths::LIST_SEPARATOR) {
        return Err(message!(
            "{} has a '{}', where Java splits a class path; rename or move the jar",
            quoted(jar),
            paths::LIST_SEPARATOR
        ));
    }
    jars::runnable::main_class_of(jar)
        .ok_or_else(|| jars::runnable::explain_lack_of_main_class(jar, args))
}
