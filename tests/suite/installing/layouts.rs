//! Installing into each layout, and going back.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

use crate::site::{Run, Site, assert_has, is_root};
use crate::support::jdk::{JDK_17_DEBIAN, Jdk, Side};

fn uninstalling_restores_every_file(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    let before = site.files();
    assert_has(&site.jli("install jdk"), "installed libjli");
    assert!(site.is_on_ours(site.home.join("bin/java")));
    assert_eq!(site.home.join("bin/libjli.so").exists(), jdk.takes_library_beside());
    let status = site.jli("status jdk");
    assert!(status.contains("libjli.so: jli 0.") && !status.contains(": stock"), "{status}");
    site.jli("uninstall jdk");
    assert!(site.files() == before);
}

fn a_second_installation_through_links_changes_nothing(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    symlink(site.home.join("bin/java"), site.path("first")).unwrap();
    site.link("second", "first");
    site.jli("install second --set JLI_HINTS=off");
    let before = site.files();
    assert_has(&site.jli("install jdk --set JLI_HINTS=off"), "already has");
    assert!(site.files() == before);
    assert_has(&site.jli("status --json second"), r#""JLI_HINTS": "off""#);
}

fn the_jres_java_stands_for_the_whole_jdk(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    assert_eq!(site.jli("install jdk/jre/bin/java").matches("installed libjli").count(), 2);
    assert!(site.is_on_ours("jdk/jre/bin/java") && site.is_on_ours("jdk/bin/java"));
    assert!(!site.is_on_ours(jdk.home(Side::Stock).join("bin/java")), "a hard link was changed");
}

fn installing_in_the_jre_alone_says_what_stays_on_stock(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    assert_has(&site.jli("install jdk/jre"), "/jdk/bin/java and the tools stay on stock");
    assert!(site.is_on_ours("jdk/jre/bin/java") && !site.is_on_ours("jdk/bin/java"));
    fs::rename(site.path("jdk/jre"), site.path("alone")).unwrap();
    let said = site.jli("install alone");
    assert!(said.contains("already has") && !said.contains("stay on stock"), "{said}");
}

fn the_owner_and_mode_are_kept(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    let library = site.home.join("lib/libjli.so");
    site.replace("lib/libjli.so", fs::read(&library).unwrap());
    fs::set_permissions(&library, Permissions::from_mode(0o754)).unwrap();
    if is_root() {
        chown(&library, Some(12), Some(34)).unwrap();
    }
    let ownership =
        || site.library().metadata().map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
    let (user, group, mode) = ownership();
    assert_has(&site.jli("install jdk"), "installed libjli");
    // Tools take each executable file in `bin` for a program.
    let expected = (user, group, if jdk.takes_library_beside() { mode & !0o111 } else { mode });
    assert_eq!(ownership(), expected);
    fs::set_permissions(site.library(), Permissions::from_mode(0o754)).unwrap();
    site.jli("refresh jdk");
    assert_eq!(ownership(), expected);
}

fn the_owner_needs_not_be_in_the_jdks_group(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    let library = site.home.join("lib/libjli.so");
    site.replace("lib/libjli.so", fs::read(&library).unwrap());
    site.make_other_package("0.0.1");
    let as_root = if is_root() { "" } else { "sudo" };
    let install_with_mode = |mode| {
        let script = format!(
            "cd $JAVA_HOME; {as_root} chown 65534:0 bin lib lib/libjli.so; {as_root} chmod {mode} lib/libjli.so
             trap '{as_root} chown $UID bin lib' EXIT
             {as_root} setpriv --reuid=65534 --regid=65534 --clear-groups $OLDPWD/other/jli install ."
        );
        site.shell(&script).outcome()
    };
    assert_has(&install_with_mode("750"), "group 0 would lose its access");
    assert_has(&install_with_mode("775"), "installed libjli");
    assert_eq!(site.library().metadata().unwrap().mode() & 0o777, 0o644);
}

fn a_running_jvm_goes_on(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    let running = site.java("-jar a.jar wait").start_waiting();
    assert_has(&site.jli("install jdk"), "installed libjli");
    assert!(running.wait_with_output().unwrap().status.success());
}

fn status_finds_jdks_by_itself(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    site.shell("mkdir -p .sdkman/candidates/java; mv jdk .sdkman/candidates/java/a").prints();
    let mut status = site.words("jli status");
    let found = status.env("HOME", site.name()).env("JAVA_HOME", jdk.prefix(Side::Stock)).outcome();
    for home in ["STOCK/lib/jvm (JDK 25)", "java/a/lib/jvm (JDK 25)", "/usr/lib/jvm/java-17"] {
        assert_has(&found, home);
    }
}

fn run_needs_no_installation(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    let java = JDK_17_DEBIAN.original().join("bin/java");
    let script = format!("{} -jar a.jar library; exit 7", java.display());
    let outcome = site.words("jli run -- sh -c").arg(script).outcome();
    assert!(outcome.contains("/release/libjli.so") && outcome.contains("status: 7"), "{outcome}");
    let outcome = site.words("jli run -- absent").outcome();
    assert!(outcome.contains("cannot run absent") && outcome.contains("status: 127"), "{outcome}");
}

fn the_check_passes_only_if_every_copy_is_ours(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    let check = || site.words("jli status --check jdk").output().unwrap().status.code();
    assert_eq!(check(), Some(1));
    site.jli("install jdk/jre");
    assert_eq!(check(), Some(1));
    site.jli("install jdk");
    assert_eq!(check(), Some(0));
}

fn a_vendor_whose_launcher_does_more_is_refused(jdk: &'static Jdk) {
    for (file, addition, loss) in [
        ("release", "JVM_VARIANT=\"Openj9\"", "-Xmso"),
        ("release", "IMPLEMENTOR=\"JetBrains s.r.o.\"", "Wayland"),
        ("release", "IMPLEMENTOR=\"SAP SE\"", "libmallochooks.so"),
        ("lib/libjli.so", "-Dsun.java.crac_command=", "CRaC"),
    ] {
        let site = Site::for_installing(jdk);
        site.replace(file, [fs::read(site.home.join(file)).unwrap(), addition.into()].concat());
        let before = site.files();
        for command in [
            "jli install jdk",
            "jli run -- touch ran",
            "JAVA_HOME= PATH=${PATH#*:} jli run -- jdk/lib/jvm/bin/java -version",
        ] {
            let refusal = site.shell(command).outcome();
            assert_has(&refusal, loss);
            assert_has(&refusal, "status: 1");
        }
        assert!(site.files() == before && !site.path("ran").exists());
        site.jli("run --allow-untested -- java -version");
        assert_has(&site.jli("install jdk --allow-untested"), loss);
        assert!(site.is_on_ours(site.home.join("bin/java")));
    }
}

fn the_trial_vms_are_unseen_by_monitoring_tools(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    site.words("strace -f -qq -o trace -e trace=file jli install jdk").prints();
    let trace = fs::read_to_string(site.path("trace")).unwrap();
    assert_has(&trace, "libjvm.so");
    assert!(!trace.contains("hsperfdata"));
}

fn a_prefix_of_homebrew_is_accepted(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    let layout = "mkdir -p brew/opt brew/Cellar/openjdk/17/bin; cd brew; ln -s ../Cellar/openjdk/17 opt/openjdk
        mv ../jdk opt/openjdk/libexec; ln -s ../libexec/bin/java opt/openjdk/bin";
    site.shell(layout).prints();
    assert_has(&site.jli("install brew/opt/openjdk"), "17/libexec/bin/libjli.so");
    assert!(site.is_on_ours("brew/opt/openjdk/bin/java"));
    assert_has(&site.jli("uninstall brew"), "removed");
}

on_jdks! {
    a_prefix_of_homebrew_is_accepted: JDK_17_DEBIAN;
    the_trial_vms_are_unseen_by_monitoring_tools: JDK_8, JDK_25;
    a_vendor_whose_launcher_does_more_is_refused: JDK_21;
    the_check_passes_only_if_every_copy_is_ours: JDK_8;
    uninstalling_restores_every_file:
        JDK_8_OLD, JDK_8, JDK_11_OLD, JDK_11, JDK_17_OLD, JDK_17, JDK_17_DEBIAN, JDK_21, JDK_25;
    a_second_installation_through_links_changes_nothing: JDK_8, JDK_17_DEBIAN, JDK_25;
    the_jres_java_stands_for_the_whole_jdk: JDK_8_OLD, JDK_8;
    installing_in_the_jre_alone_says_what_stays_on_stock: JDK_8;
    the_owner_and_mode_are_kept: JDK_11, JDK_25;
    the_owner_needs_not_be_in_the_jdks_group: JDK_25;
    a_running_jvm_goes_on: JDK_8;
    status_finds_jdks_by_itself: JDK_25;
    run_needs_no_installation: JDK_25;
}
