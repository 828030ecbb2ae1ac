//! `jli which`, and the JDK for `jli run --jdk`.

use std::env;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use jli_core::choice::{Demand, Policy};
use jli_core::installation::settings::Settings;
use jli_core::jdks::{self, Installed};
use jli_core::os::jdk_files::{self, JAVA};
use serde_json::json;

use crate::jdk::Jdk;
use crate::os;
use crate::output::{shown, warn};

pub struct Answer {
    pub jdk: Installed,
    demand: Option<Demand>,
    reason: String,
}

pub fn show(as_json: bool) -> Result<()> {
    let java = jdks::java_on_path().next().context("there is no java on PATH")?;
    let running = Installed::at(&java).with_context(|| {
        format!(
            "{}, the first java on PATH, is not in a JDK that states its version",
            java.display()
        )
    })?;
    let installed = || Jdk::at(running.home()).ok()?.our_library();
    let answer = match os::preloaded_library().or_else(installed) {
        Some(library) => {
            let (settings, warnings) =
                Settings::load(Some(&library)).map_err(|failure| anyhow!(shown(&failure.text)))?;
            warnings.iter().for_each(|warning| warn(&shown(warning)));
            under(&settings.jdk, Some(running))?
        }
        None => {
            let unheeded =
                if env::var_os("JLI_JDK").is_some() { ", which knows no JLI_JDK" } else { "" };
            Answer {
                jdk: running,
                demand: None,
                reason: format!("it is first on PATH, and on the stock library{unheeded}"),
            }
        }
    };
    let Answer { jdk, demand, reason } = answer;
    if as_json {
        let request = demand.as_ref().and_then(|demand| demand.wishes.iter().flatten().next());
        say!(
            "{:#}",
            json!({
                "home": jdk.home().to_string_lossy(),
                "java": jdk_files::java_in(jdk.home()).to_string_lossy(),
                "release": jdk.version.feature,
                "reason": reason,
                "request": request.map(|wish| shown(&wish.text)),
                "file": demand.as_ref().and_then(|demand| Some(demand.file.as_ref()?.to_string_lossy())),
            })
        );
    } else {
        say!("{}\n  because {reason}", shown(&jdk.description()));
    }
    Ok(())
}

/// The JDK that `policy` leads to, from the `default` one.
pub fn under(policy: &Policy, default: Option<Installed>) -> Result<Answer> {
    let demand = policy.demand().map_err(|problem| anyhow!(shown(&problem)))?;
    let (chosen, reason) = match &demand {
        Some(demand) => {
            let chosen = demand.meet(default.as_ref(), Path::new(JAVA));
            (chosen.map_err(|problem| anyhow!(shown(&problem)))?, shown(&demand.description()))
        }
        None if *policy == Policy::Own => (None, "it is first on PATH, and JLI_JDK is own".into()),
        None => (None, "it is first on PATH, and no file here or above names a Java".into()),
    };
    let jdk = chosen.or(default).context("there is no default Java, and nothing names another")?;
    Ok(Answer { jdk, demand, reason })
}
