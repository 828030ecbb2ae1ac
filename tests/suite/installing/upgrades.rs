//! Upgrades of the library, updates of the JDK, and stored settings.

use std::fs;

use crate::site::{Run, Site, assert_has};
use crate::support::RELEASE;
use crate::support::jdk::Jdk;

fn an_upgrade_keeps_the_original(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    let before = site.files();
    site.make_other_package("0.0.1");
    site.shell("other/jli install jdk").prints();
    assert_has(&site.jli("status jdk"), "jli 0.0.1");
    assert_has(&site.jli("install jdk"), concat!("installed libjli ", env!("CARGO_PKG_VERSION")));
    site.jli("uninstall jdk");
    assert!(site.files() == before);
}

fn an_update_of_the_jdk_wins_over_the_old_backup(jdk: &'static Jdk) {
    for installs_again in [false, true] {
        let site = Site::for_installing(jdk);
        site.force_replacing();
        let library = site.home.join("lib/libjli.so");
        let updated = [fs::read(&library).unwrap(), "new".into()].concat();
        site.jli("install jdk");
        site.replace("lib/libjli.so", &updated);
        assert_has(&site.jli("status jdk"), "replaced since");
        if installs_again {
            site.jli("install jdk");
        }
        assert_has(
            &site.jli("uninstall jdk"),
            if installs_again { "restored" } else { "own already" },
        );
        assert!(fs::read(&library).unwrap() == updated);
        assert!(!library.with_file_name("stock-libjli.so").exists());
    }
}

fn an_earlier_jli_conf_is_edited_and_restored(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    site.replace("lib/jli.conf", "# mine\r\nJLI_HINTS=off\r\n");
    let before = site.files();
    site.jli("install jdk --set JLI_WILDCARDS=sorted --set JLI_HINTS=");
    let edited = fs::read_to_string(site.home.join("lib/jli.conf")).unwrap();
    assert_eq!(edited, "# mine\nJLI_WILDCARDS=sorted\n");
    site.jli("uninstall jdk");
    assert!(site.files() == before);
}

fn an_earlier_jli_conf_outlasts_an_edit_and_a_removal_by_hand(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    site.replace("lib/jli.conf", "JLI_HINTS=off\n");
    let before = site.files();
    for change in [
        "echo JLI_START=auto >>lib/jli.conf",
        "jli install . --set JLI_START=auto; rm bin/libjli.so",
    ] {
        site.shell(&format!("cd $JAVA_HOME; jli install .; {change}")).prints();
        assert_has(&site.jli("uninstall jdk"), "JLI_START=auto");
        assert!(site.files() == before, "{change}");
    }
}

fn an_untested_release_can_be_allowed(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    site.replace("release", "JAVA_VERSION=\"99\"");
    let before = site.files();
    site.jli("install jdk --allow-untested");
    assert!(site.is_on_ours(site.home.join("bin/java")));
    assert_eq!(fs::read(site.home.join("lib/jli-accepted")).unwrap(), b"release 99\n");
    assert_has(&site.jli("install jdk"), "already has");
    site.jli("uninstall jdk");
    assert!(site.files() == before);
}

fn a_library_copied_by_hand_cannot_be_uninstalled_or_serve_10(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    site.replace("lib/libjli.so", fs::read(RELEASE.join("libjli.so")).unwrap());
    let refusal = site.words("jli uninstall jdk").outcome();
    assert!(
        refusal.contains("no original to restore") && refusal.contains("status: 1"),
        "{refusal}"
    );
    site.replace("release", "JAVA_VERSION=\"10.0.2\"");
    let outcome = site.shell("jli host $JAVA_HOME/lib/libjli.so -version").outcome();
    assert_has(&outcome, "serves JDK 8, and 11 or later, but this is JDK 10");
}

fn a_missing_library_is_repaired(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    let before = site.files();
    site.jli("install jdk");
    fs::remove_file(site.library()).unwrap();
    assert_has(&site.jli("install jdk"), "installed libjli");
    assert!(site.is_on_ours(site.home.join("bin/java")));
    site.jli("uninstall jdk");
    assert!(site.files() == before);
}

on_jdks! {
    a_missing_library_is_repaired: JDK_11, JDK_25;
    an_upgrade_keeps_the_original: JDK_8, JDK_25;
    an_update_of_the_jdk_wins_over_the_old_backup: JDK_25;
    an_earlier_jli_conf_is_edited_and_restored: JDK_25;
    an_earlier_jli_conf_outlasts_an_edit_and_a_removal_by_hand: JDK_25;
    an_untested_release_can_be_allowed: JDK_25;
    a_library_copied_by_hand_cannot_be_uninstalled_or_serve_10: JDK_25;
}
