//! The names and places of a JDK's files.

use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::{arch, env, paths};
use crate::cat;
use crate::os::ToPath;
use crate::release::{Layout, Release};
use crate::text::Bytes;

pub const JAVA: &str = "java";
pub const JAVAC: &str = "javac";
pub const LIBJAVA: &str = "libjava.so";
pub const LIBJLI: &str = "libjli.so";
pub const LIBJVM: &str = "libjvm.so";
/// The VM loads it for a Java agent.
pub const LIBINSTRUMENT: &str = "libinstrument.so";
pub const SPLASH_LIBRARY: &str = "libsplashscreen.so";

/// Follows the VM's name in the version text inside libjvm.
pub const PLATFORM_IN_VM_VERSION: &str = ") for linux-";

pub const TRACES_SEARCH_FOR_VM: bool = true;
pub const SEEKS_SPLASH_LIBRARY_EACH_TIME: bool = false;

pub fn home_attempts(release: &Release) -> Option<[&'static str; 2]> {
    release.trace.home_attempts
}

pub fn java_in(root: &Path) -> PathBuf {
    root.join("bin").join(JAVA)
}

/// The folder of libjava, jvm.cfg and the VMs, relative to the runtime.
pub(super) fn libraries_folder(layout: Layout) -> Bytes {
    match layout {
        Layout::PerArchitecture => cat!("lib/", arch::NAME),
        Layout::Modular => cat!("lib"),
    }
}

pub fn libraries_in(root: &Path, layout: Layout) -> PathBuf {
    paths::from_parts(&[&paths::to_bytes(root), &libraries_folder(layout)])
}

/// Where a JDK may have its own libjli: the second is for some builds of 11, and the third for 8.
pub fn launcher_folders(home: &Path) -> Vec<PathBuf> {
    let of_8 = libraries_in(home, Layout::PerArchitecture).join("jli");
    vec![home.join("lib"), home.join("lib/jli"), of_8]
}

/// The home, if `library` has been installed beside a JDK's executables.
pub fn home_of_added(library: &Path) -> Option<&Path> {
    library.parent().filter(|folder| folder.ends_with("bin"))?.parent()
}

/// The folder of jvm.cfg.
pub fn configuration_in(root: &Path, layout: Layout) -> PathBuf {
    libraries_in(root, layout)
}

/// `libraries` is the folder in which libjava was found.
pub fn layout_of(root: &Path, libraries: &Path) -> Layout {
    if libraries == libraries_in(root, Layout::Modular) {
        Layout::Modular
    } else {
        Layout::PerArchitecture
    }
}

/// The libraries to load before libjvm, each with its name in the trace. The loader finds them itself.
pub fn c_runtime_in(_libraries: &Path, _: &Release) -> Vec<(&'static str, PathBuf)> {
    Vec::new()
}

pub fn home_of_executable(executable: &Path, layout: Layout) -> Option<Bytes> {
    let path = paths::to_bytes(executable);
    if layout == Layout::Modular {
        return above(&path, ["/bin/", "/lib/"]);
    }
    // The executable lies in `bin`, or in a folder for one architecture below it.
    let (folder, _) = path.rsplit_once_str("/")?;
    if let Some(home) = folder.strip_suffix(b"/bin") {
        return Some(home.to_vec());
    }
    let (parent, _) = folder.rsplit_once_str("/")?;
    parent.strip_suffix(b"/bin").map(<[u8]>::to_vec)
}

pub fn home_of_library(library: &Path, _: Layout) -> Option<Bytes> {
    let real = library.canonicalize().ok()?;
    let added = home_of_added(&real).map(paths::to_bytes);
    added.or_else(|| above(&paths::to_bytes(&real), ["/lib/", "/bin/"]))
}

fn above(path: &[u8], folders: [&str; 2]) -> Option<Bytes> {
    let (home, _) = folders.iter().find_map(|folder| path.rsplit_once_str(folder))?;
    Some(home.to_vec())
}

/// Whether the VM could find the library that an agent's option names: in the runtime, or on the
/// loader's path. Only for use before the VM exists.
pub fn may_have_library(root: &Path, name: &str) -> bool {
    let file = cat!("lib", name, ".so").to_path();
    let variable = env::get("LD_LIBRARY_PATH").unwrap_or_default();
    root.join("lib").join(&file).exists()
        || paths::split_list(&variable).any(|folder| folder.to_path().join(&file).exists())
}

/// Whether the loader takes the absolute `path` as it stands. It has variables of its own.
pub fn is_taken_literally(path: &[u8]) -> bool {
    !path.contains(&b'$')
}
