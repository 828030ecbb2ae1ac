//! `jli which`, and the JDK for `jli run --jdk` and `jli env`.

use std::env;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, bail};
use bstr::ByteSlice;
use jli_core::choice::precedence::{self, Facts};
use jli_core::choice::search::{self, Answer, Verdict};
use jli_core::choice::{Choice, JdkSetting, Pin};
use jli_core::installation::in_jdk::Launcher;
use jli_core::jdks::{self, Installed, places};
use jli_core::os::ToPath;
use jli_core::os::jdk_files::{self, JAVA};
use jli_core::own_vms;
use jli_core::text::BytesExt;
use serde_json::{Value, json};

use crate::jdk::Jdk;
use crate::output::{shown, warn};
use crate::{config, os};

struct Outcome {
    jdk: Installed,
    /// The pin that has been followed.
    pin: Option<Pin>,
    /// Completes "because".
    reason: String,
}

pub fn show(as_json: bool) -> Result<()> {
    let java = jdks::java_on_path().next().context("there is no java on PATH")?;
    let outcome = match Installed::at(&java) {
        Some(first) => starting_from(first, &java)?,
        None => Outcome {
            jdk: behind_shim(&java)?,
            pin: None,
            reason: format!("{}, the first java on PATH, leads to it", java.display()),
        },
    };
    let passed_over = outcome.passed_over();
    let Outcome { jdk, pin, reason } = outcome;
    let is_stock = matches!(
        Launcher::of(&jdk, Path::new(JAVA)),
        Launcher::ReplaceableStock | Launcher::OtherStock
    );
    if as_json {
        let request = pin.as_ref().and_then(|pin| pin.wishes().next());
        let passed_over =
            passed_over.iter().map(|(name, reason)| json!({"name": name, "reason": reason}));
        say!(
            "{:#}",
            json!({
                "home": jdk.home().to_string_lossy(),
                "java": jdk_files::java_in(jdk.home()).to_string_lossy(),
                "release": jdk.version.feature,
                "library": if is_stock { "stock" } else { "jli" },
                "reason": reason,
                "request": request.map(|wish| shown(&wish.text)),
                "file": pin.as_ref().and_then(|pin| Some(pin.source.file()?.to_string_lossy())),
                "passed_over": Value::from_iter(passed_over),
            })
        );
        return Ok(());
    }
    say!("{}\n  because {reason}", shown(&jdk.description()));
    if is_stock {
        say!("  this JDK is on the stock library");
    }
    passed_over.iter().for_each(|(name, reason)| say!("  {name} is passed over, since {reason}"));
    Ok(())
}

impl Outcome {
    /// The name of each variable, file and JDK that has had no say, with the reason.
    fn passed_over(&self) -> Vec<(String, String)> {
        let followed = self.pin.as_ref().map(|pin| &pin.source);
        let mut passed_over = Vec::new();
        for finding in search::in_variables().chain(search::in_files()) {
            if Some(&finding.source) == followed {
                continue;
            }
            let name = shown(&finding.source.name());
            let reason = match (finding.judge(), followed) {
                (Verdict::Global, _) => {
                    "it is a manager's global default, and no project's pin".into()
                }
                (Verdict::Untrusted(reason), _) | (Verdict::Inexact(reason), None) => {
                    shown(&reason)
                }
                (_, Some(followed)) => format!("{} comes first", shown(&followed.name())),
                (_, None) => self.reason.clone(),
            };
            passed_over.push((name, reason));
        }
        if followed.is_some() {
            let (_, unfit) = jdks::survey(&places::all());
            let describe = |jdk: &jdks::PassedOver| {
                (jdk.folders.home.display().to_string(), shown(&jdk.reason.text()))
            };
            passed_over.extend(unfit.iter().map(describe));
        }
        passed_over
    }
}

/// What a launch of `java`, which belongs to `first`, would come to.
fn starting_from(first: Installed, java: &Path) -> Result<Outcome> {
    let Some(setting) = setting_in(&first)? else {
        let unheeded = if env::var_os("JLI_JDK").is_some() { ", and knows no JLI_JDK" } else { "" };
        return Ok(Outcome {
            jdk: first,
            pin: None,
            reason: format!("it is first on PATH{unheeded}"),
        });
    };
    follow(
        &setting,
        Facts { manager: places::manager_on_the_way(java), ..Facts::default() },
        Some(first),
    )
}

/// The `JLI_JDK` that a launch of this JDK would have. `None` if it would run on the stock library.
pub fn setting_in(jdk: &Installed) -> Result<Option<JdkSetting>> {
    let installed = || Jdk::at(jdk.home()).ok()?.our_library();
    let Some(library) = os::preloaded_library().or_else(installed) else { return Ok(None) };
    Ok(Some(config::settings_for(Some(&library))?.jdk))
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

/// The JDK for the `--jdk` of a command. That is the user's latest choice, so an earlier one by a manager
/// does not count.
pub fn asked_for(request: &JdkSetting) -> Result<Installed> {
    let direct = jdks::defaults().iter().find_map(|place| Installed::at(place));
    let default = direct.or_else(|| behind_shim(&jdks::java_on_path().next()?).ok());
    Ok(follow(request, Facts::default(), default)?.jdk)
}

fn follow(setting: &JdkSetting, facts: Facts, default: Option<Installed>) -> Result<Outcome> {
    let mut warnings = Vec::new();
    let facts = Facts { has_variable: search::has_variable(), ..facts };
    let answer = precedence::rule(setting, facts).read(&mut warnings);
    warnings.iter().for_each(|warning| warn(&shown(warning)));
    let (choice, reason, pin) = match answer {
        Answer::Pin(pin) => {
            let choice = pin.meet(default.as_ref(), Path::new(JAVA));
            (
                choice.map_err(|problem| anyhow!(shown(&problem)))?,
                shown(&pin.description()),
                Some(pin),
            )
        }
        Answer::Nothing => (
            Choice::Running,
            "it is first on PATH, and no file here or above pins a Java".into(),
            None,
        ),
        Answer::Stay(reason) => (Choice::Running, shown(&reason), None),
        Answer::Error(problem) => bail!(shown(&problem)),
    };
    let jdk = match choice {
        Choice::Other(jdk) => jdk,
        Choice::Running => {
            default.context("there is no default Java, and nothing names another")?
        }
    };
    Ok(Outcome { jdk, pin, reason })
}
