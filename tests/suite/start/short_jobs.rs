//! `jli cache wait`, for a job that ends with its last command.

use std::fs;

use crate::site::{APP, Run, Site, assert_has};
use crate::support::jdk::{Jdk, Side};
use crate::support::{cache, deployed, write};

fn documented_job() -> &'static str {
    let (_, section) =
        include_str!("../../../docs/start.md").split_once("## Short CI jobs").unwrap();
    section.split_once("```sh\n").unwrap().1.split_once("```").unwrap().0
}

fn the_second_job_hits(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    for hits in [false, true] {
        site.shell("rm -rf home app.jar; mkdir home").prints();
        write(site.path("app.jar"), deployed::whole_program("one", "").bytes());
        let mut job = site.isolated("--pid --fork --mount-proc", documented_job());
        job.env("HOME", site.path("home")).env("MAPS_FILE", site.path("maps")).prints();
        assert_eq!(fs::read_to_string(site.path("maps")).unwrap().contains(".jli-start"), hits);
    }
}

fn the_wait_builds_what_a_dead_builder_has_left(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    assert_eq!(site.words("jli cache wait").prints(), "");
    assert!(!site.cache().exists());

    let blocked = cache::block_builders(&site.cache());
    site.isolated("--pid --fork --mount-proc", &format!("java {APP}; jli cache list >list"))
        .prints();
    assert_has(&fs::read_to_string(site.path("list")).unwrap(), " building ");
    let late = site.words("jli cache wait --timeout 0.2").outcome();
    assert!(late.contains("status: 1") && late.contains("still to be built"), "{late}");
    drop(blocked);
    assert_has(&site.words("jli cache list").prints(), " waiting ");
    site.words("jli cache wait").prints();
    site.java(APP).says("using");
}

fn a_failed_build_does_not_fail_the_job(jdk: &'static Jdk) {
    let site = Site::with_own_jdk(jdk, Side::Ours);
    site.before_each_dump("echo no luck; exit 1");
    let blocked = cache::block_daemon(&site.cache());
    site.java(APP).prints();
    drop(blocked);
    let outcome = site.words("jli cache wait").outcome();
    assert!(
        outcome.contains("status: 0") && outcome.contains("a.jar gets no archive"),
        "{outcome}"
    );
}

on_jdks! {
    the_second_job_hits: JDK_11, JDK_25;
    the_wait_builds_what_a_dead_builder_has_left: JDK_21;
    a_failed_build_does_not_fail_the_job: JDK_21;
}
