//! Which JDKs this library may serve, and what the user has accepted about them.

use std::fs;

use anyhow::{Context, Result, bail};
use bstr::ByteSlice;
use clap::Args;
use jli_core::jdks::Folders;
use jli_core::jdks::own_launchers::{self, OwnLauncher};
use jli_core::os::jdk_files::LIBJAVA;
use jli_core::release::Release;

use crate::jdk::{Jdk, Way};
use crate::os;
use crate::slot::{self, Slot};

#[derive(Args, Clone, Copy)]
pub struct Allowance {
    /// Accept a release that the tests do not cover, or a JDK whose own launcher does more
    #[arg(long)]
    allow_untested: bool,
    /// Replace the library of a JDK without jmods, though its jlink and jpackage then refuse to work
    #[arg(long)]
    allow_broken_jlink: bool,
}

/// A reason to refuse a JDK, which the user may overrule.
pub enum Objection {
    UntestedRelease(u32),
    OwnLauncher(OwnLauncher),
    /// With the reason why the library must be replaced.
    BreaksJlink(String),
}

impl Objection {
    /// Its line in the file `jli-accepted`, whose format never changes.
    fn line(&self) -> String {
        match self {
            Self::UntestedRelease(feature) => format!("release {feature}"),
            Self::OwnLauncher(launcher) => format!("launcher {}", launcher.name),
            Self::BreaksJlink(_) => "jlink".into(),
        }
    }

    pub fn is_recorded_in(&self, jdk: &Jdk) -> bool {
        let mut records = jdk.copies.slots().into_iter().flat_map(|slot| fs::read(slot.accepted));
        records.any(|record| record.lines().any(|line| line == self.line().as_bytes()))
    }

    fn is_allowed_by(&self, allowance: Allowance) -> bool {
        match self {
            Self::UntestedRelease(_) | Self::OwnLauncher(_) => allowance.allow_untested,
            Self::BreaksJlink(_) => allowance.allow_broken_jlink,
        }
    }

    /// Completes "The JDK".
    fn refusal(&self) -> String {
        match self {
            Self::UntestedRelease(feature) => format!(
                "is JDK {feature}, which is untested; add --allow-untested to install all the same"
            ),
            Self::OwnLauncher(launcher) => format!(
                "is {}. This library does not; add --allow-untested to do without that",
                launcher.description
            ),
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
            Self::UntestedRelease(_) => None,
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

/// Returns the objections that the user accepts, or has accepted before.
pub fn check(jdk: &Jdk, way: &Way, allowance: Allowance) -> Result<Vec<Objection>> {
    let (home, feature) = (jdk.home.display(), jdk.version.feature);
    let libjava = fs::read(jdk.libraries.join(LIBJAVA))
        .with_context(|| format!("cannot read {LIBJAVA} in {home}"))?;
    if let Err(obstacle) = os::check_platform_of(&libjava) {
        bail!("{home} {obstacle}");
    }
    let Some(release) = Release::of(jdk.version) else {
        bail!("{home} is JDK {feature}, which is not supported; use 8, or 11 or later");
    };
    // No update has come since the user chose to replace the library, or it would be stock again.
    let replaced = Vec::from_iter(jdk.copies.slots().into_iter().filter(Slot::has_backup));
    let is_unchanged = !replaced.is_empty() && replaced.iter().all(Slot::is_ours);
    if let Err(obstacle) = os::check_release(release, allowance.allow_untested || is_unchanged) {
        bail!("{home} {obstacle}");
    }
    let objections = objections(jdk, way);
    let is_accepted =
        |one: &&Objection| is_unchanged || one.is_allowed_by(allowance) || one.is_recorded_in(jdk);
    if let Some(objection) = objections.iter().find(|one| !is_accepted(one)) {
        bail!("{home} {}", objection.refusal());
    }
    Ok(objections)
}

fn objections(jdk: &Jdk, way: &Way) -> Vec<Objection> {
    let mut objections = Vec::new();
    if !Release::is_tested(jdk.version.feature) {
        objections.push(Objection::UntestedRelease(jdk.version.feature));
    }
    objections.extend(own_launcher(jdk).map(Objection::OwnLauncher));
    if let Way::Replacing(reason) = way
        && jdk.links_from_itself()
    {
        objections.push(Objection::BreaksJlink(reason.clone()));
    }
    objections
}

pub fn record(slot: &Slot, accepted: &[Objection]) -> Result<()> {
    let text = String::from_iter(accepted.iter().map(|objection| objection.line() + "\n"));
    if text.is_empty() {
        slot::remove(&slot.accepted)
    } else if slot::read_or_empty(&slot.accepted)? != text.as_bytes() {
        slot.write(&slot.accepted, text.as_bytes(), &slot.library)
    } else {
        Ok(())
    }
}

/// Fails if the JDK's own launcher does more than ours.
pub fn check_nothing_is_lost(jdk: &Jdk) -> Result<()> {
    match own_launcher(jdk).map(Objection::OwnLauncher) {
        Some(objection) => bail!("{} {}", jdk.home.display(), objection.refusal()),
        None => Ok(()),
    }
}

fn own_launcher(jdk: &Jdk) -> Option<OwnLauncher> {
    let original = |slot: Slot| if slot.is_ours() { slot.backup } else { slot.library };
    let stock = Vec::from_iter(jdk.copies.slots().into_iter().map(original).flat_map(fs::read));
    own_launchers::of(&Folders::at(&jdk.home)?, &stock.concat())
}
