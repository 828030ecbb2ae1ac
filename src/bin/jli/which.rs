//! `jli which`, and the JDK for `jli run --jdk` and `jli env`.

use std::env;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow};
use bstr::ByteSlice;
use jli_core::choice::{Choice, Demand, Policy};
use jli_core::installation::in_jdk::Launcher;
use jli_core::jdks::{self, Installed, places};
use jli_core::os::ToPath;
use jli_core::os::jdk_files::{self, JAVA};
use jli_core::own_vms;
use jli_core::text::BytesExt;
use serde_json::json;

use crate::jdk::Jdk;
use crate::output::{shown, warn};
use crate::{config, os};

pub struct Answer {
    pub jdk: Installed,
    demand: Option<Demand>,
    reason: String,
}

pub fn show(as_json: bool) -> Result<()> {
    let java = jdks::java_on_path().next().context("there is no java on PATH")?;
    let Answer { jdk, demand, reason } = match Installed::at(&java) {
        Some(first) => starting_from(first)?,
        None => Answer {
            jdk: behind_shim(&java)?,
            demand: None,
            reason: format!("{}, the first java on PATH, leads to it", java.display()),
        },
    };
    let is_stock = matches!(
        Launcher::of(&jdk, Path::new(JAVA)),
        Launcher::ReplaceableStock | Launcher::OtherStock
    );
    if as_json {
        let request = demand.as_ref().and_then(|demand| demand.wishes().next());
        say!(
            "{:#}",
            json!({
                "home": jdk.home().to_string_lossy(),
                "java": jdk_files::java_in(jdk.home()).to_string_lossy(),
                "release": jdk.version.feature,
                "library": if is_stock { "stock" } else { "jli" },
                "reason": reason,
                "request": request.map(|wish| shown(&wish.text)),
                "file": demand.as_ref().and_then(|demand| Some(demand.pin.as_ref()?.file.to_string_lossy())),
            })
        );
        return Ok(());
    }
    say!("{}\n  because {reason}", shown(&jdk.description()));
    if is_stock {
        say!("  this JDK is on the stock library");
    }
    if demand.is_some() {
        let (_, passed_over) = jdks::survey(&places::all());
        passed_over.iter().for_each(|other| say!("  {}", shown(&other.description())));
    }
    Ok(())
}

fn starting_from(first: Installed) -> Result<Answer> {
    let installed = || Jdk::at(first.home()).ok()?.our_library();
    let Some(library) = os::preloaded_library().or_else(installed) else {
        let unheeded = if env::var_os("JLI_JDK").is_some() { ", and knows no JLI_JDK" } else { "" };
        let reason = format!("it is first on PATH{unheeded}");
        return Ok(Answer { jdk: first, demand: None, reason });
    };
    under(&config::settings_for(Some(&library))?.jdk, Some(first))
}

/// Only a version manager's shim knows where it leads, so it is run.
fn behind_shim(java: &Path) -> Result<Installed> {
    let output = Command::new(java)
        .args(own_vms::LEAVE_NO_FILES)
        .args(["-XshowSettings:properties", "-version"])
        .env("JLI_START", "stock")
        .stdin(Stdio::null())
        .output()
        .with_context(|| format!("cannot run {}", java.display()))?;
    let home =
        output.stderr.lines().find_map(|line| line.trim_ascii_start().after_prefix("java.home = "));
    // JDK 8 names its `jre`, whose `java` leads to the JDK around it.
    let jdk = home.and_then(|home| Installed::at(&jdk_files::java_in(&home.to_path())));
    jdk.with_context(|| {
        let said = String::from_utf8_lossy(&output.stderr);
        format!("{}, the first java on PATH, leads to no JDK:\n{}", java.display(), said.trim_end())
    })
}

/// The JDK that `policy` leads to, from the `default` one.
pub fn under(policy: &Policy, default: Option<Installed>) -> Result<Answer> {
    let mut warnings = Vec::new();
    let demand = policy.demand(&mut warnings);
    warnings.iter().for_each(|warning| warn(&shown(warning)));
    let demand = demand.map_err(|problem| anyhow!(shown(&problem)))?;
    let (choice, reason) = match &demand {
        Some(demand) => {
            let choice = demand.meet(default.as_ref(), Path::new(JAVA));
            (choice.map_err(|problem| anyhow!(shown(&problem)))?, shown(&demand.description()))
        }
        None if *policy == Policy::Own => {
            (Choice::Running, "it is first on PATH, and JLI_JDK is own".into())
        }
        None => {
            (Choice::Running, "it is first on PATH, and no file here or above names a Java".into())
        }
    };
    let jdk = match choice {
        Choice::Other(jdk) => jdk,
        Choice::Running => {
            default.context("there is no default Java, and nothing names another")?
        }
    };
    Ok(Answer { jdk, demand, reason })
}

/// The one in `JAVA_HOME`, or else the first on `PATH`.
pub fn default_jdk() -> Option<Installed> {
    let direct = jdks::defaults().iter().find_map(|place| Installed::at(place));
    direct.or_else(|| behind_shim(&jdks::java_on_path().next()?).ok())
}
