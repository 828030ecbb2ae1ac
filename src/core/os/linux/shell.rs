//! How commands are typed here, for hints.

use bstr::ByteSlice;

use crate::cat;
use crate::text::Bytes;

pub const HOME_VARIABLE: &str = "$HOME";
pub const ENCODING_OF_ARGUMENT_FILES: &str = "UTF-8";
/// Completes "has quotes that no shell has removed".
pub const WHERE_QUOTES_STAY: &str = "as in a value of Compose";
pub const FOREIGN_SEPARATOR: &str = "Windows' separator";

/// `word` as it must be typed.
pub fn word(word: &[u8]) -> Bytes {
    let is_plain = |byte: &u8| {
        byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"-_./:=+,@%".contains(byte)
    };
    if !word.is_empty() && word.iter().all(is_plain) {
        return word.to_vec();
    }
    cat!("'", word.replace("'", r"'\''"), "'")
}

/// A command that runs with `assignment`, such as `A=b`.
pub fn with_variable(assignment: &str, command: &[u8]) -> Bytes {
    cat!(assignment, " ", command)
}

/// The class path that `entry` stands for, if it has another system's separators.
pub fn with_own_separators(entry: &[u8]) -> Option<Bytes> {
    entry.contains(&b';').then(|| entry.replace(";", ":"))
}

/// Why a variable in this system's own syntax is left in `name`. Only `$` is that, which `hints` knows.
pub fn reason_for_own_variable(_name: &[u8]) -> Option<&'static str> {
    None
}

/// Why a variable with a `$` has not been expanded.
pub const REASON_FOR_DOLLAR: &str =
    "that takes a shell, which the exec form of a Dockerfile's ENTRYPOINT or CMD does not start";

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_quoted() {
        assert_eq!([word(b"a/b.jar"), word(b"it's *")], [&b"a/b.jar"[..], br"'it'\''s *'"]);
    }
}
