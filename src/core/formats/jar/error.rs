//! What can be wrong with a jar.

use std::io;

use crate::formats::limits;
use crate::message;
use crate::report::failure::{Cause, Failure};
use crate::text::Bytes;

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

impl From<io::Error> for JarError {
    fn from(error: io::Error) -> Self {
        Self::Read(error)
    }
}
