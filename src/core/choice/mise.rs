//! Knowing when a pin might not mean to mise what it means to us. Only plain versions in mise's usual
//! files are followed. Everything here is for noticing the rest, and none of it for evaluating that.

use std::env;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::pin::{Pin, Source};
use super::pin_formats::{self, PinFormat};
use super::{Releases, Wish};
use crate::jdks::Installed;
use crate::jdks::places::{self, Manager};
use crate::message;
use crate::os::{ToPath, files, paths};
use crate::text::Bytes;

/// The files that are followed, the strongest first.
const USUAL_FILES: [&str; 8] = [
    ".mise.local.toml",
    "mise.local.toml",
    ".mise.toml",
    "mise.toml",
    "mise/config.toml",
    ".mise/config.toml",
    ".config/mise.toml",
    ".config/mise/config.toml",
];
const RARE_FILES: [&str; 3] = [".rtx.local.toml", ".rtx.toml", ".config/mise.local.toml"];
/// mise reads more in these than `config.toml`.
const SUBFOLDERS: [&str; 3] = [".mise", "mise", ".config/mise"];
const SYSTEM_FOLDER: &str = "/etc/mise";

/// Each of these makes mise read files such as `mise.test.toml`.
const ENVIRONMENT_VARIABLES: [&str; 3] = ["MISE_ENV", "MISE_PROFILE", "MISE_ENVIRONMENT"];
const ENVIRONMENT_FILES: [&str; 2] = [".miserc.toml", ".config/miserc.toml"];
/// A variable that begins with one of these changes which files count, or what a version means.
const MEDDLING_VARIABLES: [&str; 11] = [
    "MISE_CEILING_PATHS",
    "MISE_CONFIG_FILE",
    "MISE_DEFAULT_CONFIG_FILENAME",
    "MISE_DEFAULT_TOOL_VERSIONS_FILENAME",
    "MISE_DISABLE_TOOLS",
    "MISE_ENABLE_TOOLS",
    "MISE_IDIOMATIC_",
    "MISE_IGNORED_CONFIG_PATHS",
    "MISE_JAVA_SHORTHAND_VENDOR",
    "MISE_NO_CONFIG",
    "MISE_OVERRIDE_",
];

/// The folders in which a project's files are sought: the working directory and those above it.
pub fn project_folders() -> Vec<PathBuf> {
    let Ok(start) = env::current_dir() else { return Vec::new() };
    start.ancestors().map(PathBuf::from).collect()
}

pub fn has_environments(folders: &[PathBuf]) -> bool {
    has_environment_variable() || early_settings(folders).is_some()
}

fn has_environment_variable() -> bool {
    ENVIRONMENT_VARIABLES.iter().any(|name| places::variable(name).is_some())
}

/// A file in which mise finds its environment, and the limits of its search.
fn early_settings(folders: &[PathBuf]) -> Option<PathBuf> {
    let local = folders.iter().flat_map(|folder| ENVIRONMENT_FILES.map(|name| folder.join(name)));
    let global = global_folders().into_iter().map(|folder| folder.join("miserc.toml"));
    local.chain(global).find(|file| file.is_file())
}

/// The files of a project that mise may read. Those that we do not follow come first, since we do not know
/// their rank.
pub fn files_in(project: &Path, has_environments: bool) -> Vec<PathBuf> {
    let usual = USUAL_FILES.map(|name| project.join(name));
    let mut found = Vec::from(RARE_FILES.map(|name| project.join(name)));
    for name in SUBFOLDERS {
        found.extend(files_in_own_folder(&project.join(name), has_environments));
    }
    if has_environments {
        let is_of_mise =
            |name: &[u8]| name.trim_start_with(|mark| mark == '.').starts_with(b"mise.");
        found.extend(toml_files_in(project, is_of_mise));
        found.extend(toml_files_in(&project.join(".config"), is_of_mise));
    }
    found.retain(|file| !usual.contains(file));
    found.extend(usual);
    found.retain(|file| file.is_file());
    found
}

fn files_in_own_folder(folder: &Path, has_environments: bool) -> Vec<PathBuf> {
    if !folder.is_dir() {
        return Vec::new();
    }
    let is_read = |name: &[u8]| {
        has_environments
            || name.split_str(".").skip(1).all(|part| part == b"local" || part == b"toml")
    };
    [toml_files_in(folder, is_read), toml_files_in(&folder.join("conf.d"), |_| true)].concat()
}

fn toml_files_in(folder: &Path, is_wanted: impl Fn(&[u8]) -> bool) -> Vec<PathBuf> {
    let names = files::names_in(folder).filter(|name| name.ends_with(b".toml") && is_wanted(name));
    let mut files = Vec::from_iter(names.map(|name| folder.join(name.to_path())));
    files.sort();
    files
}

fn global_folders() -> Vec<PathBuf> {
    let of_user = places::folder_of(&[
        ("MISE_CONFIG_DIR", ""),
        ("XDG_CONFIG_HOME", "mise"),
        ("", ".config/mise"),
    ]);
    of_user.into_iter().chain([SYSTEM_FOLDER.into()]).collect()
}

fn moved_global_file() -> Option<PathBuf> {
    places::variable("MISE_GLOBAL_CONFIG_FILE")
}

/// Whether the file holds a user's or a machine's default. It has no links in the path of its folder.
pub fn is_global(file: &Path) -> bool {
    let folder = file.parent().unwrap_or(file);
    if file.ends_with(".tool-versions") {
        return places::is_home_of_user(folder);
    }
    let real = |path: &Path| paths::real(path).ok();
    let own_folder =
        if folder.ends_with("conf.d") { folder.parent().unwrap_or(folder) } else { folder };
    file.extension().is_some_and(|extension| extension == "toml")
        && (global_folders().iter().any(|global| real(global) == real(own_folder))
            || moved_global_file().is_some_and(|global| real(&global) == real(file)))
}

/// Why mise might take another JDK for this pin than we would. The text completes "since".
pub fn doubt_about(pin: &Pin) -> Option<Bytes> {
    let is_for_mise = match pin.source.managers() {
        [Manager::Mise] => true,
        managers => managers.contains(&Manager::Mise) && Manager::Mise.is_in_use(),
    };
    if !is_for_mise {
        return None;
    }
    doubt_about_file(&pin.source).or_else(doubt_about_settings).or_else(|| doubt_about_names(pin))
}

fn doubt_about_file(source: &Source) -> Option<Bytes> {
    let Source::File { path, project, format } = source else { return None };
    if *format == PinFormat::ToolVersions {
        let has_several =
            pin_formats::read(path).is_ok_and(|text| format.lines_about_java(&text).count() > 1);
        if has_several {
            return Some("it has several lines for Java".into());
        }
    } else if !USUAL_FILES.iter().any(|name| project.join(name) == *path) {
        return Some("only mise knows whether it counts".into());
    }
    let locks = ["mise.lock", "mise.local.lock"].map(|name| path.with_file_name(name));
    let lock = locks
        .iter()
        .find(|lock| pin_formats::read(lock).is_ok_and(|text| text.contains_str("tools.java")))?;
    Some(message!("{} may fix another build", lock))
}

fn doubt_about_settings() -> Option<Bytes> {
    let mut names = env::vars_os()
        .filter(|(_, value)| !value.is_empty())
        .filter_map(|(name, _)| name.into_string().ok());
    if let Some(name) =
        names.find(|name| MEDDLING_VARIABLES.iter().any(|start| name.starts_with(start)))
    {
        return Some(message!("{} is set", name));
    }
    let folders = project_folders();
    let file = early_settings(&folders).or_else(|| file_that_redefines_java(&folders))?;
    Some(message!("{} may change what it means", file))
}

/// For a project that has no [`early_settings`].
fn file_that_redefines_java(folders: &[PathBuf]) -> Option<PathBuf> {
    let has_environments = has_environment_variable();
    let local = folders.iter().flat_map(|folder| files_in(folder, has_environments));
    let global = global_folders()
        .into_iter()
        .flat_map(|folder| files_in_own_folder(&folder, has_environments));
    let mut files = local.chain(global).chain(moved_global_file());
    files.find(|file| pin_formats::read(file).is_ok_and(|text| pin_formats::redefines_java(&text)))
}

/// mise keeps a link for each short name of a JDK that it has. Without one, it applies rules of its own.
fn doubt_about_names(pin: &Pin) -> Option<Bytes> {
    let is_named_by =
        |wish: &Wish, manager: Manager| manager.jdk_named(&wish.text.to_path()).is_some();
    for wish in pin.wishes() {
        if pin.source.managers().iter().any(|manager| is_named_by(wish, *manager)) {
            break;
        }
        let might_be_meant = |place: &PathBuf| {
            Installed::at(place).is_some_and(|jdk| wish.allows(jdk.version.feature))
        };
        if wish.releases == Releases::Unstated || Manager::Mise.jdks().iter().any(might_be_meant) {
            return Some(message!("mise has no JDK by the very name {}", wish.text));
        }
    }
    None
}
