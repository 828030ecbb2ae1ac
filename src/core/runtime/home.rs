//! Finding the runtime's home from where the executable and this library lie.

use std::io;
use std::path::PathBuf;

use crate::os::{self, ToPath, jdk_files, other_jres, paths};
use crate::release::{Layout, Release};
use crate::report::failure::{Cause, Failure};
use crate::report::trace::Trace;
use crate::text::Bytes;
use crate::{message, trace};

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
    /// The folder of libjava and the VMs.
    pub libraries: PathBuf,
    /// What a tool gets as `application.home`.
    pub application: Option<Bytes>,
    found_from_library: bool,
}

/// Where libjava was sought in vain.
type Misses = Vec<(PathBuf, io::Error)>;

impl Origin {
    pub fn of_this_process(argv0: &[u8]) -> Self {
        Self { executable: os::process::executable(argv0), library: os::library::own_path() }
    }
}

impl Home {
    pub fn find(origin: &Origin, release: &Release, trace: Trace) -> Result<Self, Failure> {
        let mut misses = Vec::new();
        let found = Self::search(origin, release, &mut misses);
        trace_search(found.as_ref(), release, trace);
        found.ok_or_else(|| {
            Failure::new("Error: Could not find Java SE Runtime Environment.")
                .after(message!("Error: could not find {}", jdk_files::LIBJAVA))
                .with_status(2)
                .because(Cause::Missing(misses))
        })
    }

    /// The last resort, after `find` has ended in `failure`: the system's own JRE, taken on trust.
    pub fn registered(
        origin: &Origin,
        dot_version: &[u8],
        release: &Release,
        failure: Failure,
    ) -> Result<Self, Failure> {
        let root = match other_jres::registered(dot_version, release.layout) {
            Some(Ok(root)) => root,
            Some(Err(complaint)) => return Err(failure.after(complaint)),
            None => return Err(failure),
        };
        let executable = origin.executable.as_deref();
        Ok(Self {
            libraries: jdk_files::libraries_in(&root, release.layout),
            application: executable
                .and_then(|path| jdk_files::home_of_executable(path, release.layout)),
            root,
            found_from_library: false,
        })
    }

    fn search(origin: &Origin, release: &Release, misses: &mut Misses) -> Option<Self> {
        let executable = origin.executable.as_deref();
        let beside_executable =
            executable.and_then(|path| jdk_files::home_of_executable(path, release.layout));
        if let Some(base) = &beside_executable
            && let Some(home) = Self::below(base, release, misses)
        {
            return Some(home);
        }
        let base = jdk_files::home_of_library(origin.library.as_deref()?, release.layout)?;
        let mut home = Self::below(&base, release, misses)?;
        home.found_from_library = true;
        if release.layout == Layout::Modular {
            // Later releases take this from the executable alone, unchecked.
            home.application = beside_executable;
        }
        Some(home)
    }

    fn below(base: &[u8], release: &Release, misses: &mut Misses) -> Option<Self> {
        let mut roots = vec![base.to_path()];
        if release.has_jre_folder {
            roots.push(paths::from_parts(&[base, b"jre"]));
        }
        for root in roots {
            let libraries = jdk_files::libraries_in(&root, release.layout);
            let libjava = libraries.join(jdk_files::LIBJAVA);
            if let Err(error) = libjava.metadata() {
                misses.push((libjava, error));
                continue;
            }
            let application = Some(base.to_vec());
            return Some(Self { root, libraries, application, found_from_library: false });
        }
        None
    }
}

pub fn trace_search(found: Option<&Home>, release: &Release, trace: Trace) {
    if let Some([from_executable, from_library]) = jdk_files::home_attempts(release) {
        trace!(trace, "{}", from_executable);
        if found.is_none_or(|home| home.found_from_library) {
            trace!(trace, "{}", from_library);
        }
    }
    if let Some(home) = found {
        trace!(trace, "{}{}", release.trace.home_found, home.root);
    }
    trace.flush(release);
}
