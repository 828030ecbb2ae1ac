//! Finding a zip's central directory from the records at its end.
//!
//! A general zip library would differ from the stock launcher and Java on which record counts,
//! and on where a directory behind a script starts, so the rules are spelled out here.

use super::JarError;
use super::source::{Source, field};
use crate::text::Bytes;

pub const DIRECTORY_SIGNATURE: &[u8] = b"PK\x01\x02";
const END_SIGNATURE: &[u8] = b"PK\x05\x06";
const ZIP64_END_SIGNATURE: &[u8] = b"PK\x06\x06";
const ZIP64_LOCATOR_SIGNATURE: &[u8] = b"PK\x06\x07";
const END_SIZE: usize = 22;
const ZIP64_END_SIZE: usize = 56;
const ZIP64_LOCATOR_SIZE: usize = 20;
const LONGEST_COMMENT: usize = 0xffff;

pub struct Directory {
    pub start: u64,
    pub end: u64,
    /// What to add, wrapping, to the offsets that entries state.
    pub shift: u64,
    pub oddity: Option<Zip64Oddity>,
}

/// Zip64 records that JDK 8 cannot follow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Zip64Oddity {
    /// Bytes were put in front of the archive without adjusting its offsets.
    Shifted,
    /// The plain end record gives no sign of them.
    Unannounced,
}

/// Prefers a record whose comment ends with the file, then accepts padding. Either must lead to
/// a directory, since a comment may itself hold the signature.
pub fn find_directory(source: &impl Source) -> Result<Directory, JarError> {
    let tail_start = source.length()?.saturating_sub((END_SIZE + LONGEST_COMMENT) as u64);
    let tail = source.bytes_at(tail_start, END_SIZE + LONGEST_COMMENT)?;
    let mut first_error = None;
    for padded in [false, true] {
        for (offset, record) in tail.windows(END_SIZE).enumerate().rev() {
            if !record.starts_with(END_SIGNATURE) {
                continue;
            }
            let following = (tail.len() - offset - END_SIZE) as u64;
            if padded == (following == 0 || following == field(record, 20, 2)) {
                continue;
            }
            match directory_of(source, record, tail_start + offset as u64) {
                Ok(directory) if !padded || directory.start < directory.end => {
                    return Ok(directory);
                }
                Ok(_) => {}
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
    }
    Err(first_error.unwrap_or(JarError::NoEndRecord))
}

fn directory_of(source: &impl Source, record: &[u8], position: u64) -> Result<Directory, JarError> {
    let size = field(record, 12, 4);
    let stated_start = field(record, 16, 4);
    let announced =
        field(record, 10, 2) == 0xffff || size == 0xffff_ffff || stated_start == 0xffff_ffff;
    let (end, size, stated_start, oddity) = match zip64_record(source, position)? {
        Some((end, record, oddity)) => {
            let oddity = oddity.or((!announced).then_some(Zip64Oddity::Unannounced));
            (end, field(&record, 40, 8), field(&record, 48, 8), oddity)
        }
        // Also for an archive of exactly 65,535 entries, which only seems to announce one.
        None => (position, size, stated_start, None),
    };
    // The directory ends where the end records begin, wherever it claims to start.
    let start = end.checked_sub(size).ok_or(JarError::BadDirectory)?;
    if size > 0 && source.bytes_at(start, DIRECTORY_SIGNATURE.len())? != DIRECTORY_SIGNATURE {
        return Err(JarError::BadDirectory);
    }
    Ok(Directory { start, end, shift: start.wrapping_sub(stated_start), oddity })
}

/// The zip64 end record and its position: where its locator says, or else just before that.
fn zip64_record(
    source: &impl Source,
    end: u64,
) -> Result<Option<(u64, Bytes, Option<Zip64Oddity>)>, JarError> {
    let locator_position = end.saturating_sub(ZIP64_LOCATOR_SIZE as u64);
    let locator = source.bytes_at(locator_position, ZIP64_LOCATOR_SIZE)?;
    if !locator.starts_with(ZIP64_LOCATOR_SIGNATURE) {
        return Ok(None);
    }
    let stated = field(&locator, 8, 8).min(locator_position);
    let adjacent = locator_position.saturating_sub(ZIP64_END_SIZE as u64);
    for (position, oddity) in [(stated, None), (adjacent, Some(Zip64Oddity::Shifted))] {
        let record = source.bytes_at(position, ZIP64_END_SIZE)?;
        if record.starts_with(ZIP64_END_SIGNATURE) {
            return Ok(Some((position, record, oddity)));
        }
    }
    Ok(None)
}
