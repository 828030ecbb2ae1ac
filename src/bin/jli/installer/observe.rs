//! Reading an [`Installation`] from a JDK's files, or from what is left of one. Nothing is changed.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jli_core::installation::identity;
use jli_core::jdks;
use jli_core::os::jdk_files::{self, LIBJAVA};
use jli_core::os::jdk_places::LIBRARY_FOLDER;
use jli_core::os::{files, paths};
use jli_core::text::Bytes;

use super::folder::{Folder, RETIRED};
use super::installation::{Bin, Build, Conf, Installation, Launcher, Library, OwnPlace, Way};
use crate::{os, package};

/// `libraries` is the folder of the JDK's libjava, and `shipped` the content of this package's library.
pub fn observe(home: &Path, libraries: Option<&Path>, shipped: &[u8]) -> Result<Installation> {
    let library_folders = folders_named(LIBRARY_FOLDER, 2, home, libraries);
    let mut bin_folders = folders_named("bin", 0, home, libraries);
    bin_folders.retain(|bin| !library_folders.contains(bin));

    let is_link_to_a_copy = |folder: &Folder| {
        let real = folder.library().is_symlink().then(|| paths::real(&folder.library()).ok());
        real.flatten().is_some_and(|real| library_folders.iter().any(|one| one.library() == real))
    };
    let mut own = Vec::new();
    let mut bins = Vec::new();
    let mut taken_bin = None;
    for folder in library_folders.iter().chain(&bin_folders) {
        let mut place = read_place(folder, shipped)?;
        if bin_folders.contains(folder) {
            let added = added_in(&place);
            let is_taken = added.is_none() && folder.library().symlink_metadata().is_ok();
            taken_bin = taken_bin.or(is_taken.then_some(folder));
            bins.push(Bin { folder: folder.clone(), added });
            if !is_taken {
                continue;
            }
        }
        if is_link_to_a_copy(folder) {
            place.library = Library::Absent;
        }
        own.push(place);
    }
    let has_added = bins.iter().any(|bin| bin.added.is_some());
    own.retain(|place| {
        place.library != Library::Absent
            || place.is_marked()
            || place.conf_backup.is_some()
            || has_added && place.conf.is_some()
    });

    let in_the_way = own.iter().find(|place| place.lacks_original()).map(|place| &place.folder);
    let obstacle = match in_the_way.or(taken_bin) {
        Some(folder) => Some(format!("{} came with it", folder.library().display())),
        None => {
            os::obstacle_to_adding(home, &Vec::from_iter(bins.iter().map(|bin| &*bin.folder.0)))
        }
    };
    let known = own.iter().map(|place| &place.folder).chain(&bin_folders);
    Ok(Installation {
        home: home.into(),
        way: obstacle.map_or(Way::Beside, Way::Replacing),
        launchers: launchers_in(home, &own),
        untidy: known.filter(|folder| has_leftovers(folder)).cloned().collect(),
        own,
        bins,
    })
}

/// The folders of this name in the home and its `jre`, and those up to `depth` levels below them.
fn folders_named(name: &str, depth: u32, home: &Path, libraries: Option<&Path>) -> Vec<Folder> {
    let mut found = Vec::new();
    for root in [home, &home.join("jre")] {
        list_folders(root.join(name), depth, &mut found);
    }
    // A conda prefix may hold another runtime, or this command's own library.
    let of_package = package::library().ok();
    found.retain(|path| {
        let folder = Folder(path.clone());
        let is_foreign = Some(path.as_path()) != libraries && path.join(LIBJAVA).exists();
        let is_of_package = of_package == Some(folder.library()) && !folder.backup().exists();
        !is_foreign && !is_of_package
    });
    let mut real = Vec::from_iter(found.iter().filter_map(|path| paths::real(path).ok()));
    real.sort();
    real.dedup();
    real.into_iter().map(Folder).collect()
}

fn list_folders(folder: PathBuf, depth: u32, found: &mut Vec<PathBuf>) {
    let Ok(entries) = fs::read_dir(&folder) else { return };
    found.push(folder);
    for entry in entries.flatten() {
        if depth > 0 && entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            list_folders(entry.path(), depth - 1, found);
        }
    }
}

/// A half-replaced library counts as it will be once the folder has been tidied.
fn read_place(folder: &Folder, shipped: &[u8]) -> Result<OwnPlace> {
    let library = if folder.is_half_replaced() { folder.displaced() } else { folder.library() };
    let conf = read_if_present(&folder.conf())?.map(|text| Conf {
        text,
        is_link: folder.conf().is_symlink(),
        shares_backup: os::is_same_file(&folder.conf(), &folder.conf_backup()),
    });
    Ok(OwnPlace {
        folder: folder.clone(),
        library: read_library(&library, shipped)?,
        has_backup: folder.backup().symlink_metadata().is_ok(),
        conf,
        conf_backup: read_if_present(&folder.conf_backup())?,
        accepted: read_if_present(&folder.accepted())?,
    })
}

pub fn read_library(path: &Path, shipped: &[u8]) -> Result<Library> {
    let content = read_if_present(path)?.filter(|_| path.exists());
    let Some(content) = content else { return Ok(Library::Absent) };
    Ok(match identity::version_in(&content) {
        Some(version) => Library::Ours(Build { version, is_current: content == shipped }),
        None => Library::Stock,
    })
}

/// A link that leads nowhere is present, and empty.
pub fn read_if_present(path: &Path) -> Result<Option<Bytes>> {
    match fs::read(path) {
        Ok(content) => Ok(Some(content)),
        Err(_) if path.symlink_metadata().is_err() => Ok(None),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Some(Bytes::new())),
        Err(error) => Err(error).with_context(|| format!("cannot read {}", path.display())),
    }
}

/// Tools take each executable file in `bin` for a program, so an added library must not be one.
fn added_in(bin: &OwnPlace) -> Option<Build> {
    let path = bin.folder.library();
    match &bin.library {
        Library::Ours(build) if !bin.has_backup && !path.is_symlink() => Some(Build {
            is_current: build.is_current && !os::is_executable(&path),
            ..build.clone()
        }),
        _ => None,
    }
}

fn has_leftovers(folder: &Folder) -> bool {
    folder.temporary_files().iter().any(|file| file.symlink_metadata().is_ok())
        || files::names_in(&folder.0).any(|name| name.starts_with(RETIRED.as_bytes()))
}

fn launchers_in(home: &Path, own: &[OwnPlace]) -> Vec<Launcher> {
    let roots = [home.to_owned(), home.join("jre")];
    let launcher = |root: PathBuf| {
        let java = Some(jdk_files::java_in(&root)).filter(|java| java.exists())?;
        Some(Launcher { library: library_of(&java, &root, own), java })
    };
    roots.into_iter().filter_map(launcher).collect()
}

/// The library that an executable of `home` loads. A link to one of the `own` places stands for that place.
pub fn library_of(executable: &Path, home: &Path, own: &[OwnPlace]) -> Option<PathBuf> {
    let library = jdks::library_loaded_by(executable, home)?;
    let real = paths::real(&library).ok();
    Some(
        real.filter(|real| own.iter().any(|place| place.folder.library() == *real))
            .unwrap_or(library),
    )
}
