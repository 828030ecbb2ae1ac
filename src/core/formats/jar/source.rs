//! Reading an archive's bytes.

use std::fs::File;
use std::io;

use crate::os::files;
use crate::text::Bytes;

/// Where an archive's bytes are: a file, or memory for the tests and fuzzers.
pub trait Source {
    fn length(&self) -> io::Result<u64>;
    /// Up to `count` bytes from `offset`; fewer only at the end.
    fn bytes_at(&self, offset: u64, count: usize) -> io::Result<Bytes>;
}

impl Source for File {
    fn length(&self) -> io::Result<u64> {
        Ok(self.metadata()?.len())
    }

    fn bytes_at(&self, offset: u64, count: usize) -> io::Result<Bytes> {
        let mut buffer = vec![0; count];
        let mut filled = 0;
        while let Some(rest @ [_, ..]) = buffer.get_mut(filled..) {
            match files::read_at(self, rest, offset.saturating_add(filled as u64))? {
                0 => break,
                read => filled += read,
            }
        }
        buffer.truncate(filled);
        Ok(buffer)
    }
}

impl Source for &[u8] {
    fn length(&self) -> io::Result<u64> {
        Ok(self.len() as u64)
    }

    fn bytes_at(&self, offset: u64, count: usize) -> io::Result<Bytes> {
        let rest = self.get(offset as usize..).unwrap_or_default();
        Ok(rest.get(..count).unwrap_or(rest).to_vec())
    }
}

/// The little-endian number of `width` bytes at `offset`; bytes past the end count as zero.
pub fn field(record: &[u8], offset: usize, width: usize) -> u64 {
    let bytes = record.get(offset..offset + width).unwrap_or_default();
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte))
}
