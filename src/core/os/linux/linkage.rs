//! What an executable or library asks of the dynamic loader.

#![forbid(unsafe_code)]

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use object::LittleEndian;
use object::elf::{self, FileHeader64};
pub use object::elf::{EM_AARCH64, EM_X86_64};
use object::read::elf::{Dyn, FileHeader};

use super::jdk_files::LIBJLI;
use super::{paths, trust};
use crate::os::ToPath;

/// A JDK's executables take some KiB. No more than this is read of any.
const LARGEST_LAUNCHER: u64 = 16 << 20;

pub struct Linkage<'a> {
    pub machine: u16,
    pub needed: Vec<&'a [u8]>,
    /// The RUNPATH, or else the RPATH.
    search_path: &'a [u8],
}

impl<'a> Linkage<'a> {
    pub fn of(content: &'a [u8]) -> Option<Self> {
        let header = FileHeader64::<LittleEndian>::parse(content).ok()?;
        let order = header.endian().ok()?;
        let sections = header.sections(order, content).ok()?;
        let (entries, names) = sections.dynamic(order, content).ok()??;
        let names = sections.strings(order, content, names).ok()?;
        let texts = |tag| {
            let tagged = entries.iter().filter(move |entry| entry.tag32(order) == Some(tag));
            tagged.filter_map(|entry| entry.string(order, names).ok())
        };
        Some(Self {
            machine: header.e_machine(order),
            needed: texts(elf::DT_NEEDED).collect(),
            search_path: texts(elf::DT_RUNPATH)
                .chain(texts(elf::DT_RPATH))
                .next()
                .unwrap_or_default(),
        })
    }
}

/// The folders in which `executable` has the loader seek the launcher library, in order and without
/// links. `None` if the file is no program that needs this library.
pub fn folders_searched_by(executable: &Path) -> Option<Vec<PathBuf>> {
    // The loader goes by the real file.
    let real = paths::real(executable).ok()?;
    let mut content = Vec::new();
    File::open(&real).ok()?.take(LARGEST_LAUNCHER).read_to_end(&mut content).ok()?;
    let linkage =
        Linkage::of(&content).filter(|linkage| linkage.needed.contains(&LIBJLI.as_bytes()))?;
    let origin = real.parent().filter(|_| !trust::raises_privileges(&real));
    Some(folders_in(linkage.search_path, origin))
}

/// `origin` is the executable's folder, and `None` if the loader would not trust that.
fn folders_in(search_path: &[u8], origin: Option<&Path>) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for entry in paths::split_list(search_path) {
        let entry = entry.replace("${ORIGIN}", "$ORIGIN");
        // Only the loader knows its other variables, so nothing is known from here on.
        if entry.replace("$ORIGIN", "").contains(&b'$') {
            break;
        }
        let folder = match origin {
            Some(origin) => entry.replace("$ORIGIN", paths::to_bytes(origin)).to_path(),
            None => entry.to_path(),
        };
        if folder.is_absolute() {
            folders.extend(paths::real(&folder));
        }
    }
    folders
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_path_is_read_as_the_loader_reads_it() -> std::io::Result<()> {
        let folder = tempfile::tempdir()?;
        let home = paths::real(folder.path())?;
        let [bin, lib] = ["bin", "lib"].map(|name| home.join(name));
        std::fs::create_dir(&bin)?;
        std::fs::create_dir(&lib)?;
        let mixed = format!("$ORIGIN:{}", lib.display());
        for (search_path, origin, expected) in [
            ("$ORIGIN:$ORIGIN/../lib", Some(&*bin), vec![&bin, &lib]),
            ("${ORIGIN}/../lib:/absent:relative::$ORIGIN/.", Some(&bin), vec![&lib, &bin]),
            ("$ORIGIN/../$LIB:$ORIGIN", Some(&bin), vec![]),
            (&mixed, None, vec![&lib]),
            ("", Some(&bin), vec![]),
        ] {
            let found = folders_in(search_path.as_bytes(), origin);
            assert_eq!(Vec::from_iter(&found), expected, "{search_path}");
        }
        Ok(())
    }
}
