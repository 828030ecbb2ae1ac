//! Why a main class did not load.

use bstr::ByteSlice;

use super::class_path::{self, SearchPath};
use super::wording::{self, quoted, shell_word};
use super::{AttemptedLaunch, jar_file, main_argument};
use crate::command::{Target, wildcards};
use crate::formats::classfile::ClassHead;
use crate::formats::jar;
use crate::os::{ToPath, paths};
use crate::release::Layout;
use crate::text::{Bytes, BytesExt};
use crate::{cat, message};

/// Ends the walk up a hierarchy that is circular, or absurd.
const MOST_SUPERTYPES: usize = 100;

pub fn explain_class(target: &Target, attempt: &AttemptedLaunch) -> Vec<Bytes> {
    let class_path = attempt.plan.class_path.as_deref().unwrap_or(b".");
    let search_path = SearchPath::new(class_path);
    let name = target.name.replace(".", "/");
    if let Some((entry, content)) = search_path.find(&name) {
        return match ClassHead::parse(&content) {
            Some(head) if head.name != name => {
                vec![misplaced(&head, &cat!(entry, "/", name, ".class"), target)]
            }
            head => unloadable(head, &name, entry, &search_path, attempt),
        };
    }
    if let Some(hint) = main_argument::explain(target, class_path, attempt) {
        return vec![hint];
    }
    if paths::has_separator(&target.name)
        && let Some(run) = main_argument::class_at(&cat!(target.name, ".class"), target)
    {
        return vec![message!("name the class, not its path; run: {}", run)];
    }
    let correction = |(entry, head, path): (&[u8], ClassHead, Bytes)| {
        if path != cat!(head.name, ".class") {
            return misplaced(&head, &cat!(entry, "/", path), target);
        }
        let full_name = head.name.replace("/", ".");
        let run = main_argument::command(class_path, &full_name, target);
        message!("the class's full name is {}; run: {}", full_name, run)
    };
    let similar = search_path.files_named(&cat!(short_name(&name), ".class"));
    let mut hints: Vec<_> = similar.into_iter().map(correction).collect();
    if hints.is_empty() {
        hints = class_path::broken_entries(class_path, attempt);
    }
    if hints.is_empty() && cat!(name, ".java").to_path().is_file() {
        hints.push(message!(
            "there is {}.java but no {}.class on the class path; compile it with javac",
            name,
            name
        ));
    }
    hints
}

pub fn explain_jar(path: &[u8], attempt: &AttemptedLaunch) -> Vec<Bytes> {
    if let Some(hint) =
        jar_file::explain(path).or_else(|| wording::locale_cannot_name(path, attempt))
    {
        return vec![hint];
    }
    if path.contains_str(paths::LIST_SEPARATOR) {
        return vec![message!(
            "{} has a ':', where Java splits a class path; rename or move the jar",
            quoted(path)
        )];
    }
    let Some(class) =
        jar::checked_manifest(path).ok().and_then(|manifest| manifest.get("Main-Class"))
    else {
        return vec![message!(
            "the manifest names no Main-Class; name one yourself: java -cp {} CLASS",
            shell_word(path)
        )];
    };
    let (search_path, name) = (SearchPath::new(path), class.trim_ascii().replace(".", "/"));
    if let Some((entry, content)) = search_path.find(&name) {
        return unloadable(ClassHead::parse(&content), &name, entry, &search_path, attempt);
    }
    let stem = name.strip_suffix(b"/class").unwrap_or(&name);
    let similar = search_path.files_named(&cat!(short_name(stem), ".class")).into_iter().next();
    let instead =
        similar.map(|(_, _, file)| message!("; it has {}", quoted(&file))).unwrap_or_default();
    vec![message!(
        "the manifest's Main-Class is {}, but the jar has no {}{}",
        quoted(&class),
        quoted(&cat!(name, ".class")),
        instead
    )]
}

fn short_name(name: &[u8]) -> &[u8] {
    name.rsplit_once_str("/").map_or(name, |(_, short)| short)
}

/// For a class whose file is not where its full name says.
fn misplaced(head: &ClassHead, path: &[u8], target: &Target) -> Bytes {
    let cure = match main_argument::class_at(path, target) {
        Some(run) => message!("run: {}", run),
        None => message!("it must lie at {}.class below a class path entry", head.name),
    };
    message!("{} holds the class {}; {}", quoted(path), head.name.replace("/", "."), cure)
}

/// For a class that is where it should be.
fn unloadable(
    head: Option<ClassHead>,
    name: &[u8],
    entry: &[u8],
    search_path: &SearchPath,
    attempt: &AttemptedLaunch,
) -> Vec<Bytes> {
    if let Some(hint) = wording::locale_cannot_name(&cat!(entry, "/", name), attempt)
        .or_else(|| wording::locale_cannot_name(entry, attempt))
    {
        return vec![hint];
    }
    let main = name.replace("/", ".");
    let Some(head) = head else {
        return vec![message!(
            "the file of {} in {} is not a whole class file; compile it again",
            main,
            quoted(entry)
        )];
    };
    let mut pending = vec![head];
    for _ in 0..MOST_SUPERTYPES {
        let Some(head) = pending.pop() else { break };
        if let Some(hint) = wrong_version(&head, attempt) {
            return vec![hint];
        }
        for supertype in head.supertypes().filter(|name| !name.starts_with(b"java/")) {
            if let Some((_, content)) = search_path.find(supertype) {
                pending.extend(ClassHead::parse(&content));
            } else if !attempt.release.names_missing_superclass && !runtime_has(supertype, attempt)
            {
                return lacking_supertype(&main, entry, supertype, attempt);
            }
        }
    }
    Vec::new()
}

fn lacking_supertype(
    main: &[u8],
    entry: &[u8],
    supertype: &[u8],
    attempt: &AttemptedLaunch,
) -> Vec<Bytes> {
    let mut hints = vec![message!(
        "{} was found in {}, but it needs {}, which is not on the class path",
        main,
        quoted(entry),
        supertype.replace("/", ".")
    )];
    hints.extend(class_path::broken_entries(
        attempt.plan.class_path.as_deref().unwrap_or_default(),
        attempt,
    ));
    hints
}

fn wrong_version(head: &ClassHead, attempt: &AttemptedLaunch) -> Option<Bytes> {
    let (class, needed, this) = (head.name.replace("/", "."), head.needs_java(), attempt.feature);
    if needed > this {
        return Some(message!(
            "{} needs Java {}, this is Java {}; use a newer JDK, or compile with --release {}",
            class,
            needed,
            this,
            this
        ));
    }
    if head.uses_preview && needed < this {
        return Some(message!(
            "{} uses preview features of Java {}, this is Java {}; compile it again",
            class,
            needed,
            this
        ));
    }
    let enabled = attempt.plan.vm_options.iter().any(|option| option == b"--enable-preview");
    (head.uses_preview && !enabled)
        .then(|| message!("{} uses preview features; add --enable-preview", class))
}

/// Whether the runtime's own jars have the class. True also where that cannot be ruled out.
fn runtime_has(name: &[u8], attempt: &AttemptedLaunch) -> bool {
    let extended = |option: &Bytes| {
        option.starts_with_any(&[
            "-Xbootclasspath",
            "-Djava.ext.dirs",
            "-Djava.endorsed.dirs",
            "-javaagent",
        ])
    };
    if attempt.release.layout == Layout::Modular || attempt.plan.vm_options.iter().any(extended) {
        return true;
    }
    let root = &attempt.home.root;
    let jars = paths::join_list(&[cat!(root, "/lib/*"), cat!(root, "/lib/ext/*")]);
    SearchPath::new(&wildcards::expand(&jars, false)).find(name).is_some()
}
