//! The entries of a class path that could explain a missing class.

use std::fs::{self, File};
use std::path::Component;

use bstr::ByteSlice;

use crate::command::wildcards;
use crate::formats::class_path;
use crate::formats::jar::{self, Zip64Oddity};
use crate::hints::flaws::{self, Flaw};
use crate::hints::output::MOST_HINTS;
use crate::hints::search_path::SearchPath;
use crate::hints::wording::quoted;
use crate::hints::{AttemptedLaunch, jars};
use crate::os::{self, ToPath, files, paths, shell};
use crate::text::Bytes;
use crate::{cat, message};

/// Each means a search of its own, perhaps through a folder of many jars.
const MOST_CORRECTIONS_TRIED: usize = 8;

/// The entry whose correction yields the class, or else those that contribute nothing.
pub fn explain_lack_of(class: &[u8], class_path: &[u8], attempt: &AttemptedLaunch) -> Vec<Bytes> {
    let mut hints = Vec::new();
    let mut corrections_tried = 0;
    for entry in paths::split_list(class_path).filter(|entry| !entry.is_empty()) {
        let broken = broken_entry(entry, attempt);
        let is_broken = broken.is_some();
        let Some(flaw) = broken.or_else(|| folder_of_jars(entry)) else { continue };
        if let Some(meant) = &flaw.meant
            && corrections_tried < MOST_CORRECTIONS_TRIED
        {
            corrections_tried += 1;
            if SearchPath::new(meant).has(class) {
                return vec![flaw.hint()];
            }
        }
        if is_broken && hints.len() < MOST_HINTS {
            hints.push(flaw.problem);
        }
    }
    hints
}

/// The same for the `Class-Path` of a jar.
pub fn broken_references(jar: &[u8]) -> Vec<Bytes> {
    if !jar.to_path().is_file() {
        return Vec::new();
    }
    let Ok(manifest) = jar::checked_manifest(jar) else { return Vec::new() };
    let subject = message!("the Class-Path of {}", quoted(jar));
    if manifest.is_unterminated("Class-Path") {
        return vec![message!("{} {}", subject, jars::file::UNTERMINATED)];
    }
    let mut hints = Vec::new();
    let real = paths::real(&jar.to_path()).unwrap_or_else(|_| jar.to_path());
    for url in class_path::urls_in(&manifest.class_path()) {
        let Some(path) = class_path::referenced_path(url, &real).map(paths::to_bytes) else {
            continue;
        };
        let reason = match path.as_slice() {
            _ if path.to_path().is_dir() && !url.ends_with(b"/") => {
                "is a folder, and needs a final slash"
            }
            _ if flaws::exists(&path) => continue,
            _ if path.contains(&b'*') => "is not expanded there; name each jar",
            _ if has_punctuation(&path) => "does not exist; only blanks separate its entries",
            _ => "does not exist",
        };
        hints.push(message!("{} names {}, which {}", subject, quoted(&path), reason));
    }
    hints
}

/// A drive's colon is none.
fn has_punctuation(path: &[u8]) -> bool {
    path.to_path().components().any(|part| {
        matches!(part, Component::Normal(name) if paths::to_bytes(name).find_byteset(",;:").is_some())
    })
}

fn named(entry: &[u8]) -> Bytes {
    message!("class path entry {}", quoted(entry))
}

fn folder_of_jars(entry: &[u8]) -> Option<Flaw> {
    let wildcard = cat!(paths::without_final_separator(entry), paths::SEPARATOR, "*");
    let problem = message!("{} is a folder, whose jars are not searched", named(entry));
    (entry != b"." && entry.to_path().is_dir()).then(|| Flaw::new(problem, wildcard))
}

fn broken_entry(spelled: &[u8], attempt: &AttemptedLaunch) -> Option<Flaw> {
    // Java ignores a slash after a jar's name.
    let entry = spelled.strip_suffix(b"/").filter(|jar| jar.to_path().is_file()).unwrap_or(spelled);
    let path = entry.to_path();
    let opened = path.metadata().and_then(|file| {
        if file.is_dir() {
            fs::read_dir(&path)?;
        } else if file.is_file() {
            File::open(&path)?;
        }
        Ok(file)
    });
    let is_usable_jar =
        || jar::open(entry).is_ok_and(|jar| jar.oddity() != Some(Zip64Oddity::Shifted));
    let problem = match opened {
        Ok(file) if file.is_file() && entry.ends_with(b".class") => {
            message!(
                "{} is a class file; name the folder that holds its package instead",
                named(spelled)
            )
        }
        Ok(file) if file.is_dir() || file.is_file() && is_usable_jar() => {
            flaws::java_cannot_name(entry, attempt)?
        }
        Ok(_) => jars::file::explain(entry)?,
        Err(error) if files::is_absent(&error) => return Some(absent_entry(entry)),
        Err(error) => message!("{} cannot be read: {}", named(spelled), os::describe(&error)),
    };
    Some(Flaw::stated(problem))
}

fn absent_entry(entry: &[u8]) -> Flaw {
    let name = named(entry);
    if let Some(meant) = shell::with_own_separators(entry) {
        return Flaw::new(message!("{} has {}", name, shell::FOREIGN_SEPARATOR), meant);
    }
    if let Some(flaw) = flaws::in_path(entry) {
        return flaw;
    }
    if let Some(folder) = wildcards::wildcard_folder(entry) {
        let reason = match fs::read_dir(cat!(folder, ".").to_path()) {
            Ok(_) => message!("the folder has no .jar files"),
            Err(error) => message!("the folder cannot be read: {}", os::describe(&error)),
        };
        return Flaw::stated(message!("{} matches nothing: {}", name, reason));
    }
    if let Some((start, _)) = entry.split_once_str("*") {
        let problem =
            message!("{} is a pattern, but Java expands only a * that stands alone", name);
        return Flaw::new(problem, cat!(paths::folder_of(start), "*"));
    }
    Flaw::stated(message!("{} does not exist", name))
}
