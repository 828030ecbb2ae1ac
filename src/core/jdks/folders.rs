//! Recognising a JDK or JRE by its folders.

use std::path::{Path, PathBuf};

use crate::os::jdk_files::{self, LIBJAVA, LIBJLI};
use crate::os::jdk_places::{HOMES, LIBRARY_FOLDER};
use crate::os::{files, linkage, paths};
use crate::text::Bytes;

#[derive(Clone, Debug, PartialEq)]
pub struct Folders {
    /// It has no links in it.
    pub home: PathBuf,
    /// The runtime: `jre` in a JDK 8, and else the home.
    pub root: PathBuf,
    /// The folder of libjava, for whichever architecture.
    pub libraries: PathBuf,
}

impl Folders {
    /// `path` may be a home, a prefix of conda or Homebrew, a jpackage application, or an executable in `bin`.
    pub fn at(path: &Path) -> Option<Self> {
        let real = paths::real(path).ok()?;
        let folder = if real.is_dir() { &real } else { home_of_executable(&real)? };
        let mut nested = HOMES.iter().map(|home| folder.join(home)).filter(|home| home.exists());
        nested
            .find_map(|home| Self::in_home(paths::real(&home).ok()?))
            .or_else(|| Self::in_home(folder.into()))
    }

    fn in_home(home: PathBuf) -> Option<Self> {
        let has_libjava = |folder: &PathBuf| folder.join(LIBJAVA).exists();
        [home.clone(), home.join("jre")].into_iter().find_map(|root| {
            let lib = root.join(LIBRARY_FOLDER);
            // A folder such as /usr/lib is not searched, since only JDK 8 has one for its architecture.
            let inner = || {
                let is_old_runtime = root.join("lib/rt.jar").exists() || root.ends_with("jre");
                is_old_runtime
                    .then(|| files::entries_in(&lib).map(|entry| entry.path()).find(has_libjava))?
            };
            let libraries = Some(lib.clone()).filter(has_libjava).or_else(inner)?;
            Some(Self { home: home.clone(), root, libraries })
        })
    }

    /// The JDK 8 in whose `jre` folder this runtime lies.
    pub fn surrounding_jdk(&self) -> Option<Self> {
        Self::in_home(jdk_around(&self.home)?.into())
    }

    /// Whether one of these places leads to this JDK.
    pub fn is_among(&self, places: &[PathBuf]) -> bool {
        places.iter().filter_map(|place| Self::at(place)).any(|jdk| jdk.libraries == self.libraries)
    }

    /// Whether `executable`, which has no links in it, is in a `bin` folder of this JDK.
    pub fn has_executable(&self, executable: &Path) -> bool {
        [&self.home, &self.root]
            .iter()
            .any(|folder| executable.parent() == Some(&folder.join("bin")))
    }

    /// The launcher library that the JDK's `java` loads.
    pub fn launcher_library(&self) -> Option<PathBuf> {
        library_loaded_by(&jdk_files::java_in(&self.home), &self.home)
    }

    /// The name of its folder, which may tell the vendor.
    pub fn name(&self) -> Bytes {
        let outer = HOMES.iter().find(|nested| self.home.ends_with(nested));
        let depth = outer.map_or(0, |nested| Path::new(nested).components().count());
        paths::to_bytes(
            self.home.ancestors().nth(depth).and_then(Path::file_name).unwrap_or_default(),
        )
    }
}

/// The one answer to which launcher library an executable of the JDK at `home` loads, if no variable leads
/// the loader elsewhere. Where the executable's own search path does not tell, the system's is taken to
/// lead to the JDK's own library, since the executable could not start otherwise.
pub fn library_loaded_by(executable: &Path, home: &Path) -> Option<PathBuf> {
    let searched = linkage::folders_searched_by(executable).unwrap_or_default();
    let own = jdk_files::launcher_folders(home)
        .into_iter()
        .filter_map(|folder| paths::real(&folder).ok());
    searched
        .into_iter()
        .chain(own)
        .map(|folder| folder.join(LIBJLI))
        .find(|library| library.exists())
}

/// `bin/java` belongs to the folder above, and JDK 8's `jre/bin/java` to the JDK around it.
fn home_of_executable(executable: &Path) -> Option<&Path> {
    let home = executable.parent().filter(|folder| folder.ends_with("bin"))?.parent()?;
    Some(jdk_around(home).unwrap_or(home))
}

fn jdk_around(runtime: &Path) -> Option<&Path> {
    let jdk = runtime.parent()?;
    (runtime.ends_with("jre") && jdk_files::java_in(jdk).exists()).then_some(jdk)
}
