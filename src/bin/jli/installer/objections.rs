//! The reasons to refuse a JDK, and which of them the user may overrule.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use bstr::ByteSlice;
use clap::Args;
use jli_core::jdks::Folders;
use jli_core::jdks::own_launchers::{self, OwnLauncher};
use jli_core::os::jdk_files::LIBJAVA;
use jli_core::os::paths;
use jli_core::own_vms;
use jli_core::release::Release;

use super::installation::{Installation, OwnPlace, Way};
use crate::jdk::Jdk;
use crate::os;
use crate::output::command_for;

#[derive(Args, Clone, Copy, Default)]
pub struct Allowance {
    /// Accept a release that the tests do not cover, or a JDK whose own launcher does more
    #[arg(long)]
    pub allow_untested: bool,
    /// Replace the library of a JDK without jmods, though its jlink and jpackage then refuse to work
    #[arg(long)]
    pub allow_broken_jlink: bool,
}

pub enum Objection {
    /// Nothing overrules this one. The text completes "The JDK".
    Impossible(String),
    UntestedRelease(u32),
    OwnLauncher(OwnLauncher),
    /// The JDK's `java` has the launcher built in, so only its tools would load the library.
    OnlyTools,
    /// With the reason why the library must be replaced.
    BreaksJlink(String),
}

impl Objection {
    /// The line that records it in the file `jli-accepted`, whose format never changes.
    pub fn line(&self) -> Option<String> {
        match self {
            Self::Impossible(_) => None,
            Self::UntestedRelease(feature) => Some(format!("release {feature}")),
            Self::OwnLauncher(launcher) => Some(format!("launcher {}", launcher.name)),
            Self::OnlyTools => Some("tools".into()),
            Self::BreaksJlink(_) => Some("jlink".into()),
        }
    }

    pub fn is_allowed_by(&self, allowance: Allowance) -> bool {
        match self {
            Self::Impossible(_) => false,
            Self::UntestedRelease(_) | Self::OwnLauncher(_) | Self::OnlyTools => {
                allowance.allow_untested
            }
            Self::BreaksJlink(_) => allowance.allow_broken_jlink,
        }
    }

    /// Completes "The JDK".
    pub fn refusal(&self) -> String {
        match self {
            Self::Impossible(text) => text.clone(),
            Self::UntestedRelease(feature) => format!(
                "is JDK {feature}, which is untested; add --allow-untested to install all the same"
            ),
            Self::OwnLauncher(launcher) => format!(
                "is {}. This library does not; add --allow-untested to do without that",
                launcher.description
            ),
            Self::OnlyTools => {
                "is JDK 8, whose java.exe has the launcher built in and loads no library; \
                                add --allow-untested to install this one for the tools alone"
                    .into()
            }
            Self::BreaksJlink(reason) => format!(
                "has no jmods, so its jlink and jpackage refuse to work once a file of it has \
                 changed. Its library would have to be replaced, since {reason}; \
                 add --allow-broken-jlink to install all the same"
            ),
        }
    }

    /// What the user has to keep in mind after the installation.
    pub fn reminder(&self) -> Option<String> {
        match self {
            Self::Impossible(_) | Self::UntestedRelease(_) | Self::OnlyTools => None,
            Self::OwnLauncher(launcher) => Some(format!(
                "this is {}. This library does not, and is not tested on this JDK.",
                launcher.description
            )),
            Self::BreaksJlink(_) => Some(
                "this JDK's jlink refuses a changed library. Give jlink --ignore-modified-runtime \
                 (jpackage: --jlink-options --ignore-modified-runtime), or uninstall before linking."
                    .into(),
            ),
        }
    }
}

pub fn examine(jdk: &Jdk, found: &Installation) -> Result<Vec<Objection>> {
    let feature = jdk.version.feature;
    let libjava = fs::read(jdk.folders.libraries.join(LIBJAVA))
        .with_context(|| format!("cannot read {LIBJAVA} in {}", jdk.home().display()))?;
    let impossible = |text| Ok(vec![Objection::Impossible(text)]);
    if let Err(obstacle) = os::check_platform_of(&libjava) {
        return impossible(obstacle.to_string());
    }
    let Some(release) = Release::of(jdk.version) else {
        return impossible(format!(
            "is JDK {feature}, which is not supported; use 8, or 11 or later"
        ));
    };
    if let Some(text) = foreign_library(found) {
        return impossible(text);
    }
    let mut objections = Vec::new();
    if !os::java_loads_library(release) {
        objections.push(Objection::OnlyTools);
    }
    if !Release::is_tested(feature) {
        objections.push(Objection::UntestedRelease(feature));
    }
    objections.extend(own_launcher(jdk, found));
    if let Way::Replacing(reason) = &found.way
        && links_from_itself(jdk.home())
    {
        objections.push(Objection::BreaksJlink(reason.clone()));
    }
    Ok(objections)
}

/// The objection to a JDK whose own launcher does more than ours.
pub fn own_launcher(jdk: &Jdk, found: &Installation) -> Option<Objection> {
    let original = |place: &OwnPlace| {
        if place.is_ours() { place.folder.backup() } else { place.folder.library() }
    };
    let stock = Vec::from_iter(found.own.iter().map(original).flat_map(fs::read));
    own_launchers::of(&jdk.folders, &stock.concat()).map(Objection::OwnLauncher)
}

/// Says so if `java` loads a library outside the JDK, as in a JDK that is made of links to single files.
fn foreign_library(found: &Installation) -> Option<String> {
    let own = found.own.iter().map(|place| &place.folder);
    let folders = Vec::from_iter(own.chain(found.bins.iter().map(|bin| &bin.folder)));
    found.launchers.iter().find_map(|launcher| {
        let library = launcher.library.as_ref()?;
        if folders.iter().any(|folder| folder.library() == *library) {
            return None;
        }
        let other = paths::real(&launcher.java).ok().and_then(|java| Folders::at(&java));
        let advice = match other.filter(|other| other.home != found.home) {
            Some(other) => format!(
                ". Its java is a link into another JDK; run: {}",
                command_for(&other.home, "install")
            ),
            None => String::new(),
        };
        Some(format!("loads {}, which lies outside it{advice}", library.display()))
    })
}

/// Whether jlink copies from this JDK's own files, and so notices a changed one.
fn links_from_itself(home: &Path) -> bool {
    let mut jlink = Command::new(home.join("bin/jlink"));
    jlink.args(own_vms::LEAVE_NO_FILES.map(|option| format!("-J{option}")));
    jlink.args(["-J-Duser.language=en", "--help"]).envs(own_vms::PLAIN_SETTINGS);
    !home.join("jmods").exists()
        && jlink.output().is_ok_and(|help| help.stdout.contains_str("run-time image enabled"))
}
