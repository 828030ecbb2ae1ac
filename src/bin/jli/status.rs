//! `jli status`.

use std::env;
use std::path::Path;

use anyhow::Result;
use jli_core::formats::assignments;
use jli_core::installation::settings::NAMES;
use serde_json::{Value, json};

use crate::jdk::Jdk;
use crate::slot::{self, Slot};

struct LibraryCopy {
    slot: Slot,
    version: Option<String>,
    settings: Vec<(&'static str, String)>,
}

/// Tells whether there is a JDK, and each one is wholly on our library.
pub fn show(path: Option<&Path>, as_json: bool) -> Result<bool> {
    let jdks = match path {
        Some(path) => vec![Jdk::at(path)?],
        None => discover(),
    };
    let mut described = Vec::new();
    for jdk in &jdks {
        described.push((
            jdk,
            jdk.slots().into_iter().map(LibraryCopy::read).collect::<Result<Vec<_>>>()?,
        ));
    }
    let is_ours = |libraries: &[LibraryCopy]| {
        !libraries.is_empty() && libraries.iter().all(|one| one.version.is_some())
    };
    let are_all_ours =
        !jdks.is_empty() && described.iter().all(|(_, libraries)| is_ours(libraries));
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
    fn read(slot: Slot) -> Result<Self> {
        let conf = slot::read_or_empty(&slot.conf)?;
        let stored = |&name: &&'static str| {
            Some((name, String::from_utf8_lossy(assignments::value_in(&conf, name)?).into_owned()))
        };
        Ok(Self {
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
            "backup": self.slot.has_backup().then(|| self.slot.backup.to_string_lossy()),
            "settings": Value::from_iter(self.settings.iter().cloned()),
        })
    }

    fn print(&self, home: &Path) {
        let state = match (&self.version, self.slot.has_backup()) {
            (Some(version), true) => format!("jli {version}"),
            (Some(version), false) => format!("jli {version}, with no original kept"),
            (None, _) if !self.slot.library.exists() => {
                "missing; install or uninstall again".into()
            }
            (None, true) => "stock, replaced since jli install; install or uninstall again".into(),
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
fn discover() -> Vec<Jdk> {
    let mut jdks = Jdk::discover();
    let is_missing = |jdk: &Jdk| jdks.iter().all(|known| known.libraries != jdk.libraries);
    let default = Jdk::in_environment()
        .filter(|jdk| is_missing(jdk) && jdk.slots().iter().any(Slot::has_backup));
    jdks.splice(..0, default);
    jdks
}
