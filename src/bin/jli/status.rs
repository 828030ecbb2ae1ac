//! `jli status`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use jli_core::formats::assignments;
use jli_core::installation::settings::NAMES;
use jli_core::installation::sources::{self, Source};
use jli_core::jdks::{self, PassedOver, Unfit, places};
use serde_json::{Value, json};

use crate::config;
use crate::installer::every_jdk;
use crate::installer::folder::Folder;
use crate::installer::installation::{Installation, Library, OwnPlace};
use crate::installer::list::List;
use crate::installer::observe;
use crate::installer::one_jdk::installation_of;
use crate::jdk::Jdk;
use crate::os;
use crate::output::warn;

struct Description {
    jdk: Jdk,
    loaded: Vec<LibraryFile>,
    /// The copies of our library that nothing loads.
    unused: Vec<LibraryFile>,
}

struct LibraryFile {
    path: PathBuf,
    library: Library,
    /// It lies beside the executables, and the JDK's own library is untouched.
    is_added: bool,
    has_backup: bool,
    /// `jli install` has been run, whatever has happened since.
    is_marked: bool,
    /// One of the programs that load it.
    loader: Option<PathBuf>,
    settings: Vec<(&'static str, String)>,
}

/// Tells whether there is a JDK, none was left out, and each one is wholly on our library.
pub fn show(path: Option<&Path>, as_json: bool) -> Result<bool> {
    let list = if path.is_some() { List::default() } else { List::read() };
    let (jdks, passed_over) = match path {
        Some(path) => (vec![Jdk::at(path)?], Vec::new()),
        None => discover(&list.installed),
    };
    for PassedOver { folders, reason } in &passed_over {
        warn(&every_jdk::left_out(&folders.home, reason, "status"));
    }
    let described: Vec<_> = jdks.into_iter().map(Description::of).collect::<Result<_>>()?;
    if as_json {
        say!("{:#}", Value::from_iter(described.iter().map(Description::json)));
    } else {
        if described.is_empty() {
            say!("no JDK found; name one: jli status JDK");
        }
        described.iter().for_each(Description::print);
        if list.future.is_some() {
            say!("jli refresh also installs into the JDKs that appear later");
        }
    }
    Ok(!described.is_empty()
        && passed_over.is_empty()
        && described.iter().all(Description::is_wholly_ours))
}

impl Description {
    fn of(jdk: Jdk) -> Result<Self> {
        let found = installation_of(&jdk)?;
        let mut loaded: Vec<LibraryFile> = Vec::new();
        for (loader, path) in loads_in(&found) {
            if loaded.iter().all(|known| known.path != path) {
                loaded.push(LibraryFile::read(path, loader, &found)?);
            }
        }
        let replaced = found.own.iter().filter(|place| place.is_ours()).map(|place| &place.folder);
        let ours = found.added().map(|bin| &bin.folder).chain(replaced).map(Folder::library);
        let unused = ours.filter(|path| loaded.iter().all(|known| known.path != *path));
        let unused =
            unused.map(|path| LibraryFile::read(path, None, &found)).collect::<Result<_>>()?;
        Ok(Self { jdk, loaded, unused })
    }

    fn is_wholly_ours(&self) -> bool {
        !self.loaded.is_empty() && self.loaded.iter().all(|file| file.version().is_some())
    }

    fn json(&self) -> Value {
        json!({
            "home": self.jdk.home().to_string_lossy(),
            "release": self.jdk.version.feature,
            "libraries": Value::from_iter(self.loaded.iter().map(LibraryFile::json)),
            "unused": Value::from_iter(self.unused.iter().map(LibraryFile::json)),
        })
    }

    fn print(&self) {
        let home = self.jdk.home();
        let short = |path: &Path| path.strip_prefix(home).unwrap_or(path).display().to_string();
        say!("{} (JDK {})", home.display(), self.jdk.version.feature);
        let is_mixed =
            !self.is_wholly_ours() && self.loaded.iter().any(|file| file.version().is_some());
        for file in &self.loaded {
            let loader = file.loader.as_deref().filter(|_| is_mixed);
            let user = loader.map(|loader| format!(" (loaded by {})", short(loader)));
            say!("  {}: {}{}", short(&file.path), file.state(), user.unwrap_or_default());
            file.print_settings();
        }
        for file in &self.unused {
            say!("  {}: {}, but nothing loads it", short(&file.path), file.state());
        }
    }
}

/// Each program of the JDK with the library that it loads, `java` first. If that does not tell, as in a
/// runtime without executables, the places of the JDK's own library stand for it.
fn loads_in(found: &Installation) -> Vec<(Option<PathBuf>, PathBuf)> {
    let mut loads = Vec::new();
    for launcher in &found.launchers {
        loads
            .extend(launcher.library.clone().map(|library| (Some(launcher.java.clone()), library)));
    }
    for bin in &found.bins {
        let home = Folder::of_file(&bin.folder.0).0;
        for tool in os::launchers_in(&bin.folder.0) {
            loads.extend(
                observe::library_of(&tool, &home, &found.own).map(|library| (Some(tool), library)),
            );
        }
    }
    let application = os::application_around(&found.home);
    if application.is_some() || loads.is_empty() {
        let is_shown =
            |place: &&OwnPlace| place.library != Library::Absent || !found.has_own_library();
        loads.extend(
            found
                .own
                .iter()
                .filter(is_shown)
                .map(|place| (application.clone(), place.folder.library())),
        );
    }
    loads
}

impl LibraryFile {
    fn read(path: PathBuf, loader: Option<PathBuf>, found: &Installation) -> Result<Self> {
        let folder = Folder::of_file(&path);
        let place = found.own.iter().find(|place| place.folder == folder);
        let library = observe::read_library(&path, &[])?;
        let has_backup = folder.backup().symlink_metadata().is_ok();
        let conf = observe::read_if_present(&sources::file_of_jdk(&path))?.unwrap_or_default();
        let stored = |&name: &&'static str| {
            Some((name, String::from_utf8_lossy(assignments::value_in(&conf, name)?).into_owned()))
        };
        Ok(Self {
            is_added: matches!(library, Library::Ours(_))
                && place.is_none()
                && jli_core::os::jdk_files::home_of_added(&path).is_some(),
            has_backup,
            is_marked: place.is_some_and(OwnPlace::is_marked),
            settings: NAMES.iter().filter_map(stored).collect(),
            path,
            library,
            loader,
        })
    }

    fn version(&self) -> Option<&str> {
        match &self.library {
            Library::Ours(build) => Some(&build.version),
            Library::Absent | Library::Stock => None,
        }
    }

    fn json(&self) -> Value {
        let backup = Folder::of_file(&self.path).backup();
        json!({
            "path": self.path.to_string_lossy(),
            "library": if self.version().is_some() { "jli" } else { "stock" },
            "version": self.version(),
            "way": self.version().map(|_| if self.is_added { "beside" } else { "replaced" }),
            "backup": self.has_backup.then(|| backup.to_string_lossy()),
            "settings": Value::from_iter(self.settings.iter().cloned()),
        })
    }

    fn state(&self) -> String {
        const AGAIN: &str = "install or uninstall again";
        match &self.library {
            Library::Ours(build) if self.is_added => {
                format!("jli {}, added beside stock", build.version)
            }
            Library::Ours(build) if self.has_backup => {
                format!("jli {}, in place of stock", build.version)
            }
            Library::Ours(build) => format!("jli {}, with no original kept", build.version),
            Library::Absent => format!("missing; {AGAIN}"),
            Library::Stock if self.has_backup => {
                format!("stock, replaced since jli install; {AGAIN}")
            }
            Library::Stock if self.is_marked => {
                format!("stock, since jli refresh took ours out; {AGAIN}")
            }
            Library::Stock => "stock".into(),
        }
    }

    fn print_settings(&self) {
        let sources = sources::Sources::read(Some(&self.path)).ok();
        for (name, value) in &self.settings {
            let winner = sources.as_ref().and_then(|sources| sources.stated(name));
            let overriding = winner.filter(|winner| {
                !matches!(winner.source, Source::Jdk(_)) && winner.value != value.as_bytes()
            });
            let remark = overriding
                .map(|winner| format!(" (overridden by {})", config::describe(&winner.source)));
            say!("    {name}={value}{}", remark.unwrap_or_default());
        }
    }
}

/// Also the `listed` JDKs and the default one if they have this library, though they may be no more than
/// an application's runtime.
fn discover(listed: &[PathBuf]) -> (Vec<Jdk>, Vec<PassedOver>) {
    let (fit, mut passed_over) = jdks::survey(&places::all());
    let mut jdks = Vec::from_iter(fit.into_iter().map(|jdk| Jdk::from(jdk.folders)));
    // `refresh` leaves out a JDK that another user can change, though it is listed.
    let is_changeable = |home: &Path| {
        let mut others = passed_over.iter().filter(|other| other.folders.home == home);
        others.any(|other| matches!(other.reason, Unfit::Changeable(_)))
    };
    let listed = listed.iter().filter(|home| !is_changeable(home));
    let listed = Vec::from_iter(listed.filter_map(|home| Jdk::at(home).ok()));
    for named in Jdk::in_environment().into_iter().chain(listed) {
        let libraries = &named.folders.libraries;
        let is_missing = jdks.iter().all(|known| known.folders.libraries != *libraries);
        if is_missing && installation_of(&named).is_ok_and(|found| found.is_installed()) {
            passed_over.retain(|other| other.folders.libraries != *libraries);
            jdks.push(named);
        }
    }
    (jdks, passed_over)
}
