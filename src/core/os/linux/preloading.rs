//! Having the dynamic loader put a library into another program.

use std::fs::File;
use std::io;
use std::os::fd::RawFd;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::process::Inherited;
use super::{files, paths};
use crate::cat;
use crate::text::Bytes;

pub const VARIABLE: &str = "LD_PRELOAD";

/// A name for a library that the loader can take, which holds for as long as this value lives.
///
/// The loader splits its list at blanks and colons, expands `$`, and knows no quotes. So a path with one
/// of these is reached through an open descriptor of its folder.
pub struct Preload {
    name: PathBuf,
    folder: Option<Inherited>,
}

impl Preload {
    /// For a child or an exec, which inherits the descriptor. This process may end at once.
    pub fn for_next_program(library: &Path) -> io::Result<Self> {
        Self::new(library, || Ok("/proc/self".into()))
    }

    /// For a child and all that it starts. Those may close their descriptors, so the name leads to that of
    /// this process.
    pub fn for_descendants(library: &Path) -> io::Result<Self> {
        Self::new(library, files::folder_of_this_process)
    }

    fn new(library: &Path, process: fn() -> io::Result<PathBuf>) -> io::Result<Self> {
        library.metadata()?;
        let is_plain = paths::to_bytes(library).find_byteset(" :$").is_none();
        let (Some(folder), Some(file), false) = (library.parent(), library.file_name(), is_plain)
        else {
            return Ok(Self { name: library.into(), folder: None });
        };
        let folder = Inherited::new(&File::open(folder)?)?;
        let name = process()?.join("fd").join(folder.number().to_string()).join(file);
        // Without `/proc` the name leads nowhere.
        name.metadata()?;
        Ok(Self { name, folder: Some(folder) })
    }

    /// The value of the variable, with the `others` that it has. This library comes last, since
    /// sanitizers and allocators insist on being first.
    pub fn after(&self, others: Option<&[u8]>) -> Bytes {
        match others.filter(|others| !others.is_empty()) {
            Some(others) => cat!(others, paths::LIST_SEPARATOR, self.name),
            None => cat!(self.name),
        }
    }

    pub(super) fn descriptor(&self) -> Option<RawFd> {
        self.folder.as_ref().map(Inherited::number)
    }
}

/// The library's real place, if the loader knows it by a descriptor of its folder.
pub(super) fn place_behind(name: &Path) -> Option<PathBuf> {
    let folder = name.parent().filter(|folder| folder.starts_with("/proc"))?;
    Some(paths::real(folder).ok()?.join(name.file_name()?))
}
