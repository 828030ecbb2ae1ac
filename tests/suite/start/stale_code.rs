//! No run gets code that its files no longer hold, and an outdated entry is built again.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;

use crate::site::{APP, Run, Site, VERSION_ONE, assert_has, fixture, write_dated};
use crate::support::jdk::{Jdk, Side};
use crate::support::zip::Zip;
use crate::support::{cache, deployed, write};

const VERSION_TWO: &str = "version two\n";

/// Changes the program in a jar, but neither its size, its mtime nor its inode.
fn rebuild(site: &Site, jar: &str) {
    write_dated(&site.path(jar), &fixture("jars/act-two.jar"));
}

#[track_caller]
fn assert_learns_version_two(site: &Site, args: &str) {
    assert_eq!(site.java(args).prints(), VERSION_TWO);
    site.settle();
    assert_eq!(site.java(args).prints(), VERSION_TWO);
    site.java(args).says("using");
}

fn starter_of_act() -> Vec<u8> {
    Zip::default().with_manifest("Main-Class: Act\nClass-Path: a.jar\n").bytes()
}

fn a_jar_changes_at_equal_size_and_mtime(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    site.learn(APP);
    rebuild(&site, "a.jar");
    assert_learns_version_two(&site, APP);
}

fn a_release_link_is_switched(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    for (release, jar) in [("one", "jars/act.jar"), ("two", "jars/act-two.jar")] {
        write_dated(&site.path(&format!("{release}/via.jar")), &starter_of_act());
        write_dated(&site.path(&format!("{release}/a.jar")), &fixture(jar));
    }
    site.link("current", "one");
    site.learn("-jar current/via.jar version");
    site.link("current", "two");
    assert_learns_version_two(&site, "-jar current/via.jar version");
}

fn a_jar_changes_behind_the_class_path_of_a_linked_one(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    write(site.path("store/via.jar"), starter_of_act());
    write_dated(&site.path("store/a.jar"), &fixture("jars/act.jar"));
    site.link("via.jar", "store/via.jar");
    site.learn("-jar via.jar version");
    rebuild(&site, "store/a.jar");
    assert_learns_version_two(&site, "-jar via.jar version");
}

fn user_dir_leads_to_other_jars(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    rebuild(&site, "other/a.jar");
    site.learn("-cp a.jar Act version");
    let args = format!("-Duser.dir={}/other -cp a.jar Act version", site.name());
    assert_has(&site.equals_stock(&args), VERSION_TWO);
}

/// The entry is for the first version, so that one must not get the second's classes either.
fn a_jar_changes_before_or_during_its_build(jdk: &'static Jdk) {
    for is_during_dump in [false, true] {
        let site = Site::with_own_jdk(jdk, Side::Ours);
        write(site.path("two.jar"), fixture("jars/act-two.jar"));
        let blocked = cache::block_builders(&site.cache());
        site.java(APP).prints();
        if is_during_dump {
            site.before_each_dump("mkdir changed 2>/dev/null && cat two.jar >a.jar");
        } else {
            rebuild(&site, "a.jar");
        }
        drop(blocked);
        site.settle();
        assert_eq!(site.path("changed").exists(), is_during_dump);
        write_dated(&site.path("a.jar"), &fixture("jars/act.jar"));
        assert_eq!(site.java(APP).prints(), VERSION_ONE);
        rebuild(&site, "a.jar");
        assert_learns_version_two(&site, APP);
    }
}

fn a_release_is_switched_or_deleted_while_the_program_runs(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    for mark in ["one", "two"] {
        write(
            site.path(&format!("{mark}/main.jar")),
            deployed::jar(&deployed::MAIN[..3], "").bytes(),
        );
        write(
            site.path(&format!("{mark}/lib.jar")),
            deployed::jar(&deployed::MARKED, mark).bytes(),
        );
    }
    let program = "-cp current/main.jar:current/lib.jar main.Main";
    site.link("current", "one");
    site.warm(&format!("{program} use=a.A"));
    for change in ["ln -sfn two current", "rm current"] {
        let args = format!("{program} change use=a.A use=a.A$Late");
        let [stock, ours] = [site.stock(&args), site.java(&args)].map(|mut java| {
            site.link("current", "one");
            java.env("CHANGE", change).prints()
        });
        assert!(ours == stock && ours.matches(":one, file:").count() == 2, "{stock}{ours}");
    }
}

fn a_jar_is_replaced_while_the_program_runs(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    write(site.path("main.jar"), deployed::jar(&deployed::MAIN, "").bytes());
    for mark in ["one", "two"] {
        write(site.path(&format!("{mark}.jar")), deployed::jar(&deployed::MARKED, mark).bytes());
    }
    let program = "-cp absent:main.jar:one.jar main.Main use=a.A";
    site.learn(program);
    let running = site.java(&format!("{program} wait use=a.A$Late")).start_waiting();
    fs::rename(site.path("two.jar"), site.path("one.jar")).unwrap();
    let rest = running.wait_with_output().unwrap().stdout;
    assert_has(&String::from_utf8(rest).unwrap(), "use=a.A$Late: [mark:one,");
}

fn the_module_path_is_read_anew_at_each_start(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let write_module = |mark| {
        let jar = deployed::whole_program(mark, "Implementation-Version: 7\n");
        write_dated(&site.path("modules/program.jar"), &jar.bytes());
    };
    write_module("one");
    let args = "-p ./modules -m program/main.Main use=a.A";
    site.learn(args);
    write(site.path("modules/server.log"), "started");
    write_module("two");
    site.java(args).says("using");
    let result = site.equals_stock(args);
    assert_has(&result, "[mark:two,");
    assert_has(&result, "/./modules/program.jar, unsigned, sealed, null,");
}

fn libjvm_changes(jdk: &'static Jdk) {
    let site = Site::with_own_jdk(jdk, Side::Ours);
    site.learn(APP);
    let (libjvm, copy) = (site.lib().join("server/libjvm.so"), site.path("copy"));
    let content = fs::read(&libjvm).unwrap();
    let name = regex::bytes::Regex::new("OpenJDK 64-Bit").unwrap().find(&content).unwrap();
    fs::copy(&libjvm, &copy).unwrap();
    let file = File::options().write(true).open(&copy).unwrap();
    file.write_all_at(b"o", name.start() as u64).unwrap();
    file.set_modified(libjvm.metadata().unwrap().modified().unwrap()).unwrap();
    drop(file);
    fs::rename(copy, libjvm).unwrap();
    site.java(APP).says("libjvm.so has changed");
    site.settle();
    site.assert_archived("a.jar", APP);
}

on_jdks! {
    a_release_is_switched_or_deleted_while_the_program_runs: JDK_11, JDK_17, JDK_21, JDK_25;
    a_jar_changes_before_or_during_its_build: JDK_11, JDK_25;
    a_jar_changes_at_equal_size_and_mtime: JDK_11, JDK_17, JDK_21, JDK_25;
    a_release_link_is_switched: JDK_11, JDK_17, JDK_25;
    a_jar_changes_behind_the_class_path_of_a_linked_one: JDK_11, JDK_25;
    user_dir_leads_to_other_jars: JDK_11, JDK_25;
    a_jar_is_replaced_while_the_program_runs: JDK_11, JDK_17, JDK_21, JDK_25;
    the_module_path_is_read_anew_at_each_start: JDK_11, JDK_17, JDK_25;
    libjvm_changes: JDK_11, JDK_25;
}
