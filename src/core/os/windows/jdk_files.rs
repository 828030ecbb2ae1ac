//! The names and places of a JDK's files.

use std::path::{Path, PathBuf};

use super::paths;
use crate::release::{JDK_11, JDK_25, Layout, Release};
use crate::text::{Bytes, BytesExt};

pub const JAVA: &str = "java.exe";
pub const JAVAC: &str = "javac.exe";
pub const LIBJAVA: &str = "java.dll";
pub const LIBJLI: &str = "jli.dll";
pub const LIBJVM: &str = "jvm.dll";
pub const SPLASH_LIBRARY: &str = "splashscreen.dll";

/// Follows the VM's name in the version text inside jvm.dll.
pub const PLATFORM_IN_VM_VERSION: &str = ") for windows-";

pub const TRACES_SEARCH_FOR_VM: bool = false;
pub const SEEKS_SPLASH_LIBRARY_EACH_TIME: bool = true;

/// The C and C++ runtimes that vendors ship, in the order of loading. The number is the release
/// from which every build seeks the file; in earlier ones it depends on the vendor's compiler.
const C_RUNTIME: [(&str, &str, u32); 7] = [
    ("CRT", "msvcr100.dll", u32::MAX),
    ("CRT", "msvcr120.dll", u32::MAX),
    ("CRT", "vcruntime140.dll", JDK_11.first.feature),
    ("CRT", "vcruntime140_1.dll", 17),
    ("PRT", "msvcp100.dll", u32::MAX),
    ("PRT", "msvcp120.dll", u32::MAX),
    ("PRT", "msvcp140.dll", JDK_11.first.feature),
];

pub fn home_attempts(release: &Release) -> Option<[&'static str; 2]> {
    let [mut from_executable, from_library] = release.trace.home_attempts?;
    if release.first >= JDK_25.first {
        from_executable = "Attempt to get JDK installation root path from launcher executable path";
    }
    Some([from_executable, from_library])
}

/// Where a JDK may have its own jli.dll.
pub fn launcher_folders(home: &Path) -> Vec<PathBuf> {
    vec![home.join("bin")]
}

/// The DLL always takes the place of the JDK's own.
pub fn home_of_added(_library: &Path) -> Option<&Path> {
    None
}

pub fn java_in(root: &Path) -> PathBuf {
    root.join("bin").join(JAVA)
}

/// The folder of java.dll and the VMs.
pub fn libraries_in(root: &Path, _: Layout) -> PathBuf {
    paths::from_parts(&[&paths::to_bytes(root), b"bin"])
}

/// The folder of jvm.cfg.
pub fn configuration_in(root: &Path, layout: Layout) -> PathBuf {
    let folder = if layout == Layout::Modular { "lib" } else { r"lib\amd64" };
    paths::from_parts(&[&paths::to_bytes(root), folder.as_bytes()])
}

pub fn layout_of(root: &Path, _libraries: &Path) -> Layout {
    let is_old = configuration_in(root, Layout::PerArchitecture).exists();
    if is_old { Layout::PerArchitecture } else { Layout::Modular }
}

/// The libraries to load before jvm.dll if they are there, each with its name in the trace.
pub fn c_runtime_in(libraries: &Path, release: &Release) -> Vec<(&'static str, PathBuf)> {
    let sought = |(label, name, since): (_, &str, u32)| {
        let path = libraries.join(name);
        let may_have_it = since < u32::MAX || release.layout == Layout::PerArchitecture;
        (release.first.feature >= since || may_have_it && path.exists()).then_some((label, path))
    };
    C_RUNTIME.into_iter().filter_map(sought).collect()
}

/// The path without its last two parts, whatever they are called.
pub fn home_of_executable(executable: &Path, _: Layout) -> Option<Bytes> {
    let path = paths::to_bytes(executable);
    let folder = paths::without_final_separator(paths::folder_of(&path));
    let home = paths::without_final_separator(paths::folder_of(folder));
    (!home.is_empty()).then(|| home.to_vec())
}

/// JDK 8 asks the registry instead.
pub fn home_of_library(library: &Path, layout: Layout) -> Option<Bytes> {
    home_of_executable(library, layout).filter(|_| layout == Layout::Modular)
}

/// Whether the VM could find the library that an agent's option names: in the runtime, or where
/// Windows looks for DLLs.
pub fn may_have_library(root: &Path, name: &str) -> bool {
    let file = format!("{name}.dll");
    let variable = std::env::var_os("PATH").unwrap_or_default();
    let beside_executable = std::env::current_exe().map(|path| path.with_file_name(""));
    let mut folders = [root.join("bin"), ".".into()]
        .into_iter()
        .chain(beside_executable)
        .chain(std::env::split_paths(&variable));
    folders.any(|folder| folder.join(&file).exists())
}

/// Whether the loader takes the absolute `path` as it stands. It may add an extension.
pub fn is_taken_literally(path: &[u8]) -> bool {
    path.ends_with_ignoring_case(".dll")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_home_is_two_levels_up() {
        for (executable, home) in [
            (r"C:\jdk\any\java.exe", Some(r"C:\jdk")),
            (r"C:\bin\java.exe", Some("C:")),
            (r"C:\java.exe", None),
        ] {
            assert_eq!(
                home_of_executable(Path::new(executable), Layout::Modular),
                home.map(Bytes::from)
            );
        }
    }
}
