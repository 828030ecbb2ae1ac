//! A finished archive, with all that a launch must check before it uses it.

use std::path::{Path, PathBuf};

use super::codec::{Decoder, Encoder};
use super::folders_first::{FoldersFirst, Shadowing};
use super::inputs::{Input, Looker, Sighting, Verdict};
use crate::text::Bytes;

#[derive(Debug, PartialEq)]
pub struct Archive {
    pub(super) file: Input,
    /// libjvm, and the files that hold the JDK's classes.
    pub(super) jdk: Vec<Input>,
    /// The class path. Jars of a program's own loaders are not among them:
    /// the VM compares each such class's checksum.
    pub(super) application: Vec<Input>,
    /// How many jars Java would have opened to load the archived classes.
    pub(super) jars_to_open: u32,
    pub(super) folders_first: Option<FoldersFirst>,
}

/// An archive whose inputs were found unchanged.
pub struct CheckedArchive {
    archive: Box<Archive>,
    /// How the application's inputs looked at that moment.
    sightings: Vec<Sighting>,
    /// An input has a new identity, which would save the next launch from reading it.
    pub(super) is_worth_storing: bool,
}

impl Archive {
    /// The error names an input that has changed.
    pub(super) fn check(mut self) -> Result<CheckedArchive, PathBuf> {
        let mut looker = Looker::default();
        let (mut sightings, mut is_worth_storing) = (Vec::new(), false);
        for input in self.application.iter_mut().chain(&mut self.jdk).chain([&mut self.file]) {
            let now = input.look(&mut looker);
            match input.check(&now) {
                Verdict::Same => {}
                Verdict::Moved => is_worth_storing = true,
                Verdict::Changed => return Err(input.path.clone()),
            }
            sightings.push(now);
        }
        sightings.truncate(self.application.len());
        Ok(CheckedArchive { archive: Box::new(self), sightings, is_worth_storing })
    }

    pub fn encode(&self) -> Bytes {
        let mut out = Encoder::default();
        self.file.encode(&mut out);
        out.list(&self.jdk, Input::encode);
        out.list(&self.application, Input::encode);
        out.number(self.jars_to_open);
        out.list(self.folders_first.as_slice(), FoldersFirst::encode);
        out.finish()
    }

    pub fn decode(encoded: &[u8]) -> Option<Self> {
        let mut from = Decoder::new(encoded)?;
        Some(Self {
            file: Input::decode(&mut from)?,
            jdk: from.list(Input::decode)?,
            application: from.list(Input::decode)?,
            jars_to_open: from.number()?,
            folders_first: from.list(FoldersFirst::decode)?.pop(),
        })
    }
}

impl CheckedArchive {
    pub fn path(&self) -> &Path {
        &self.archive.file.path
    }

    /// The class path that the VM must be created with, if that is not the user's.
    pub fn class_path_for_vm(&self) -> Option<&[u8]> {
        Some(&self.archive.folders_first.as_ref()?.class_path_for_vm)
    }

    pub(super) fn shadowing(&self) -> Shadowing {
        self.archive.folders_first.as_ref().map_or(Shadowing::None, FoldersFirst::shadowing)
    }

    pub(super) fn jars_to_open(&self) -> u32 {
        self.archive.jars_to_open
    }

    /// An input of the application that has been touched since the check.
    pub(super) fn changed_input(&self) -> Option<&Path> {
        let mut looker = Looker::default();
        let mut inputs = self.archive.application.iter().zip(&self.sightings);
        let (changed, _) =
            inputs.find(|(input, then)| !input.look(&mut looker).is_same_as(then))?;
        Some(&changed.path)
    }

    pub(super) fn encode(&self) -> Bytes {
        self.archive.encode()
    }
}
