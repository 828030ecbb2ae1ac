//! Why `-jar` does not run a file, and which one it would run.

use bstr::ByteSlice;

use crate::formats::classfile::{self, ClassBody};
use crate::formats::jar::{self, JarError};
use crate::hints::output::MOST_HINTS;
use crate::hints::search_path::{SearchPath, names_in};
use crate::hints::wording::{dotted, quoted};
use crate::hints::{commands, flaws, jars};
use crate::os::{self, ToPath, paths};
use crate::text::{Bytes, BytesExt};
use crate::{cat, message};

/// A jar with more is not searched for a main method.
const MOST_CLASSES_READ: usize = 5000;
/// No more neighbours or arguments are opened to see whether they can be run.
const MOST_JARS_TRIED: usize = 200;

/// What build tools add to the name of a jar that they leave beside the runnable one.
const OTHER_CLASSIFIERS: [&str; 5] = ["-plain", "-sources", "-javadoc", "-tests", "original-"];

/// The class that `-jar` would start.
pub fn main_class_of(path: &[u8]) -> Option<Bytes> {
    if !path.to_path().is_file() {
        return None;
    }
    let manifest = jar::checked_manifest(path).ok()?;
    let class = manifest.get("Main-Class")?;
    (!manifest.is_unterminated("Main-Class")).then(|| class.trim_ascii().to_vec())
}

pub fn is_runnable(path: &[u8]) -> bool {
    main_class_of(path).is_some_and(|class| SearchPath::new(path).has(&class))
}

/// For a file that the launcher has refused. `args` are all of the launcher's.
pub fn explain_refusal(path: &[u8], args: &[Bytes]) -> Option<Bytes> {
    let position = args.iter().position(|arg| arg == path);
    let following = position.and_then(|index| args.get(index + 1..)).unwrap_or_default();
    if flaws::exists(path) {
        let is_bare_zip = path.to_path().is_file()
            && matches!(jar::checked_manifest(path), Err(JarError::NoManifest));
        let problem = jars::file::explain(path)?;
        return Some(if is_bare_zip { with_cure(problem, path, following) } else { problem });
    }
    flaws::split_at_blank(path, following, &|whole| whole.to_path().is_file())
        .map(flaws::Flaw::hint)
        .or_else(|| pattern(path, following))
        .or_else(|| jar_among_arguments(path, following))
        .or_else(|| jars::file::explain(path))
}

/// For a jar whose manifest gives Java no main class.
pub fn explain_lack_of_main_class(path: &[u8], args: &[Bytes]) -> Bytes {
    if jar::checked_manifest(path).is_ok_and(|manifest| manifest.is_unterminated("Main-Class")) {
        return message!("the Main-Class of {} {}", quoted(path), jars::file::UNTERMINATED);
    }
    with_cure(message!("the manifest of {} names no Main-Class", quoted(path)), path, args)
}

fn with_cure(problem: Bytes, path: &[u8], args: &[Bytes]) -> Bytes {
    let rules = [runnable_neighbour, web_application, class_with_main];
    match rules.iter().find_map(|rule| rule(path, args)) {
        Some(cure) => message!("{}; {}", problem, cure),
        None => problem,
    }
}

/// The runnable ones, such as `app.jar` beside `app-plain.jar`, or `app-all.jar` beside `app.jar`.
pub fn variants_of(path: &[u8]) -> Vec<Bytes> {
    let folder = paths::folder_of(path);
    let name = path.get(folder.len()..).unwrap_or_default();
    let Some((mut stem, _)) = name.rsplit_once_str(".") else { return Vec::new() };
    for classifier in OTHER_CLASSIFIERS {
        stem = stem
            .strip_suffix(classifier.as_bytes())
            .or(stem.after_prefix(classifier))
            .unwrap_or(stem);
    }
    let is_variant = |name: &[u8]| {
        // A digit would begin another version.
        matches!(name.strip_prefix(stem), Some([b'.' | b'-', next, ..]) if next.is_ascii_alphabetic())
    };
    let mut variants = runnable_jars_in(folder, &is_variant);
    variants.retain(|other| other != path);
    variants
}

fn runnable_neighbour(path: &[u8], args: &[Bytes]) -> Option<Bytes> {
    let neighbour = variants_of(path).into_iter().next()?;
    Some(message!(
        "its neighbour {} is runnable, so {}",
        quoted(&neighbour),
        commands::for_jar(&neighbour, args)
    ))
}

fn web_application(path: &[u8], _: &[Bytes]) -> Option<Bytes> {
    names_in(path, |name| name.starts_with(b"WEB-INF/")).first()?;
    Some(message!(
        "it is a web application, which needs a servlet container such as Tomcat or Jetty"
    ))
}

fn class_with_main(path: &[u8], args: &[Bytes]) -> Option<Bytes> {
    let archive = jar::open(path).ok()?;
    let mut entries = Vec::new();
    let listed = archive.for_each(|record| {
        // A folder such as BOOT-INF is no package.
        if let Some(class) =
            record.name.strip_suffix(b".class").filter(|class| !class.contains(&b'-'))
        {
            entries.push((dotted(class), record.entry()));
        }
    });
    if listed.is_err() || entries.len() > MOST_CLASSES_READ {
        return None;
    }
    let mut classes = Vec::new();
    for (class, entry) in entries {
        let content = archive.read(entry, classfile::MOST_BYTES).ok()?;
        if classes.len() < MOST_HINTS
            && ClassBody::parse(&content).is_some_and(|body| body.has_classic_main)
        {
            classes.push(class);
        }
    }
    match classes.as_slice() {
        [] => None,
        [class] => Some(commands::for_class(path, class, args)),
        _ => Some(message!(
            "put it on the class path, and name a class with a main method, such as {}",
            classes.join(&b", "[..])
        )),
    }
}

fn pattern(path: &[u8], args: &[Bytes]) -> Option<Bytes> {
    let folder = paths::folder_of(path);
    let name = path.get(folder.len()..).filter(|name| name.contains(&b'*'))?;
    let problem = message!("{} is a pattern, which only a shell expands", quoted(path));
    Some(match runnable_jars_in(folder, &|file| matches_pattern(file, name)).as_slice() {
        [] => message!("{}, and it matches no runnable jar", problem),
        [only] => message!("{}; {}", problem, commands::for_jar(only, args)),
        [first, second, ..] => message!(
            "{}; name one of its matches, such as {} or {}",
            problem,
            quoted(first),
            quoted(second)
        ),
    })
}

fn jar_among_arguments(path: &[u8], following: &[Bytes]) -> Option<Bytes> {
    let is_jar = |arg: &&Bytes| arg.ends_with_ignoring_case(".jar") && is_runnable(arg);
    if path.ends_with_ignoring_case(".jar") {
        return None;
    }
    let jar = following.iter().take(MOST_JARS_TRIED).find(is_jar)?;
    Some(message!(
        "the first argument after -jar that is no option was taken for the jar; the program's \
         arguments must follow {}, so {} ...",
        quoted(jar),
        commands::for_jar(jar, &[])
    ))
}

/// Sorted by name.
fn runnable_jars_in(folder: &[u8], is_wanted: &dyn Fn(&[u8]) -> bool) -> Vec<Bytes> {
    let mut paths = Vec::new();
    for file in os::files::entries_in(&cat!(folder, ".").to_path()) {
        let name = paths::to_bytes(file.file_name());
        if is_wanted(&name) {
            paths.push(cat!(folder, name));
        }
    }
    paths.sort();
    paths.truncate(MOST_JARS_TRIED);
    paths.retain(|path| is_runnable(path));
    paths
}

fn matches_pattern(name: &[u8], pattern: &[u8]) -> bool {
    let Some((start, from_first_star)) = pattern.split_once_str("*") else {
        return name == pattern;
    };
    let (middle, end) = from_first_star.rsplit_once_str("*").unwrap_or((b"", from_first_star));
    let between = name.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
    let Some(rest) = between else { return false };
    middle.split_str("*").try_fold(rest, |rest, part| Some(rest.split_once_str(part)?.1)).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_stands_for_any_text() {
        for (pattern, matches) in [
            ("*.jar", true),
            ("app-*.*.jar", true),
            ("*", true),
            ("*.war", false),
            ("app-1*1.2.jar", false),
        ] {
            assert_eq!(matches_pattern(b"app-1.2.jar", pattern.as_bytes()), matches, "{pattern}");
        }
    }
}
