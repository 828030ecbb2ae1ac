//! Showing the user's text, and the flaws that text picks up on its way to a command line.

use bstr::ByteSlice;

use super::AttemptedLaunch;
use crate::os::locale::Setting;
use crate::os::{self, ToPath, paths};
use crate::text::{Bytes, BytesExt};
use crate::{cat, message};

const LONGEST_SHOWN: usize = 300;
const DASHES: [char; 8] = [
    '\u{2010}', '\u{2011}', '\u{2012}', '\u{2013}', '\u{2014}', '\u{2015}', '\u{2212}', '\u{ff0d}',
];
const QUOTES: [char; 8] =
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

/// `text` with control characters, invisible characters and invalid UTF-8 spelled out.
pub fn escaped(text: &[u8]) -> String {
    let mut shown = String::new();
    for chunk in text.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\\' | '\'' | '"' => shown.push(character),
                _ => shown.extend(character.escape_debug()),
            }
        }
        shown.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    shown
}

pub fn quoted(text: &[u8]) -> Bytes {
    match text.split_at_checked(LONGEST_SHOWN) {
        Some((start, [_, ..])) => cat!("'", start, "...'"),
        _ => cat!("'", text, "'"),
    }
}

/// `word` as it must be typed into a shell.
pub fn shell_word(word: &[u8]) -> Bytes {
    let is_plain = |byte: &u8| {
        byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"-_./:=+,@%".contains(byte)
    };
    if !word.is_empty() && word.iter().all(is_plain) {
        return word.to_vec();
    }
    quoted(&word.replace("'", r"'\''"))
}

/// What was meant by an option whose dash a word processor has replaced.
pub fn with_plain_dash(arg: &[u8]) -> Option<Bytes> {
    let rest = str::from_utf8(arg).ok()?.strip_prefix(DASHES)?.trim_start_matches(DASHES);
    let is_long = rest.as_bytes().starts_with_any(LONG_OPTIONS);
    Some(cat!(if is_long { "--" } else { "-" }, rest))
}

pub fn without_typographic_quotes(arg: &[u8]) -> Option<Bytes> {
    let text = str::from_utf8(arg).ok().filter(|text| text.contains(QUOTES))?;
    Some(text.replace(QUOTES, "").into())
}

/// A flaw that any name can have, be it a class's or a file's.
pub fn flaw_in_name(name: &[u8]) -> Option<Bytes> {
    if name.ends_with(b"\r") {
        return Some(message!(
            "{} ends in a carriage return, as in a script saved with Windows line ends; \
             convert it with dos2unix",
            quoted(name)
        ));
    }
    if let Some(plain) = without_typographic_quotes(name) {
        return Some(message!(
            "{} has typographic quotes, which a shell does not remove; write {}",
            quoted(name),
            shell_word(&plain)
        ));
    }
    let trimmed = str::from_utf8(name)
        .ok()?
        .trim_matches(|c: char| c.is_whitespace() || c == '\u{200b}' || c == '\u{feff}');
    (trimmed.len() != name.len() && !trimmed.is_empty()).then(|| {
        message!(
            "{} begins or ends with a blank or invisible character; write {}",
            quoted(name),
            shell_word(trimmed.as_bytes())
        )
    })
}

/// Why nothing is at `path`, if the way that it is written tells.
pub fn flaw_in_path(path: &[u8]) -> Option<Bytes> {
    if path.to_path().exists() {
        return None;
    }
    if let Some(rest) = path.after_prefix("~/") {
        return Some(message!(
            "the shell did not expand the ~ in {}; write $HOME/{}",
            quoted(path),
            shell_word(rest)
        ));
    }
    let with_slashes = path.replace("\\", "/");
    if with_slashes.to_path().exists() {
        return Some(message!(
            "{} has Windows' backslashes; write {}",
            quoted(path),
            shell_word(&with_slashes)
        ));
    }
    if let Ok(target) = path.to_path().read_link() {
        return Some(message!(
            "{} is a link to {}, which does not exist",
            quoted(path),
            quoted(&paths::to_bytes(&target))
        ));
    }
    flaw_in_name(path)
}

/// Java decodes paths by the locale, and in the C locale it loses all but ASCII.
pub fn locale_cannot_name(path: &[u8], attempt: &AttemptedLaunch) -> Option<Bytes> {
    let path = &path.to_path().canonicalize().map_or_else(|_| path.to_vec(), paths::to_bytes);
    if path.is_ascii() {
        return None;
    }
    let cause = match &attempt.locale {
        None => message!("no locale is set"),
        Some(Setting { variable, value }) if value.is_any(&["C", "POSIX"]) => {
            message!("the locale is {}={}", variable, value)
        }
        Some(Setting { variable, value }) if os::locale::is_ascii() => {
            message!("the locale {}={} is not installed", variable, value)
        }
        Some(_) => return None,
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
    fn nothing_reaches_the_terminal_raw() {
        assert_eq!(
            escaped(b"a\x1b[2J\r\n\xff\xc2\x9b\xe2\x80\xae\xc3\xa9"),
            r"a\u{1b}[2J\r\n\xff\u{9b}\u{202e}é"
        );
    }

    #[test]
    fn words_are_quoted_for_the_shell() {
        assert_eq!(
            [shell_word(b"a/b.jar"), shell_word(b"it's *")],
            [&b"a/b.jar"[..], br"'it'\''s *'"]
        );
    }
}
