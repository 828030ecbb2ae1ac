//! Every command has the same answer to which library a JDK loads, and the loader agrees.

use serde_json::Value;

use crate::site::{Run, Site, assert_has};
use crate::support::jdk::{JDK_21, Jdk, Side};
use crate::support::{fixtures, succeed};

impl Site {
    /// Requires that `status`, `which` and a real launch agree on the JDK at `home`.
    #[track_caller]
    fn assert_loads(&self, home: &str, library: &str) {
        let json = |command: &str| -> Value {
            serde_json::from_str(
                &self.shell(&format!("PATH=$PWD/{home}/bin:$PATH jli {command}")).prints(),
            )
            .unwrap()
        };
        assert_eq!(json(&format!("status --json {home}"))[0]["libraries"][0]["library"], library);
        assert_eq!(json("which --json")["library"], library);
        assert_eq!(self.is_on_ours(format!("{home}/bin/java")), library == "jli");
    }
}

fn a_jdk_of_links_to_single_files_is_refused(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    site.shell("cp -rs $JAVA_HOME links").prints();
    let before = site.shell("find links -ls").prints();
    let refusal = site.words("jli install links").outcome();
    assert_has(
        &refusal,
        &format!("link into another JDK; run: jli install {}\n", site.home.display()),
    );
    assert_has(&refusal, "status: 1");
    assert_eq!(site.shell("find links -ls").prints(), before);
    assert_has(&site.words("jli status --check links").outcome(), "status: 1");
    site.assert_loads("links", "stock");
    site.jli("install jdk");
    site.assert_loads("links", "jli");
}

/// An update to another build may change the search path, and leave our file in `bin`.
fn a_library_that_java_no_longer_finds_is_not_in_use(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    site.jli("install jdk");
    site.assert_loads("jdk", "jli");
    let script = "cd jdk/bin; patchelf --force-rpath --set-rpath '$ORIGIN/../lib' --output new java; chmod +x new; mv new java";
    site.shell(script).prints();
    site.assert_loads("jdk", "stock");
    assert_has(&site.jli("status jdk"), "lib/libjli.so: stock (loaded by bin/java)");

    // A hand-over takes our library along, and leaves nothing in the program's environment.
    let mut java = site.command(JDK_21.home(Side::Ours).join("bin/java"));
    java.env("JAVA_HOME", JDK_21.home(Side::Ours))
        .env("JAVA_HOME_17", &site.home)
        .env("JLI_JDK", "17");
    let probed = java.arg("-cp").arg(fixtures::FOLDER.join("classes")).arg("Probe").prints();
    assert!(probed.contains(site.home.to_str().unwrap()) && !probed.contains("_JLI"), "{probed}");

    site.jli("refresh jdk");
    site.assert_loads("jdk", "jli");
}

/// The script passes the first trial, in which the library is preloaded.
fn a_java_that_loads_another_library_is_rolled_back(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    site.replace(
        "bin/java",
        format!("#!/bin/sh\nexec {}/bin/java \"$@\"\n", jdk.home(Side::Stock).display()),
    );
    site.shell("chmod +x $JAVA_HOME/bin/java").prints();
    let before = site.files();
    let outcome = site.words("jli install jdk --set JLI_HINTS=off").outcome();
    for text in ["rolled back", "but another launcher library", "status: 1"] {
        assert_has(&outcome, text);
    }
    assert!(site.files() == before);
}

fn status_shows_what_jpackage_has_copied(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    site.jli("install jdk --set JLI_HINTS=off");
    let jpackage =
        "jpackage --type app-image -n app -i in --main-jar a.jar --runtime-image $JAVA_HOME";
    succeed(&mut site.shell(&format!("mkdir in; cp a.jar in; {jpackage}")));
    let status = site.words("jli status --check app").outcome();
    for text in [
        "added beside stock (loaded by bin/java)\n    JLI_HINTS=off",
        "lib/libjli.so: stock (loaded by",
        "status: 1",
    ] {
        assert_has(&status, text);
    }
    site.shell("find app/lib/runtime/bin -type f -not -name libjli.so -delete").prints();
    assert_has(&site.jli("status app"), "added beside stock, but nothing loads it");
    site.jli("uninstall app");
    assert_eq!(site.shell("find app -name jli.conf -o -path '*/bin/libjli.so'").prints(), "");
}

fn a_dry_run_prints_the_plan_and_changes_nothing(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    let library = site.home.join("bin/libjli.so");
    for (command, step) in [
        ("install jdk --set JLI_HINTS=off", "jli.conf\n    JLI_HINTS=off\n".into()),
        ("refresh jdk", "already has libjli".into()),
        ("uninstall jdk", format!("would remove {}\n", library.display())),
    ] {
        let state = || site.files() + &site.shell("cat state/* 2>/dev/null || :").prints();
        let before = state();
        assert_has(&site.jli(&format!("{command} --dry-run")), &step);
        assert!(state() == before, "{command}");
        site.jli(command);
    }
}

fn a_path_with_a_blank_can_be_carried_along(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    site.shell("mv jdk 'a $b c'; jli install 'a $b c' --set JLI_WILDCARDS=sorted").prints();
    let home = jdk.home_in(&site.path("a $b c"));
    let run = |args: &str| {
        let mut java = site.command(home.join("bin/java"));
        java.env("JAVA_HOME", &home)
            .env("JAVA_HOME_21", JDK_21.home(Side::Stock))
            .env("JLI_JDK", "21");
        java.args(args.split(' ')).outcome()
    };
    assert_has(&run("-jar a.jar library"), &format!("\n{}/bin/libjli.so\n", home.display()));
    assert!(!run("-jar a.jar descriptors").contains("a $b c"));
    site.shell("echo JLI_HINTS=no >> 'a $b c/lib/jli.conf'").prints();
    assert_has(&run("-version"), "a $b c/lib/jli.conf is ignored");
}

on_jdks! {
    a_jdk_of_links_to_single_files_is_refused: JDK_11, JDK_17_DEBIAN;
    a_library_that_java_no_longer_finds_is_not_in_use: JDK_17_DEBIAN;
    a_java_that_loads_another_library_is_rolled_back: JDK_8, JDK_25;
    status_shows_what_jpackage_has_copied: JDK_25;
    a_dry_run_prints_the_plan_and_changes_nothing: JDK_25;
    a_path_with_a_blank_can_be_carried_along: JDK_17_DEBIAN;
}
