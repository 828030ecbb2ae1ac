//! Where systems, version managers and build tools put JDKs.

use std::env;
use std::path::{Path, PathBuf};

use crate::os::{absolute_path_in, files, jdk_files, jdk_places, paths};

/// A tool that installs JDKs, or gives them names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manager {
    Sdkman,
    Asdf,
    Mise,
    Jenv,
    Other,
}

/// For each tool, the variables that may move its folder of JDKs, and that folder below each. An
/// empty name stands for the user's home. The first that is set counts.
const TOOLS: [(Manager, &[(&str, &str)]); 8] = [
    (Manager::Sdkman, &[("SDKMAN_DIR", "candidates/java"), ("", ".sdkman/candidates/java")]),
    (Manager::Asdf, &[("ASDF_DATA_DIR", "installs/java"), ("", ".asdf/installs/java")]),
    (
        Manager::Mise,
        &[
            ("MISE_INSTALLS_DIR", "java"),
            ("MISE_DATA_DIR", "installs/java"),
            ("XDG_DATA_HOME", "mise/installs/java"),
            ("", ".local/share/mise/installs/java"),
        ],
    ),
    (Manager::Jenv, &[("JENV_ROOT", "versions"), ("", ".jenv/versions")]),
    (
        Manager::Other,
        &[
            ("JBANG_CACHE_DIR_JDKS", ""),
            ("JBANG_CACHE_DIR", "jdks"),
            ("JBANG_DIR", "cache/jdks"),
            ("", ".jbang/cache/jdks"),
        ],
    ),
    (Manager::Other, &[("JABBA_HOME", "jdk"), ("", ".jabba/jdk")]),
    // IntelliJ and Maven.
    (Manager::Other, &[("", ".jdks")]),
    (Manager::Other, &[("", ".m2/jdks")]),
];
const GRADLE: &[(&str, &str)] = &[("GRADLE_USER_HOME", "jdks"), ("", ".gradle/jdks")];
/// Gradle has finished unpacking a JDK that has one of these.
const GRADLE_MARKERS: [&str; 2] = [".ready", "provisioned.ok"];

/// The places of the default Java: `JAVA_HOME`, and the first `java` on `PATH`.
pub fn defaults() -> Vec<PathBuf> {
    variable("JAVA_HOME").into_iter().chain(java_on_path().next()).collect()
}

pub fn java_on_path() -> impl Iterator<Item = PathBuf> {
    let folders = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    folders.into_iter().map(|folder| folder.join(jdk_files::JAVA)).filter(|java| java.is_file())
}

/// Those that the user's own variables name.
pub fn in_variables() -> Vec<PathBuf> {
    let mut places: Vec<_> = variable("JAVA_HOME").into_iter().chain(java_on_path()).collect();
    // CI runners set `JAVA_HOME_17_X64` and its like.
    let mut named: Vec<_> = env::vars_os()
        .filter(|(name, _)| {
            name.to_str().is_some_and(|name| name.starts_with("JAVA") && name.contains("_HOME"))
        })
        .collect();
    named.sort();
    places.extend(
        named.into_iter().map(|(_, home)| PathBuf::from(home)).filter(|home| home.is_absolute()),
    );
    places
}

pub fn all() -> Vec<PathBuf> {
    let mut places = in_variables();
    places.extend(folders_of_tools().iter().flat_map(|(_, folder)| within(folder)));
    for unpacked in folder_of(GRADLE).iter().flat_map(|folder| within(folder)) {
        let is_ready = |home: &PathBuf| {
            GRADLE_MARKERS
                .iter()
                .any(|marker| home.join(marker).exists() || unpacked.join(marker).exists())
        };
        places.extend([unpacked.clone()].into_iter().chain(within(&unpacked)).filter(is_ready));
    }
    places.extend(of_system());
    places
}

/// Those that no user's home or variable has a say in.
pub fn of_system() -> Vec<PathBuf> {
    let folders = jdk_places::system_folders();
    folders.iter().flat_map(|folder| within(folder)).chain(jdk_places::registered_homes()).collect()
}

/// Those that bear this name, first in the folders of the `preferred` tools.
pub fn named(name: &Path, preferred: &[Manager]) -> Vec<PathBuf> {
    let mut folders = folders_of_tools();
    folders.sort_by_key(|(tool, _)| {
        preferred.iter().position(|one| one == tool).unwrap_or(usize::MAX)
    });
    let folders = folders.into_iter().map(|(_, folder)| folder).chain(jdk_places::system_folders());
    folders.map(|folder| folder.join(name)).filter(|place| place.exists()).collect()
}

/// The manager through whose folder an executable has been started by this path. SDKMAN's `current` is the
/// user's default, and no choice for one command.
pub fn manager_on_the_way(started_as: &Path) -> Option<Manager> {
    let path = std::path::absolute(started_as).ok()?;
    let is_on_the_way = |(tool, folder): &(Manager, PathBuf)| {
        let inside = path.strip_prefix(folder).ok();
        match (tool, inside.or_else(|| path.strip_prefix(paths::real(folder).ok()?).ok())) {
            (Manager::Other, _) | (_, None) => false,
            (Manager::Sdkman, Some(inside)) => !inside.starts_with("current"),
            (Manager::Asdf | Manager::Mise | Manager::Jenv, Some(_)) => true,
        }
    };
    folders_of_tools().into_iter().find(is_on_the_way).map(|(tool, _)| tool)
}

impl Manager {
    pub fn name(self) -> &'static str {
        match self {
            Self::Sdkman => "SDKMAN",
            Self::Asdf => "asdf",
            Self::Mise => "mise",
            Self::Jenv => "jenv",
            Self::Other => "a tool",
        }
    }

    pub fn jdks(self) -> Vec<PathBuf> {
        self.folders().flat_map(|folder| within(&folder)).collect()
    }

    pub fn jdk_named(self, name: &Path) -> Option<PathBuf> {
        self.folders().map(|folder| folder.join(name)).find(|place| place.exists())
    }

    fn folders(self) -> impl Iterator<Item = PathBuf> {
        folders_of_tools()
            .into_iter()
            .filter(move |(tool, _)| *tool == self)
            .map(|(_, folder)| folder)
    }

    pub fn is_in_use(self) -> bool {
        self.folders().any(|folder| folder.parent().is_some_and(Path::exists))
    }
}

fn folders_of_tools() -> Vec<(Manager, PathBuf)> {
    let own = TOOLS.into_iter().filter_map(|(tool, places)| Some((tool, folder_of(places)?)));
    own.chain(
        jdk_places::further_mise_folder().map(|data| (Manager::Mise, data.join("installs/java"))),
    )
    .collect()
}

pub fn home_of_user() -> Option<PathBuf> {
    variable(jdk_places::HOME_VARIABLE)
}

/// `folder` has no links in it.
pub fn is_home_of_user(folder: &Path) -> bool {
    home_of_user().is_some_and(|home| paths::real(&home).is_ok_and(|home| home == folder))
}

/// `None` also if the variable is empty.
pub fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// `tool` is a row like those of [`TOOLS`].
pub fn folder_of(tool: &[(&str, &str)]) -> Option<PathBuf> {
    tool.iter().find_map(|&(name, below)| {
        let name = if name.is_empty() { jdk_places::HOME_VARIABLE } else { name };
        Some(absolute_path_in(name)?.join(below))
    })
}

fn within(folder: &Path) -> Vec<PathBuf> {
    let mut homes: Vec<_> = files::entries_in(folder).map(|entry| entry.path()).collect();
    homes.sort();
    homes
}
