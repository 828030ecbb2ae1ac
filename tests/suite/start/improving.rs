//! An entry keeps learning, and builds nothing for what it cannot learn.

use crate::site::{APP, Run, Site, fixture};
use crate::support::jdk::Jdk;
use crate::support::write;

/// It loads some hundreds of the JDK's classes more than a run that does nothing.
const FULL_RUN: &str = "-jar a.jar xml";

fn share(site: &Site, args: &str) -> f64 {
    site.explain(args)["share"].as_f64().unwrap()
}

/// Runs the launch, waits for any build, and tells whether the run has recorded.
fn records(site: &Site, args: &str) -> bool {
    let trace = site.java(args).env("_JAVA_LAUNCHER_DEBUG", "1").outcome();
    site.settle();
    trace.contains("recording this run")
}

fn a_larger_run_is_learnt_whenever_it_comes(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    assert_eq!([APP; 4].map(|args| records(&site, args)), [true, false, false, false]);
    let (first_archive, first_share) = (site.archive(), share(&site, FULL_RUN));
    // The small runs in between record in vain, and do not use up what the large one has earned.
    assert_eq!([FULL_RUN, APP, APP].map(|args| records(&site, args)), [false, true, true]);
    assert_eq!(site.archive(), first_archive);
    assert_eq!([FULL_RUN, APP].map(|args| records(&site, args)), [true, false]);
    let last_share = share(&site, FULL_RUN);
    assert!(first_share + 0.1 < last_share, "{first_share}, {last_share}");
}

fn classes_that_cannot_be_archived_cause_one_record_and_no_build(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    write(site.path("hello.jar"), fixture("jars/hello.jar"));
    let args = "-jar a.jar load hello.jar 900";
    assert!(records(&site, args));
    let archive = site.archive();
    assert_eq!(
        [args; 6].map(|args| records(&site, args)),
        [false, true, false, false, false, false]
    );
    assert_eq!(site.archive(), archive);
    // It has more classes of its own loaders than the next has new ones in all.
    assert_eq!([FULL_RUN; 2].map(|args| records(&site, args)), [false, true]);
    assert_ne!(site.archive(), archive);
}

on_jdks! {
    a_larger_run_is_learnt_whenever_it_comes: JDK_11, JDK_17, JDK_21, JDK_25;
    classes_that_cannot_be_archived_cause_one_record_and_no_build: JDK_17, JDK_25;
}
