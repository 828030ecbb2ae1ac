//! `jli status`.

use std::env;
use std::path::Path;

use anyhow::Result;
use jli_core::formats::assignments;
use jli_core::installation::settings::{self, NAMES};
use jli_core::jdks::{self, PassedOver, places};
use serde_json::{Value, json};

use crate::every_jdk;
use crate::jdk::Jdk;
use crate::output::warn;
use crate::slot::{self, Slot};

struct LibraryCopy {
    slot: Slot,
    /// It lies beside the executables, and the JDK's own library is untouched.
    is_added: bool,
    version: Option<String>,
    settings: Vec<(&'static str, String)>,
}

/// Tells whether there is a JDK, none was left out, and each one is wholly on our library.
pub fn show(path: Option<&Path>, as_json: bool) -> Result<bool> {
    let (jdks, passed_over) = match path {
        Some(path) => (vec![Jdk::at(path)?], Vec::new()),
        None => discover(),
    };
    for PassedOver { folders, reason } in &passed_over {
        warn(&every_jdk::left_out(&folders.home, reason, "status"));
    }
    let mut described = Vec::new();
    for jdk in &jdks {
        let libraries = jdk.libraries_in_use().into_iter().map(|slot| LibraryCopy::read(slot, jdk));
        described.push((jdk, libraries.collect::<Result<Vec<_>>>()?));
    }
    let is_ours = |libraries: &[LibraryCopy]| {
        !libraries.is_empty() && libraries.iter().all(|one| one.version.is_some())
    };
    let are_all_ours = !jdks.is_empty()
        && passed_over.is_empty()
        && described.iter().all(|(_, libraries)| is_ours(libraries));
    if as_json {
        let object = |(jdk, libraries): &(&Jdk, Vec<LibraryCopy>)| {
            let libraries = Value::from_iter(libraries.iter().map(LibraryCopy::json));
            json!({
                "home": jdk.home.to_string_lossy(),
                "release": jdk.version.feature,
                "libraries": libraries,
            })
        };
        say!("{:#}", Value::from_iter(described.iter().map(object)));
        return Ok(are_all_ours);
    }
    if described.is_empty() {
        say!("no JDK found; name one: jli status JDK");
    }
    for (jdk, libraries) in described {
        say!("{} (JDK {})", jdk.home.display(), jdk.version.feature);
        libraries.iter().for_each(|library| library.print(&jdk.home));
    }
    Ok(are_all_ours)
}

impl LibraryCopy {
    fn read(slot: Slot, jdk: &Jdk) -> Result<Self> {
        let conf = slot::read_or_empty(&settings::file_of(&slot.library))?;
        let stored = |&name: &&'static str| {
            Some((name, String::from_utf8_lossy(assignments::value_in(&conf, name)?).into_owned()))
        };
        Ok(Self {
            is_added: jdk.copies.added().iter().any(|added| added.folder == slot.folder),
            version: slot.our_version()?,
            settings: NAMES.iter().filter_map(stored).collect(),
            slot,
        })
    }

    fn json(&self) -> Value {
        json!({
            "path": self.slot.library.to_string_lossy(),
            "library": if self.version.is_some() { "jli" } else { "stock" },
            "version": self.version,
            "way": self.version.as_ref().map(|_| if self.is_added { "beside" } else { "replaced" }),
            "backup": self.slot.has_backup().then(|| self.slot.backup.to_string_lossy()),
            "settings": Value::from_iter(self.settings.iter().cloned()),
        })
    }

    fn print(&self, home: &Path) {
        let state = match (&self.version, self.slot.has_backup()) {
            (Some(version), _) if self.is_added => format!("jli {version}, added beside stock"),
            (Some(version), true) => format!("jli {version}, in place of stock"),
            (Some(version), false) => format!("jli {version}, with no original kept"),
            (None, _) if !self.slot.library.exists() => {
                "missing; install or uninstall again".into()
            }
            (None, true) => "stock, replaced since jli install; install or uninstall again".into(),
            (None, false) if self.slot.is_marked() => {
                "stock, since jli refresh took ours out; install or uninstall again".into()
            }
            (None, false) => "stock".into(),
        };
        say!(
            "  {}: {state}",
            self.slot.library.strip_prefix(home).unwrap_or(&self.slot.library).display()
        );
        for (name, value) in &self.settings {
            let overridden = env::var_os(name)
                .is_some_and(|variable| !variable.is_empty() && variable != value.as_str());
            say!(
                "    {name}={value}{}",
                if overridden { " (overridden in this environment)" } else { "" }
            );
        }
    }
}

/// Also the default one if it is on this library, though it may be no more than an application's runtime.
fn discover() -> (Vec<Jdk>, Vec<PassedOver>) {
    let (fit, mut passed_over) = jdks::survey(&places::all());
    let mut jdks = Vec::from_iter(fit.into_iter().map(|jdk| Jdk::from(jdk.folders)));
    let is_missing = |jdk: &Jdk| jdks.iter().all(|known| known.libraries != jdk.libraries);
    if let Some(default) =
        Jdk::in_environment().filter(|jdk| is_missing(jdk) && jdk.copies.is_installed())
    {
        passed_over.retain(|other| other.folders.libraries != default.libraries);
        jdks.insert(0, default);
    }
    (jdks, passed_over)
}
