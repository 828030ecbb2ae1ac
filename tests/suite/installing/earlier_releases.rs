//! `make test-upgrades`: installations that the real earlier releases have made.

use super::beside::moves_beside;
use crate::site::{Run, Site, assert_has};
use crate::support::fetch;
use crate::support::jdk::{JDK_11, JDK_25};

fn is_taken_over(version: &str, commit: &str) {
    let jli = fetch(&format!("release-{commit}")).join("jli");
    let install = |site: &Site| {
        let said = site.command(&jli).args(["install", "jdk", "--set", "JLI_HINTS=off"]).prints();
        assert_has(&said, &format!("installed libjli {version} "));
    };
    for command in ["install jdk", "refresh"] {
        let site = Site::for_installing(&JDK_25);
        moves_beside(&site, || install(&site), command);
    }

    let site = Site::for_installing(&JDK_11);
    let before = site.files();
    install(&site);
    assert_has(&site.jli("refresh"), "installed libjli");
    assert_has(&site.jli("status --check jdk"), "in place of stock\n    JLI_HINTS=off");
    site.jli("uninstall jdk");
    assert!(site.files() == before);
}

#[test]
#[ignore = "run by make test-upgrades"]
fn release_0_1_0() {
    is_taken_over("0.1.0", "681cfe4");
}

#[test]
#[ignore = "run by make test-upgrades"]
fn release_0_2_0() {
    is_taken_over("0.2.0", "4e37eca");
}
