//! Which JDKs this library may serve.

use std::fs;

use anyhow::{Context, Result, bail};
use bstr::ByteSlice;
use jli_core::os::jdk_files::LIBJAVA;
use jli_core::release::Release;

use crate::jdk::Jdk;
use crate::os;

pub fn check(jdk: &Jdk, allow_untested: bool) -> Result<()> {
    let (home, feature) = (jdk.home.display(), jdk.version.feature);
    let libjava = fs::read(jdk.libraries.join(LIBJAVA))
        .with_context(|| format!("cannot read {LIBJAVA} in {home}"))?;
    if let Err(obstacle) = os::check_platform_of(&libjava) {
        bail!("{home} {obstacle}");
    }
    let Some(release) = Release::of(jdk.version) else {
        bail!("{home} is JDK {feature}, which is not supported; use 8, or 11 or later");
    };
    if let Err(obstacle) = os::check_release(release, allow_untested) {
        bail!("{home} {obstacle}");
    }
    if allow_untested {
        return Ok(());
    }
    if !Release::is_tested(feature) {
        bail!(
            "{home} is JDK {feature}, which is untested; \
             add --allow-untested to install all the same"
        );
    }
    check_nothing_is_lost(jdk)
}

/// Fails if the JDK's own launcher does more than ours.
pub fn check_nothing_is_lost(jdk: &Jdk) -> Result<()> {
    match lost_behaviour(jdk) {
        Some(loss) => bail!(
            "{} is {loss}. This library does not; add --allow-untested to do without that",
            jdk.home.display()
        ),
        None => Ok(()),
    }
}

/// The kind of JDK, and what its own launcher does beyond ours.
pub fn lost_behaviour(jdk: &Jdk) -> Option<&'static str> {
    let whole = jdk.surrounding_jdk();
    let release_file = whole.as_ref().unwrap_or(jdk).home.join("release");
    let release = fs::read(release_file).unwrap_or_default().to_ascii_lowercase();
    let launcher_has = |text: &str| {
        let files = jdk.slots().into_iter().flat_map(|slot| [slot.library, slot.backup]);
        files.filter_map(|file| fs::read(file).ok()).any(|content| content.contains_str(text))
    };
    if release.contains_str("openj9") || jdk.libraries.join("j9vm").exists() {
        Some("OpenJ9, whose own launcher sizes the main thread's stack from -Xmso")
    } else if release.contains_str("implementor=\"jetbrains") {
        Some("a JetBrains Runtime, whose own launcher chooses the Wayland toolkit")
    } else if release.contains_str("implementor=\"sap se\"") {
        Some("a SapMachine, whose own launcher preloads libmallochooks.so for malloc statistics")
    } else if launcher_has("sun.java.crac_command") {
        Some("a CRaC build, whose own launcher gives a restore its new main class and arguments")
    } else {
        None
    }
}
