//! Modules that the launch asks for, and that are neither in the runtime nor on the module path.

use bstr::ByteSlice;

use crate::command::wildcards;
use crate::formats::classfile;
use crate::formats::jar;
use crate::formats::jimage::Image;
use crate::hints::AttemptedLaunch;
use crate::hints::flaws::{self, Flaw};
use crate::hints::search_path::names_in;
use crate::hints::wording::quoted;
use crate::os::{self, ToPath, paths};
use crate::text::{Bytes, BytesExt};
use crate::{cat, message};

const DESCRIPTOR: &str = "module-info.class";

/// How the names of modules begin that JDKs once had, and the release that removed them.
const REMOVED: [(&[&str], u32); 2] = [
    (
        &[
            "java.xml.bind",
            "java.xml.ws",
            "java.activation",
            "java.corba",
            "java.transaction",
            "java.se.ee",
        ],
        11,
    ),
    (&["jdk.scripting.nashorn"], 15),
];

pub fn missing_module(attempt: &AttemptedLaunch) -> Option<Bytes> {
    let mut roots = Vec::new();
    for option in attempt.options.iter() {
        if let Some(names) = option.text.after_prefix("--add-modules=") {
            roots.extend(
                names.split_str(",").filter(|name| !name.is_empty() && !name.starts_with(b"ALL-")),
            );
        }
    }
    roots.extend(attempt.options.last_value(&["-Djdk.module.main="]));
    if roots.is_empty() || attempt.options.has(&["--upgrade-module-path"]) {
        return None;
    }
    let image = Image::of_runtime(&attempt.home.root).ok()?;
    roots.retain(|name| image.has_module(name).is_ok_and(|has_it| !has_it));
    roots.first()?;
    let module_path = attempt.options.last_value(&["--module-path="]);
    let mut candidates = Vec::new();
    let mut barren_entry = None;
    for entry in module_path.into_iter().flat_map(paths::split_list) {
        let found = candidates_in(entry);
        if found.is_empty() {
            barren_entry.get_or_insert(entry);
        }
        candidates.extend(found);
    }
    // Only a launch that already looks wrong is worth opening each module for.
    let is_suspect = |name: &[u8]| {
        candidates.is_empty() || barren_entry.is_some() || removal_of(name, attempt).is_some()
    };
    let name =
        roots.into_iter().find(|name| is_suspect(name) && !may_include(&candidates, name))?;
    Some(explain(name, barren_entry, attempt))
}

fn explain(name: &[u8], barren_entry: Option<&[u8]>, attempt: &AttemptedLaunch) -> Bytes {
    if let Some(release) = removal_of(name, attempt) {
        return message!(
            "the module {} was removed in Java {}; drop it from --add-modules, and make its library a dependency",
            quoted(name),
            release
        );
    }
    if let Some(flaw) = flaws::in_name(name) {
        return flaw.problem;
    }
    match barren_entry {
        Some(entry) => {
            flaw_in_entry(entry).hint_if(|meant| may_include(&candidates_in(meant), name))
        }
        None => message!(
            "this runtime has no module {}, and there is no --module-path to find it on",
            quoted(name)
        ),
    }
}

fn removal_of(name: &[u8], attempt: &AttemptedLaunch) -> Option<u32> {
    let (_, release) = REMOVED.into_iter().find(|(names, _)| name.starts_with_any(names))?;
    (attempt.version.feature >= release && name != b"java.transaction.xa").then_some(release)
}

fn flaw_in_entry(entry: &[u8]) -> Flaw {
    let name = message!("module path entry {}", quoted(entry));
    if let Some(folder) = wildcards::wildcard_folder(entry.strip_suffix(b".jar").unwrap_or(entry)) {
        let problem = message!("{} is a pattern, but a module path takes the folder itself", name);
        return Flaw::new(
            problem,
            if folder.is_empty() { b"." } else { paths::without_final_separator(folder) },
        );
    }
    if flaws::exists(entry) {
        return Flaw::stated(message!(
            "{} holds no module: no jar, and no {} in it or one folder below",
            name,
            DESCRIPTOR
        ));
    }
    flaws::in_path(entry).unwrap_or_else(|| Flaw::stated(message!("{} does not exist", name)))
}

/// The jars and descriptors that Java would look at.
fn candidates_in(entry: &[u8]) -> Vec<Bytes> {
    let entry = if entry.is_empty() { b"." } else { entry };
    let descriptor_in =
        |folder: &[u8]| Some(cat!(folder, "/", DESCRIPTOR)).filter(|path| flaws::exists(path));
    if entry.to_path().is_file() {
        return vec![entry.into()];
    }
    if let Some(descriptor) = descriptor_in(entry) {
        return vec![descriptor];
    }
    let files = os::files::entries_in(&entry.to_path()).map(|file| paths::to_bytes(file.path()));
    files
        .filter_map(|path| if path.ends_with(b".jar") { Some(path) } else { descriptor_in(&path) })
        .collect()
}

fn may_include(candidates: &[Bytes], name: &[u8]) -> bool {
    candidates.iter().any(|path| has_name_of(path, name))
        || candidates.iter().any(|path| may_declare(path, name))
}

/// A jar that declares no name gets one from its file's.
fn has_name_of(path: &[u8], name: &[u8]) -> bool {
    let letters =
        |text: &[u8]| Bytes::from_iter(text.iter().copied().filter(u8::is_ascii_alphanumeric));
    let file = path.get(paths::folder_of(path).len()..).unwrap_or_default();
    path.ends_with(b".jar") && letters(file).starts_with(&letters(name))
}

/// True also for a module that only requires the other, and for a file that cannot be read.
fn may_declare(path: &[u8], name: &[u8]) -> bool {
    let has_name =
        |descriptor: Option<Bytes>| descriptor.is_none_or(|content| content.contains_str(name));
    if path.ends_with(DESCRIPTOR.as_bytes()) {
        return has_name(classfile::read(path));
    }
    if !path.to_path().is_file() {
        return false;
    }
    let Ok(archive) = jar::open(path) else { return true };
    let stated = archive.manifest().ok().and_then(|manifest| manifest.get("Automatic-Module-Name"));
    let descriptors = names_in(path, |file| file.ends_with(DESCRIPTOR.as_bytes()));
    stated.is_some_and(|stated| stated.contains_str(name))
        || descriptors.iter().any(|file| has_name(archive.read_named(file, classfile::MOST_BYTES)))
}
