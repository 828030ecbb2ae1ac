//! Failures as values: stock's text and status, and the cause that a hint can explain.

use std::io;
use std::path::PathBuf;

use crate::text::Bytes;

pub const FATAL: &str = "Error: A fatal exception has occurred. Program will exit.";

#[derive(Debug)]
pub struct Failure {
    /// One or more lines, without the final newline.
    pub text: Bytes,
    /// Messages of their own that come before it.
    pub earlier: Vec<Bytes>,
    pub status: i32,
    pub ending: Ending,
    pub cause: Cause,
}

/// A host program can tell the two apart, so each failure ends as it does in stock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    ExitProcess,
    ReturnToCaller,
}

#[derive(Debug)]
pub enum Cause {
    /// The text says it all.
    Stated,
    /// This jar was refused.
    Jar(Bytes),
    /// A file that was needed is at none of these places.
    Missing(Vec<(PathBuf, io::Error)>),
    /// This library could not be loaded.
    Library(PathBuf),
    /// `JNI_CreateJavaVM` failed.
    VmCreation,
}

impl Failure {
    /// The usual kind: exit with status 1.
    pub fn new(text: impl Into<Bytes>) -> Self {
        Self {
            text: text.into(),
            earlier: Vec::new(),
            status: 1,
            ending: Ending::ExitProcess,
            cause: Cause::Stated,
        }
    }

    pub fn after(mut self, message: Bytes) -> Self {
        self.earlier.insert(0, message);
        self
    }

    pub fn with_status(self, status: i32) -> Self {
        Self { status, ..self }
    }

    pub fn returning(self) -> Self {
        Self { ending: Ending::ReturnToCaller, ..self }
    }

    pub fn because(self, cause: Cause) -> Self {
        Self { cause, ..self }
    }

    pub fn because_of_file(self, path: impl Into<PathBuf>, error: io::Error) -> Self {
        self.because(Cause::Missing(vec![(path.into(), error)]))
    }
}
