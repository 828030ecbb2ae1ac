//! The vendors whose own launcher does more than OpenJDK's, and so more than this one.

use bstr::ByteSlice;

use super::Folders;
use crate::runtime::identify;

#[derive(Clone, Copy, PartialEq)]
pub struct OwnLauncher {
    /// Installations store it, so it never changes.
    pub name: &'static str,
    /// Completes "The JDK is".
    pub description: &'static str,
}

/// `stock` is the content of the JDK's own libjli.
pub fn of(jdk: &Folders, stock: &[u8]) -> Option<OwnLauncher> {
    let release = identify::release_file(&jdk.root).unwrap_or_default().to_ascii_lowercase();
    let (name, description) =
        if release.contains_str("openj9") || jdk.libraries.join("j9vm").exists() {
            ("OpenJ9", "OpenJ9, whose own launcher sizes the main thread's stack from -Xmso")
        } else if release.contains_str("implementor=\"jetbrains") {
            ("JetBrains", "a JetBrains Runtime, whose own launcher chooses the Wayland toolkit")
        } else if release.contains_str("implementor=\"sap se\"") {
            (
                "SapMachine",
                "a SapMachine, whose own launcher preloads libmallochooks.so for malloc statistics",
            )
        } else if stock.contains_str("sun.java.crac_command") {
            (
                "CRaC",
                "a CRaC build, whose own launcher gives a restore its new main class and arguments",
            )
        } else {
            return None;
        };
    Some(OwnLauncher { name, description })
}
