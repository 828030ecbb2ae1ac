//! Finding the runtime's home from where the executable and this library lie.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use crate::release::{Layout, Release};
use crate::report::failure::{Cause, Failure};
use crate::report::trace::Trace;
use crate::text::{self, Bytes, BytesExt};
use crate::{os, trace};

/// The two files whose places lead to a home.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    pub executable: Option<PathBuf>,
    pub library: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct Home {
    /// The JRE: `$JDK/jre` in JDK 8, `$JDK` later.
    pub root: PathBuf,
    /// The folder of libjava.so and jvm.cfg.
    pub libraries: PathBuf,
    /// What a tool gets as `application.home`.
    pub application: Option<Bytes>,
    found_from_library: bool,
}

impl Origin {
    pub fn of_this_process(argv0: &[u8]) -> Self {
        let executable = std::fs::read_link("/proc/self/exe")
            .ok()
            .or_else(|| search_for(argv0)?.canonicalize().ok());
        Self { executable, library: os::library_path() }
    }

    fn executable_home(&self, layout: Layout) -> Option<&[u8]> {
        let path = text::of_path(self.executable.as_ref()?);
        match layout {
            Layout::Modular => above(path, ["/bin/", "/lib/"]),
            Layout::PerArchitecture => {
                let folder = path.cut_last("/")?.0;
                folder
                    .strip_suffix(b"/bin")
                    .or_else(|| folder.cut_last("/")?.0.strip_suffix(b"/bin"))
            }
        }
    }

    fn library_home(&self) -> Option<Bytes> {
        let path = self.library.as_ref()?.canonicalize().ok()?;
        above(text::of_path(&path), ["/lib/", "/bin/"]).map(<[u8]>::to_vec)
    }
}

fn above<'a>(path: &'a [u8], folders: [&str; 2]) -> Option<&'a [u8]> {
    folders.iter().find_map(|folder| Some(path.cut_last(folder)?.0))
}

/// Where a shell would have found `program`. Needed only without `/proc`.
fn search_for(program: &[u8]) -> Option<PathBuf> {
    if program.contains(&b'/') {
        return Some(program.as_path().into());
    }
    let runnable = |path: &PathBuf| {
        path.metadata().is_ok_and(|file| !file.is_dir() && file.permissions().mode() & 0o100 != 0)
    };
    let folders = os::env::get("PATH").unwrap_or_default();
    folders.split_on(b':').map(|folder| folder.as_path().join(program.as_path())).find(runnable)
}

/// The folder of libjava.so in the runtime at `root`.
pub fn libraries_in(root: &Path, layout: Layout) -> PathBuf {
    match layout {
        Layout::PerArchitecture => {
            text::path_from(&[text::of_path(root), b"lib", os::arch::NAME.as_bytes()])
        }
        Layout::Modular => text::path_from(&[text::of_path(root), b"lib"]),
    }
}

impl Home {
    pub fn find(origin: &Origin, release: &Release, trace: Trace) -> Result<Self, Failure> {
        let beside_executable = origin.executable_home(release.layout);
        let mut misses = Vec::new();
        let mut search = |base: &[u8], found_from_library: bool| {
            let jre = release.has_jre_folder.then(|| text::path_from(&[base, b"jre"]));
            [base.as_path().to_owned()].into_iter().chain(jre).find_map(|root| {
                let libraries = libraries_in(&root, release.layout);
                let libjava = libraries.join("libjava.so");
                libjava.metadata().map_err(|error| misses.push((libjava, error))).ok()?;
                // Later releases take this from the executable alone, unchecked.
                let application =
                    if release.layout == Layout::Modular { beside_executable } else { Some(base) };
                Some(Self {
                    root,
                    libraries,
                    application: application.map(<[u8]>::to_vec),
                    found_from_library,
                })
            })
        };
        let found = beside_executable
            .and_then(|base| search(base, false))
            .or_else(|| search(&origin.library_home()?, true));
        trace_search(found.as_ref(), release, trace);
        found.ok_or_else(|| {
            let text = "Error: could not find libjava.so\n\
                        Error: Could not find Java SE Runtime Environment.";
            Failure::new(text).with_status(2).because(Cause::Missing(misses))
        })
    }
}

pub fn trace_search(found: Option<&Home>, release: &Release, trace: Trace) {
    if let Some([from_executable, from_library]) = release.trace.home_attempts {
        trace!(trace, "{}", from_executable);
        if found.is_none_or(|home| home.found_from_library) {
            trace!(trace, "{}", from_library);
        }
    }
    if let Some(home) = found {
        trace!(trace, "{}{}", release.trace.home_found, home.root);
    }
}
