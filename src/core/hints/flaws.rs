//! The flaws that text picks up on its way to a command line.

use bstr::ByteSlice;

use super::AttemptedLaunch;
use super::wording::{quoted, shell_word};
use crate::os::locale::Setting;
use crate::os::{self, ToPath, locale, paths, shell};
use crate::text::{Bytes, BytesExt};
use crate::{cat, message};

const DASHES: [char; 8] = [
    '\u{2010}', '\u{2011}', '\u{2012}', '\u{2013}', '\u{2014}', '\u{2015}', '\u{2212}', '\u{ff0d}',
];
const TYPOGRAPHIC_QUOTES: [char; 8] =
    ['\u{2018}', '\u{2019}', '\u{201a}', '\u{201c}', '\u{201d}', '\u{201e}', '\u{ab}', '\u{bb}'];

/// How the options with two dashes begin.
const LONG_OPTIONS: &[&str] = &[
    "add-",
    "class-path",
    "module",
    "enable-",
    "source",
    "list-",
    "describe-",
    "dry-",
    "patch-",
    "show-",
];

pub struct Flaw {
    /// It quotes the flawed text before any other.
    pub problem: Bytes,
    /// What was meant, if that can be told.
    pub meant: Option<Bytes>,
}

impl Flaw {
    pub fn new(problem: Bytes, meant: impl Into<Bytes>) -> Self {
        Self { problem, meant: Some(meant.into()) }
    }

    pub fn stated(problem: Bytes) -> Self {
        Self { problem, meant: None }
    }

    /// Proposes what was meant only if that `works`.
    pub fn hint_if(self, works: impl FnOnce(&[u8]) -> bool) -> Bytes {
        match self.meant {
            Some(meant) if works(&meant) => {
                message!("{}; write {}", self.problem, as_typed(&meant))
            }
            _ => self.problem,
        }
    }

    pub fn hint(self) -> Bytes {
        self.hint_if(|_| true)
    }
}

/// Options are split at their blanks, and anything else is one word.
fn as_typed(meant: &[u8]) -> Bytes {
    if !meant.starts_with(b"-") {
        return shell_word(meant);
    }
    let words: Vec<_> =
        meant.fields_with(|character| character.is_ascii_whitespace()).map(shell_word).collect();
    words.join(&b' ')
}

pub fn lacks_working_directory() -> bool {
    std::env::current_dir().is_err_and(|error| error.kind() == std::io::ErrorKind::NotFound)
}

pub fn exists(path: &[u8]) -> bool {
    path.to_path().exists()
}

/// A flaw that any name can have, be it a class's, an option's or a file's.
pub fn in_name(name: &[u8]) -> Option<Flaw> {
    let rules = [carriage_return, unexpanded_variable, quotes, invisible_character];
    rules.iter().find_map(|rule| rule(name))
}

/// Why nothing is at `path`, if the way that it is written tells.
pub fn in_path(path: &[u8]) -> Option<Flaw> {
    if exists(path) {
        return None;
    }
    [tilde, backslashes, dangling_link, lost_character, in_name].iter().find_map(|rule| rule(path))
}

fn carriage_return(name: &[u8]) -> Option<Flaw> {
    name.strip_suffix(b"\r")?;
    Some(Flaw::stated(message!(
        "{} ends in a carriage return, as in a script saved with Windows line ends; \
         convert it with dos2unix",
        quoted(name)
    )))
}

fn unexpanded_variable(name: &[u8]) -> Option<Flaw> {
    let reason = shell::reason_for_own_variable(name)
        .or_else(|| has_dollar_variable(name).then_some(shell::REASON_FOR_DOLLAR))?;
    let problem = message!("{} has a variable that nothing has expanded; {}", quoted(name), reason);
    Some(Flaw::stated(problem))
}

/// A `$` within a word is taken for that of a nested class, unless the word is an option.
fn has_dollar_variable(name: &[u8]) -> bool {
    let Some((before, after)) = name.split_once_str("$") else { return false };
    let begins_word =
        name.starts_with(b"-") || !before.last().is_some_and(u8::is_ascii_alphanumeric);
    match after {
        [b'{' | b'(', ..] => true,
        [first, ..] => begins_word && (first.is_ascii_uppercase() || *first == b'_'),
        [] => false,
    }
}

fn decoded(native: &[u8]) -> Option<String> {
    String::from_utf8(locale::to_utf8(native)).ok()
}

fn quotes(name: &[u8]) -> Option<Flaw> {
    let text = decoded(name)?;
    if text.contains(TYPOGRAPHIC_QUOTES) {
        let problem =
            message!("{} has typographic quotes, which a shell does not remove", quoted(name));
        return Some(Flaw::new(problem, locale::from_utf8(&text.replace(TYPOGRAPHIC_QUOTES, ""))));
    }
    let quote = [name.first()?, name.last()?].into_iter().find(|byte| b"\"'".contains(byte))?;
    let problem = message!(
        "{} has quotes that no shell has removed, {}",
        quoted(name),
        shell::WHERE_QUOTES_STAY
    );
    Some(Flaw::new(problem, name.replace([*quote], "")))
}

fn invisible_character(name: &[u8]) -> Option<Flaw> {
    let is_invisible = |character: char| {
        character.is_whitespace() || ['\u{200b}', '\u{feff}'].contains(&character)
    };
    let trimmed = locale::from_utf8(decoded(name)?.trim_matches(is_invisible));
    (trimmed.len() != name.len() && !trimmed.is_empty()).then(|| {
        Flaw::new(
            message!("{} begins or ends with a blank or invisible character", quoted(name)),
            trimmed,
        )
    })
}

/// An option whose dash a word processor has replaced.
pub fn typographic_dash(arg: &[u8]) -> Option<Flaw> {
    let rest = locale::from_utf8(decoded(arg)?.strip_prefix(DASHES)?.trim_start_matches(DASHES));
    let dashes = if rest.starts_with_any(LONG_OPTIONS) { "--" } else { "-" };
    let problem = message!(
        "{} begins with a typographic dash, so it was taken for the main class",
        quoted(arg)
    );
    Some(Flaw::new(problem, cat!(dashes, rest)))
}

fn tilde(path: &[u8]) -> Option<Flaw> {
    paths::with_slashes(path).after_prefix("~/")?;
    Some(Flaw::stated(message!(
        "the shell did not expand the ~ in {}; use {} for it",
        quoted(path),
        shell::HOME_VARIABLE
    )))
}

fn backslashes(path: &[u8]) -> Option<Flaw> {
    let with_slashes = path.replace("\\", "/");
    exists(&with_slashes)
        .then(|| Flaw::new(message!("{} has Windows' backslashes", quoted(path)), with_slashes))
}

fn lost_character(path: &[u8]) -> Option<Flaw> {
    locale::may_have_lost_character(path).then(|| {
        Flaw::stated(message!(
            "{} has a ?, which no name has; {} puts that for a character outside its code page",
            quoted(path),
            os::NAME
        ))
    })
}

fn dangling_link(path: &[u8]) -> Option<Flaw> {
    let target = paths::to_bytes(path.to_path().read_link().ok()?);
    Some(Flaw::stated(message!(
        "{} is a link to {}, which does not exist",
        quoted(path),
        quoted(&target)
    )))
}

/// Joins `start` with as many of the `following` arguments as it takes to satisfy `is_whole`.
pub fn split_at_blank(
    start: &[u8],
    following: &[Bytes],
    is_whole: &dyn Fn(&[u8]) -> bool,
) -> Option<Flaw> {
    const MOST_BLANKS: usize = 8;
    let mut joined = start.to_vec();
    for word in following.iter().take(MOST_BLANKS) {
        joined.extend(cat!(" ", word));
        if is_whole(&joined) {
            return Some(Flaw::new(
                message!("{} was split at a blank, so it needs quotes", quoted(&joined)),
                joined,
            ));
        }
    }
    None
}

/// Java decodes paths by the locale, and in the C locale it loses all but ASCII. Its URLs lose any
/// character beyond the first 65,536.
pub fn java_cannot_name(path: &[u8], attempt: &AttemptedLaunch) -> Option<Bytes> {
    let path = &paths::real(&path.to_path()).map_or_else(|_| path.to_vec(), paths::to_bytes);
    if path.is_ascii() {
        return None;
    }
    if locale::to_utf8(path).chars().any(|character| character.len_utf16() > 1) {
        return Some(message!(
            "{} has an emoji or another rare character, and Java loads no class from such a path; \
             rename that file or folder",
            quoted(path)
        ));
    }
    if !locale::is_ascii() {
        return None;
    }
    let cause = match &attempt.locale {
        None => message!("no locale is set"),
        Some(Setting { variable, value }) if value.is_any(&["C", "POSIX"]) => {
            message!("the locale is {}={}", variable, value)
        }
        Some(Setting { variable, value }) => {
            message!("the locale {}={} is not installed", variable, value)
        }
    };
    Some(message!(
        "{} is not ASCII and {}, so Java cannot name it; set LC_ALL=C.UTF-8",
        quoted(path),
        cause
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dollar_is_a_variable_only_where_no_class_could_have_it() {
        for (name, is_variable) in [
            ("${JAVA_OPTS}", true),
            ("$JAVA_OPTS", true),
            ("app-$(VERSION).jar", true),
            ("-Xmx$HEAP", true),
            ("Outer$Inner", false),
            ("Scala$", false),
        ] {
            assert_eq!(unexpanded_variable(name.as_bytes()).is_some(), is_variable, "{name}");
        }
    }

    #[test]
    fn options_lose_their_quotes_and_are_split() {
        let hint = in_name(b"\"-Xms8m -Xmx1g\"").unwrap().hint();
        assert!(hint.ends_with(b"; write -Xms8m -Xmx1g"));
    }
}
