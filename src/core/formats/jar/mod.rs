//! Jars: finding an entry, and reading the manifest's main section.

#![forbid(unsafe_code)]

mod archive;
mod end_record;
mod manifest;
mod regular_manifest;
mod writer;

use std::fs::File;
use std::io;

use crate::formats::limits;
use crate::message;
use crate::os::{ToPath, files};
use crate::report::failure::{Cause, Failure};
use crate::text::Bytes;
pub use archive::{ZipEntry, ZipFile};
pub use end_record::Zip64Oddity;
pub use manifest::{Attribute, Manifest};
pub use regular_manifest::RegularManifest;
pub use writer::JarWriter;

#[derive(Debug)]
pub enum JarError {
    Open(io::Error),
    Read(io::Error),
    NoEndRecord,
    BadDirectory,
    BadEntry,
    UnknownCompression(u16),
    NoManifest,
    BadManifestLine { number: usize, text: Bytes },
    ManifestTooLarge,
}

impl JarError {
    /// Stock's words for this error in the jar at `path`.
    pub fn into_failure(self, path: &[u8]) -> Failure {
        let text = match self {
            Self::ManifestTooLarge => return limits::MANIFEST.exceeded_by(path),
            Self::Open(_) => message!("Error: Unable to access jarfile {}", path),
            _ => message!("Error: Invalid or corrupt jarfile {}", path),
        };
        Failure::new(text).because(Cause::Jar(path.to_vec()))
    }
}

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

impl From<io::Error> for JarError {
    fn from(error: io::Error) -> Self {
        Self::Read(error)
    }
}

pub fn open(path: &[u8]) -> Result<ZipFile<File>, JarError> {
    ZipFile::new(File::open(path.to_path()).map_err(JarError::Open)?)
}

pub fn checked_manifest(path: &[u8]) -> Result<Manifest, JarError> {
    open(path)?.checked_manifest()
}

/// The little-endian number of `width` bytes at `offset`; bytes past the end count as zero.
fn field(record: &[u8], offset: usize, width: usize) -> u64 {
    let bytes = record.get(offset..offset + width).unwrap_or_default();
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte))
}
