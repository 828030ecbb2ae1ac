//! The names of entries and notes. Each holds a checksum, so the name alone proves a file to be ours,
//! whichever other files have been lost.
//!
//! A program's name is 12 hexadecimal digits and 8 of their checksum. An entry's key has 12 more for its jars.

use crate::cat;
use crate::text::collections::digest;

const DIGEST_LENGTH: usize = 12;
const PROGRAM_LENGTH: usize = DIGEST_LENGTH + 8;
const KEY_LENGTH: usize = PROGRAM_LENGTH + DIGEST_LENGTH;

#[derive(Debug, PartialEq)]
pub enum Kind {
    Entry,
    Notes,
    /// Notes that are still being written, or whose writer was killed.
    Draft,
}

pub fn of_program(program: u128) -> String {
    let digits = digits_of(program);
    format!("{digits}{}", checksum(digits.as_bytes()))
}

pub fn of_entry(program: &str, jars: u128) -> String {
    format!("{program}{}", digits_of(jars))
}

/// `None` for a name that is not ours.
pub fn kind_of(name: &[u8]) -> Option<Kind> {
    let (digits, stated) = name.get(..PROGRAM_LENGTH)?.split_at_checked(DIGEST_LENGTH)?;
    if stated != checksum(digits).as_bytes() {
        None
    } else if name.ends_with(b".new") {
        Some(Kind::Draft)
    } else if name.len() == PROGRAM_LENGTH {
        Some(Kind::Notes)
    } else {
        (name.len() == KEY_LENGTH && name.iter().all(u8::is_ascii_hexdigit)).then_some(Kind::Entry)
    }
}

fn digits_of(digest: u128) -> String {
    format!("{:012x}", digest >> (u128::BITS as usize - 4 * DIGEST_LENGTH))
}

fn checksum(digits: &[u8]) -> String {
    format!("{:08x}", digest(&cat!("libjli-rs ", digits)) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_our_own_names_are_recognised() {
        let program = of_program(u128::MAX / 7);
        for (name, kind) in [
            (program.clone(), Some(Kind::Notes)),
            (format!("{program}.4711.new"), Some(Kind::Draft)),
            (of_entry(&program, 1), Some(Kind::Entry)),
            (format!("{program}.copy-of-it"), None),
            (format!("{}.bak", of_entry(&program, 1)), None),
            ("d41d8cd98f00b204e9800998ecf8427e".into(), None),
        ] {
            assert_eq!(kind_of(name.as_bytes()), kind, "{name}");
        }
    }
}
