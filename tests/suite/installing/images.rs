//! jlink images and jpackage applications.

use crate::site::{Run, Site, VERSION_ONE, assert_has};
use crate::support::jdk::{Jdk, Side};
use crate::support::{fixtures, remove_tree, succeed};

fn an_image_needs_an_installation_of_its_own(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    site.jli("install jdk");
    site.words("jlink --add-modules m --output image -p")
        .arg(fixtures::FOLDER.join("mods"))
        .prints();
    assert_has(&site.jli("status image"), "libjli.so: stock");
    assert_has(&site.jli("install image"), "installed libjli");
    assert_has(&site.shell("image/bin/java -m m/p.Main a").prints(), "module [a]");
}

const LINK: &str = "rm -rf image; jlink --add-modules java.base --output image";

fn a_jdk_without_jmods_still_links(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    let said = site.jli("install jdk");
    assert!(said.contains("installed libjli") && !said.contains("jlink"), "{said}");
    assert_has(&site.words("java -jar absent").outcome(), "hint: ");
    site.shell(LINK).prints();
    assert_eq!(site.words("image/bin/java -jar a.jar version").prints(), VERSION_ONE);
    assert_has(&site.jli("status image"), "lib/libjli.so: stock");
    let jpackage =
        "jpackage --type app-image -n app -i in --main-jar a.jar --add-modules java.base";
    succeed(&mut site.shell(&format!("mkdir in; cp a.jar in; {jpackage}")));
    assert_has(&site.jli("status app"), "lib/libjli.so: stock");
}

fn replacing_that_breaks_jlink_needs_the_users_word(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    site.force_replacing();
    let before = site.files();
    let refusal = site.words("jli install jdk --allow-untested").outcome();
    for text in ["bin/privileged has capabilities, or sets", "--allow-broken-jlink", "status: 1"] {
        assert_has(&refusal, text);
    }
    assert!(site.files() == before);
    assert_has(&site.jli("install jdk --allow-broken-jlink"), "--ignore-modified-runtime");
    assert_has(&site.shell(LINK).outcome(), "libjli.so has been modified");
    site.shell(&format!("rm jdk/bin/privileged; jli install jdk; {LINK}")).prints();
}

fn an_application_needs_no_java(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    site.jli("install jdk");
    let runtime = match jdk.feature {
        25 => format!("--runtime-image {}", jdk.home(Side::Stock).display()),
        _ => "--add-modules java.management".into(),
    };
    let jpackage = "jpackage --type app-image -n app -i in --main-jar a.jar";
    site.shell(&format!("mkdir in; cp a.jar in; {jpackage} {runtime}")).prints();
    if jdk.feature == 25 {
        // The application's launcher would not see a library beside this java.
        assert!(site.path("app/lib/runtime/bin/java").exists());
    } else {
        remove_tree(&site.path("app/lib/runtime/bin"));
    }
    // conda-forge's runtime needs libraries of its prefix.
    let with_libraries = |script: &str, more: &str| {
        let path = format!("{}/lib{more}", jdk.prefix(Side::Stock).display());
        // The launcher of 17 complains on stderr as it exits, whatever the library.
        succeed(site.shell(script).env("LD_LIBRARY_PATH", path))
    };
    assert_has(&with_libraries("jli install app; jli status app", ""), "libjli.so: jli 0.");
    assert_has(&with_libraries("app/bin/app library", ""), "app/lib/runtime/lib/libjli.so");
    let causing_a_re_exec = format!(":{}/fake/lib/server", fixtures::FOLDER.display());
    assert_has(&with_libraries("app/bin/app options", &causing_a_re_exec), "[-Djpackage");
}

on_jdks! {
    an_image_needs_an_installation_of_its_own: JDK_17, JDK_17_DEBIAN, JDK_21;
    a_jdk_without_jmods_still_links: JDK_25_LINKABLE;
    replacing_that_breaks_jlink_needs_the_users_word: JDK_25_LINKABLE;
    an_application_needs_no_java: JDK_17, JDK_17_DEBIAN, JDK_25;
}
