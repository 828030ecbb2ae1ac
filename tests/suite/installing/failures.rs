//! Whatever fails on the way, the JDK starts, and the next run finishes the job.

use std::fs;

use crate::site::{APP, Run, Site, VERSION_ONE, assert_has, is_root};
use crate::support::jdk::Jdk;

fn a_folder_that_cannot_be_written_is_refused(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    site.make_other_package("0.0.1");
    let unprivileged =
        if is_root() { "setpriv --reuid 65534 --regid 65534 --clear-groups" } else { "" };
    let script = format!(
        "chmod a-w $JAVA_HOME/bin; trap 'chmod u+w $JAVA_HOME/bin' EXIT; {unprivileged} other/jli install jdk"
    );
    assert_has(&site.shell(&script).outcome(), "may not write in");
}

fn a_library_that_does_not_load_changes_nothing(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    let before = site.files();
    site.make_other_package("9.9.9");
    let outcome = site.shell("truncate -s 300000 other/libjli.so; other/jli install jdk").outcome();
    assert_has(&outcome, "nothing was changed");
    assert!(site.files() == before);
}

fn several_installers_take_turns(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    let before = site.files();
    std::thread::scope(|scope| {
        for args in ["install jdk", "uninstall jdk"].repeat(4) {
            scope.spawn(|| site.jli(args));
        }
    });
    assert_eq!(site.java(APP).prints(), VERSION_ONE);
    site.jli("uninstall jdk");
    assert!(site.files() == before);
}

/// Runs `jli` with a fault at its `step`th call of one kind, and then without. Tells whether it made
/// that many calls.
pub fn fail_and_repeat(site: &Site, fault: &str, step: u32, args: &str) -> bool {
    site.words(&format!("strace -o trace -e inject={fault}:when={step} jli {args}")).outcome();
    let launchers = ["bin/java", "jre/bin/java"].map(|java| site.home.join(java));
    for java in launchers.iter().filter(|java| java.exists()) {
        let outcome = site.command(java).arg("-fullversion").outcome();
        assert!(outcome.contains("status: 0"), "{fault} at step {step} of {args}: {outcome}");
    }
    site.jli(args);
    let trace = fs::read_to_string(site.path("trace")).unwrap();
    trace.contains("INJECTED") || trace.contains("killed by")
}

fn survives_at_every_step(jdk: &'static Jdk, fault: &str) {
    let site = Site::for_installing(jdk);
    if jdk.takes_library_beside() {
        site.replace("lib/jli.conf", "# mine\n");
    }
    let before = site.files();
    for step in 1.. {
        let hit_install = fail_and_repeat(&site, fault, step, "install jdk --set JLI_HINTS=off");
        let status = site.jli("status jdk");
        let installed =
            [": jli 0.", "JLI_HINTS=off", "no original"].map(|text| status.matches(text).count());
        let copies = if jdk.feature == 8 { 2 } else { 1 };
        assert_eq!(installed, [copies, copies, 0], "{fault} at step {step}: {status}");
        let hit_uninstall = fail_and_repeat(&site, fault, step, "uninstall jdk");
        assert!(site.files() == before, "not restored after {fault} at step {step}");
        if !hit_install && !hit_uninstall {
            assert!(step > 1, "{fault} never happened");
            return;
        }
    }
}

fn a_full_disk_is_survived(jdk: &'static Jdk) {
    for call in ["write", "fsync", "linkat"] {
        survives_at_every_step(jdk, &format!("{call}:error=ENOSPC"));
    }
}

fn a_kill_is_survived(jdk: &'static Jdk) {
    for call in ["write", "linkat", "rename", "unlink"] {
        survives_at_every_step(jdk, &format!("{call}:signal=KILL"));
    }
}

on_jdks! {
    a_folder_that_cannot_be_written_is_refused: JDK_25;
    a_library_that_does_not_load_changes_nothing: JDK_8, JDK_25;
    several_installers_take_turns: JDK_8, JDK_25;
    a_full_disk_is_survived: JDK_8;
    a_kill_is_survived: JDK_8, JDK_25;
}
