//! Splitting text into arguments: an `@argument` file, or `JDK_JAVA_OPTIONS`.

use std::mem::take;

use crate::text::{Bytes, BytesExt};

/// The argument being read.
#[derive(Default)]
struct PartialWord {
    text: Bytes,
    /// Quotes alone make an argument, so this is not the same as having text.
    begun: bool,
    /// A NUL hides the text up to the next quote or escape.
    muted: bool,
}

impl PartialWord {
    fn push(&mut self, byte: u8) {
        self.begun = true;
        self.muted |= byte == 0;
        if !self.muted {
            self.text.push(byte);
        }
    }

    fn new_stretch(&mut self) {
        (self.begun, self.muted) = (true, false);
    }

    fn finish(&mut self) -> Option<Bytes> {
        let word = take(self);
        word.begun.then_some(word.text)
    }
}

/// The arguments in the content of an argument file.
pub fn split_file(content: &[u8]) -> Vec<Bytes> {
    let mut args = Vec::new();
    let mut word = PartialWord::default();
    let mut open_quote = None;
    let mut input = content.without_bom().iter().copied().peekable();
    while let Some(byte) = input.next() {
        match (open_quote, byte) {
            (_, b'\r' | b'\n') | (None, b' ' | b'\t' | b'\x0c') => {
                open_quote = None;
                args.extend(word.finish());
            }
            (None, b'#') => while input.next_if(|next| !matches!(next, b'\r' | b'\n')).is_some() {},
            (None, b'"' | b'\'') => {
                open_quote = Some(byte);
                word.new_stretch();
            }
            (Some(quote), _) if byte == quote => {
                open_quote = None;
                word.new_stretch();
            }
            (Some(_), b'\\') => {
                // A file that ends within an escape or a continuation loses its last argument.
                let Some(escaped) = input.next() else { return args };
                word.new_stretch();
                match escaped {
                    b'\r' | b'\n' => {
                        while input.next_if(u8::is_ascii_whitespace).is_some() {}
                        if input.peek().is_none() {
                            return args;
                        }
                    }
                    b'n' => word.push(b'\n'),
                    b'r' => word.push(b'\r'),
                    b't' => word.push(b'\t'),
                    b'f' => word.push(b'\x0c'),
                    0 => {}
                    other => word.push(other),
                }
            }
            _ => word.push(byte),
        }
    }
    args.extend(word.finish());
    args
}

/// `arg` as an argument file must spell it.
pub fn quoted(arg: &[u8]) -> Bytes {
    let mut text = vec![b'"'];
    for &byte in arg {
        match byte {
            b'\n' => text.extend(b"\\n"),
            b'\r' => text.extend(b"\\r"),
            b'\\' | b'"' => text.extend([b'\\', byte]),
            _ => text.push(byte),
        }
    }
    text.extend(b"\"\n");
    text
}

/// White space as C knows it, which includes the vertical tab.
pub fn is_space(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || *byte == b'\x0b'
}

#[derive(Debug, PartialEq)]
pub struct UnmatchedQuote;

/// The arguments in a variable's value, where only quotes are special.
pub fn split_variable(value: &[u8]) -> Vec<Result<Bytes, UnmatchedQuote>> {
    let mut args = Vec::new();
    let mut word = PartialWord::default();
    let mut open_quote = None;
    for &byte in value {
        match open_quote {
            Some(quote) if byte == quote => open_quote = None,
            None if matches!(byte, b'"' | b'\'') => {
                open_quote = Some(byte);
                word.new_stretch();
            }
            None if is_space(&byte) => args.extend(word.finish().map(Ok)),
            _ => word.push(byte),
        }
    }
    if open_quote.is_some() {
        args.push(Err(UnmatchedQuote));
    } else {
        args.extend(word.finish().map(Ok));
    }
    args
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn argument_file_syntax() {
        let cases: &[(&str, &[&str])] = &[
            ("a\tb\x0cc\r\nd\x0be", &["a", "b", "c", "d\x0be"]),
            ("a\"b c\"d '#\"' \"\"", &["ab cd", "#\"", ""]),
            ("\"a b\nc", &["a b", "c"]),
            ("a\\ b", &["a\\", "b"]),
            (r#""\\\q\u41\t""#, &["\\qu41\t"]),
            ("\"a\\\r\n\n   b\" \"a\\\n  \\ b\"", &["ab", "a b"]),
            ("a # x\nb", &["a", "b"]),
            ("-Dcolor=#fff\n-Da=\"1\"#c\n-Db=2", &["-Dcolor=", "-Da=1", "-Db=2"]),
            ("x \"a\\", &["x"]),
            ("x \"a\\\n ", &["x"]),
            ("a\0b c", &["a", "c"]),
            ("\u{feff}-cp x", &["-cp", "x"]),
        ];
        for (content, expected) in cases {
            let expected: Vec<_> = expected.iter().map(|arg| arg.as_bytes()).collect();
            assert_eq!(split_file(content.as_bytes()), expected, "{content:?}");
        }
    }

    #[test]
    fn a_variable_has_no_escapes_or_comments() {
        let args = split_variable(b" a\x0b#'b \\'c \"d");
        assert_eq!(args, [Ok(b"a".to_vec()), Ok(b"#b \\c".to_vec()), Err(UnmatchedQuote)]);
    }
}
