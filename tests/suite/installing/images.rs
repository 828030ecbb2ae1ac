//! jlink images and jpackage applications.

use crate::site::{Run, Site, assert_has};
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

/// conda-forge's 25 cannot link from itself, so a script stands in for a jlink that can.
fn a_jdk_that_links_from_itself_draws_a_warning(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    let said = site.jli("install jdk");
    assert!(said.contains("installed libjli") && !said.contains("jlink"), "{said}");
    site.replace("bin/jlink", "#!/bin/sh\necho 'Linking from run-time image enabled'\n");
    site.shell("chmod +x $JAVA_HOME/bin/jlink").prints();
    assert_has(&site.jli("install jdk"), "Give jlink --ignore-modified-runtime");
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
    remove_tree(&site.path("app/lib/runtime/bin"));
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
    a_jdk_that_links_from_itself_draws_a_warning: JDK_25;
    an_application_needs_no_java: JDK_17, JDK_17_DEBIAN, JDK_25;
}
