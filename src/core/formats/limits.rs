//! The sizes past which input is refused, and reading within them.

use std::fs::File;
use std::io::{self, Read};

use crate::message;
use crate::report::failure::Failure;
use crate::text::Bytes;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limit {
    mebibytes: u64,
    applies_to: &'static str,
}

pub const MANIFEST: Limit = Limit { mebibytes: 64, applies_to: "a manifest's main section" };
pub const SPLASH_IMAGE: Limit = Limit { mebibytes: 64, applies_to: "a splash image" };
pub const ARGUMENT_FILE: Limit = Limit { mebibytes: 256, applies_to: "an argument file" };
pub const CONFIGURATION: Limit = Limit { mebibytes: 1, applies_to: "a configuration file" };

impl Limit {
    pub const fn bytes(self) -> u64 {
        self.mebibytes << 20
    }

    pub fn exceeded_by(self, name: &[u8]) -> Failure {
        let Self { mebibytes, applies_to } = self;
        Failure::new(message!(
            "Error: {} exceeds the limit of {} MiB for {}",
            name,
            mebibytes,
            applies_to
        ))
    }

    /// All of `file`, or `None` if it is too long. It may be a pipe, or endless.
    pub fn read(self, file: File) -> io::Result<Option<Bytes>> {
        // A device may have no size to state.
        let stated = file.metadata().map_or(0, |file| file.len());
        if stated > self.bytes() {
            return Ok(None);
        }
        let mut content = Bytes::new();
        content.try_reserve(stated as usize)?;
        (&file).take(self.bytes()).read_to_end(&mut content)?;
        // Asked apart, so that one byte too many does not double the buffer.
        let more = content.len() as u64 == self.bytes() && (&file).read(&mut [0])? > 0;
        Ok((!more).then_some(content))
    }
}
