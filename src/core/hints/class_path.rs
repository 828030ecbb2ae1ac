//! Looking into a class path, and finding the entries that cannot work.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};

use bstr::ByteSlice;

use super::wording::{self, quoted, shell_word};
use super::{AttemptedLaunch, jar_file};
use crate::command::wildcards;
use crate::formats::classfile::ClassHead;
use crate::formats::jar::{self, Zip64Oddity};
use crate::os::{self, ToPath, paths};
use crate::text::Bytes;
use crate::{cat, message};

/// Only a class's head is needed, and no real constant pool is larger.
const MOST_CLASS_BYTES: u64 = 16 << 20;
/// A hint must come quickly even when the class path is a home directory.
const MOST_FILES_SEARCHED: usize = 20_000;

/// The folders and jars that Java searches, in order.
pub struct SearchPath(Vec<Bytes>);

impl SearchPath {
    pub fn new(class_path: &[u8]) -> Self {
        let entries =
            paths::split_list(class_path).map(|entry| if entry.is_empty() { b"." } else { entry });
        Self(jar::reachable_from(entries.map(<[u8]>::to_vec)))
    }

    /// The entry that holds the class with this internal name, and the start of its file.
    pub fn find(&self, name: &[u8]) -> Option<(&[u8], Bytes)> {
        let file = cat!(name, ".class");
        self.0.iter().find_map(|entry| Some((entry.as_slice(), read_from(entry, &file)?)))
    }

    /// The files below the entries whose last name is `file` in any case, each with its entry.
    pub fn files_named(&self, file: &[u8]) -> Vec<(&[u8], ClassHead, Bytes)> {
        let is_wanted = |path: &[u8]| {
            path.rsplit_str("/").next().is_some_and(|last| last.eq_ignore_ascii_case(file))
        };
        let mut budget = MOST_FILES_SEARCHED;
        let mut found = Vec::new();
        for entry in &self.0 {
            let mut names = Vec::new();
            let mut consider = |path: &[u8]| names.extend(is_wanted(path).then(|| path.to_vec()));
            if entry.to_path().is_dir() {
                walk(entry, &mut budget, consider);
            } else if let Some(archive) = open_jar(entry) {
                // What was listed before a read error still counts.
                let _ = archive.for_each(|record| consider(record.name));
            }
            names.sort_unstable();
            let with_head = |path: Bytes| {
                Some((entry.as_slice(), ClassHead::parse(&read_from(entry, &path)?)?, path))
            };
            found.extend(names.into_iter().take(super::MOST_HINTS).filter_map(with_head));
        }
        found
    }
}

fn open_jar(path: &[u8]) -> Option<jar::Archive<File>> {
    if path.to_path().is_file() { jar::open(path).ok() } else { None }
}

pub fn read_class_file(path: &[u8]) -> Option<Bytes> {
    if !path.to_path().is_file() {
        return None;
    }
    let mut content = Bytes::new();
    File::open(path.to_path()).ok()?.take(MOST_CLASS_BYTES).read_to_end(&mut content).ok()?;
    Some(content)
}

fn read_from(entry: &[u8], file: &[u8]) -> Option<Bytes> {
    match open_jar(entry) {
        Some(archive) => archive.read_named(file, MOST_CLASS_BYTES),
        None => read_class_file(&cat!(entry, "/", file)),
    }
}

/// Visits the paths below `root`, relative to it, nearest first. Follows no links.
fn walk(root: &[u8], budget: &mut usize, mut visit: impl FnMut(&[u8])) {
    let mut folders = std::collections::VecDeque::from([Bytes::new()]);
    while let Some(folder) = folders.pop_front() {
        for entry in os::files::entries_in(&cat!(root, "/", folder).to_path()) {
            let Some(left) = budget.checked_sub(1) else { return };
            *budget = left;
            let path = cat!(folder, paths::to_bytes(entry.file_name()));
            match entry.file_type() {
                Ok(kind) if kind.is_dir() => folders.push_back(cat!(path, "/")),
                _ => visit(&path),
            }
        }
    }
}

/// One hint for each entry that contributes nothing.
pub fn broken_entries(class_path: &[u8], attempt: &AttemptedLaunch) -> Vec<Bytes> {
    paths::split_list(class_path)
        .filter(|entry| !entry.is_empty())
        .filter_map(|entry| broken_entry(entry, attempt))
        .take(super::MOST_HINTS)
        .collect()
}

fn broken_entry(entry: &[u8], attempt: &AttemptedLaunch) -> Option<Bytes> {
    let name = message!("class path entry {}", quoted(entry));
    // Java ignores a slash after a jar's name.
    let entry = entry.strip_suffix(b"/").filter(|jar| jar.to_path().is_file()).unwrap_or(entry);
    let path = entry.to_path();
    let opened = path.metadata().and_then(|file| {
        if file.is_dir() || file.is_file() {
            File::open(&path)?;
        }
        Ok(file)
    });
    match opened {
        Ok(file) if file.is_dir() => wording::locale_cannot_name(entry, attempt).or_else(|| {
            let wildcard = cat!(entry.strip_suffix(b"/").unwrap_or(entry), "/*");
            let has_jars = entry != b"." && wildcards::expand(&wildcard, false) != wildcard;
            has_jars.then(|| {
                message!(
                    "{} is a folder, whose jars are not searched; for those write {}",
                    name,
                    shell_word(&wildcard)
                )
            })
        }),
        Ok(file) if file.is_file() && entry.ends_with(b".class") => Some(message!(
            "{} is a class file; name the folder that holds its package instead",
            name
        )),
        Ok(file)
            if file.is_file()
                && jar::open(entry).is_ok_and(|jar| jar.oddity() != Some(Zip64Oddity::Shifted)) =>
        {
            wording::locale_cannot_name(entry, attempt)
        }
        Ok(_) => jar_file::explain(entry),
        Err(error) if error.kind() == ErrorKind::NotFound => Some(absent_entry(entry, &name)),
        Err(error) => Some(message!("{} cannot be read: {}", name, os::describe(&error))),
    }
}

fn absent_entry(entry: &[u8], name: &[u8]) -> Bytes {
    if entry.contains(&b';') {
        return message!(
            "{} has Windows' separator ';'; on Linux write {}",
            name,
            shell_word(&entry.replace(";", paths::LIST_SEPARATOR))
        );
    }
    if let Some(folder) = wildcards::wildcard_folder(entry) {
        let reason = match fs::read_dir(cat!(folder, ".").to_path()) {
            Ok(_) => message!("the folder has no .jar files"),
            Err(error) => message!("the folder cannot be read: {}", os::describe(&error)),
        };
        return wording::flaw_in_path(entry)
            .unwrap_or_else(|| message!("{} matches nothing: {}", name, reason));
    }
    if let Some((start, _)) = entry.split_once_str("*") {
        let folder = paths::folder_of(start);
        return message!(
            "{} is a pattern, but Java expands only a * that stands alone; write {}",
            name,
            shell_word(&cat!(folder, "*"))
        );
    }
    wording::flaw_in_path(entry).unwrap_or_else(|| message!("{} does not exist", name))
}
