//! Telling whether the JDK is still the one that an archive was made from.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use borsh::{BorshDeserialize, BorshSerialize};

use super::{FileMemo, Miss, Program, memo, store};
use crate::formats::jar::Source;
use crate::formats::jimage::Image;
use crate::os::{ToPath, paths, stamp};
use crate::text::collections::digest;

/// A library's headers and its build's number lie within so many bytes.
const HEAD_OF_LIBRARY: usize = 4096;

#[derive(Clone, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct JdkSeal {
    /// The digests of the JDK's two main files.
    digests: Vec<u128>,
    /// `None` for a runtime that holds other modules than the JDK's, as a jlink image may. A change to their
    /// code need not show in an outline.
    outline: Option<u128>,
}

impl JdkSeal {
    pub fn of(program: &Program, memo: &mut FileMemo<u128>) -> io::Result<Self> {
        let digests =
            files_of(program).iter().map(|path| digest_of(path, memo)).collect::<Result<_, _>>()?;
        let is_plain_jdk = Image::of_runtime(&program.root.to_path())?.has_only_jdk_modules()?;
        let outline = is_plain_jdk.then(|| outline_of(program)).transpose()?;
        Ok(Self { digests, outline })
    }

    /// Where the cache has been restored, as in an image, no file has the identity that the memo
    /// knows. There the outline stands for the 160 MB that each start would otherwise read.
    pub fn check(
        &self,
        program: &Program,
        memo: &mut FileMemo<u128>,
        is_restored: bool,
    ) -> Result<(), Miss> {
        if is_restored && self.outline.is_some() && outline_of(program).ok() == self.outline {
            return Ok(());
        }
        for (path, &digest) in files_of(program).into_iter().zip(&self.digests) {
            if digest_of(&path, memo).ok() != Some(digest) {
                return Err(Miss::Changed(paths::to_bytes(path)));
            }
        }
        Ok(())
    }
}

fn files_of(program: &Program) -> [PathBuf; 2] {
    [program.root.to_path().join("lib/modules"), program.libjvm.to_path()]
}

fn digest_of(path: &Path, memo: &mut FileMemo<u128>) -> io::Result<u128> {
    memo.recall(path, &path.metadata()?, memo::digest_of_file)
}

/// A digest of both files' sizes and mtimes, the index of the JDK's classes, and the VM's headers.
fn outline_of(program: &Program) -> io::Result<u128> {
    let [classes, libjvm] = files_of(program).map(File::open);
    let classes = classes?;
    let libjvm = libjvm?;
    let stamps =
        [classes.metadata()?, libjvm.metadata()?].map(|file| stamp::size_and_second(&file));
    let index = digest(&Image::new(classes)?.index()?);
    Ok(store::digest_of(&(stamps, index, libjvm.bytes_at(0, HEAD_OF_LIBRARY)?)))
}
