//! Jars: finding an entry, and reading the manifest's main section.

#![forbid(unsafe_code)]

mod archive;
mod end_record;
mod error;
mod manifest;
mod regular_manifest;
mod source;
mod writer;

use std::fs::File;

use crate::os::ToPath;
pub use archive::{ZipEntry, ZipFile};
pub use end_record::Zip64Oddity;
pub use error::JarError;
pub use manifest::{Attribute, Manifest};
pub use regular_manifest::RegularManifest;
pub use source::Source;
pub use writer::JarWriter;

pub fn open(path: &[u8]) -> Result<ZipFile<File>, JarError> {
    ZipFile::new(File::open(path.to_path()).map_err(JarError::Open)?)
}

pub fn checked_manifest(path: &[u8]) -> Result<Manifest, JarError> {
    open(path)?.checked_manifest()
}
