//! How commands are typed here, for hints.

use bstr::ByteSlice;

use super::locale;
use crate::text::{Bytes, command_line};

pub const HOME_VARIABLE: &str = "%USERPROFILE%";
pub const ENCODING_OF_ARGUMENT_FILES: &str = "ANSI";
/// Completes "has quotes that no shell has removed".
pub const WHERE_QUOTES_STAY: &str = "as cmd.exe knows only double ones";
pub const FOREIGN_SEPARATOR: &str = "':' where Windows separates entries with ';'";
/// Why a variable with a `$` has not been expanded.
pub const REASON_FOR_DOLLAR: &str = "cmd.exe takes %NAME%, and PowerShell $env:NAME";

/// `word` as it must be typed. The `;` of a class path is quoted, since it ends a command in PowerShell.
pub fn word(word: &[u8]) -> Bytes {
    let is_plain = |byte: &u8| {
        byte.is_ascii_alphanumeric() || !byte.is_ascii() || br"-_./\:=+@%~".contains(byte)
    };
    if !word.is_empty() && word.iter().all(is_plain) {
        return word.to_vec();
    }
    command_line::quoted(word, locale::is_lead_byte)
}

/// A command that runs with `assignment`, such as `A=b`.
pub fn with_variable(assignment: &str, command: &[u8]) -> Bytes {
    crate::cat!("set \"", assignment, "\" && ", command)
}

/// The class path that `entry` stands for, if it has another system's separators.
pub fn with_own_separators(entry: &[u8]) -> Option<Bytes> {
    let mut meant = entry.to_vec();
    let mut start = 0;
    for (index, byte) in meant.iter_mut().enumerate().filter(|(_, byte)| **byte == b':') {
        let is_drive = match entry.get(start..index + 2) {
            Some([letter, _, b'/' | b'\\'] | [b'\\', b'\\', b'?', b'\\', letter, _, _]) => {
                letter.is_ascii_alphabetic()
            }
            _ => false,
        };
        if !is_drive {
            (*byte, start) = (b';', index + 1);
        }
    }
    (meant != entry).then_some(meant)
}

/// Why a variable such as `%JAVA_OPTS%` is left in `name`.
pub fn reason_for_own_variable(name: &[u8]) -> Option<&'static str> {
    let (_, rest) = name.split_once_str("%")?;
    let (variable, _) = rest.split_once_str("%")?;
    let is_name =
        variable.first().is_some_and(|first| first.is_ascii_alphabetic() || *first == b'_')
            && variable.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_()".contains(byte));
    is_name.then_some("only cmd.exe does that, and only if it is set; PowerShell takes $env:NAME")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_quoted() {
        for (text, typed) in
            [(r"C:\a\b.jar", r"C:\a\b.jar"), ("a;b", r#""a;b""#), (r"a b\", r#""a b\\""#)]
        {
            assert_eq!(word(text.as_bytes()), typed.as_bytes());
        }
    }

    #[test]
    fn a_drive_keeps_its_colon() {
        for (entry, meant) in [
            (r"C:\a:D:/b:c", Some(r"C:\a;D:/b;c")),
            (".:lib/*", Some(".;lib/*")),
            (r"C:\a", None),
            (r"\\?\C:\a", None),
        ] {
            assert_eq!(with_own_separators(entry.as_bytes()), meant.map(Bytes::from), "{entry}");
        }
    }

    #[test]
    fn a_variable_has_a_name() {
        let found = ["%JAVA_OPTS%", r"%APP%\a.jar", "75%", "a%20b%20c"]
            .map(|name| reason_for_own_variable(name.as_bytes()).is_some());
        assert_eq!(found, [true, true, false, false]);
    }
}
