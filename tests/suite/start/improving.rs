//! An entry gets better by itself, whatever its first run was like.

use jli_core::start::entry::Activity;

use crate::site::{APP, Run, Site, fixture};
use crate::support::jdk::Jdk;
use crate::support::{cache, wait_until, write};

/// It loads some hundreds of classes more than a run that fails at once.
const FULL_RUN: &str = "-jar a.jar options";

fn share(site: &Site, args: &str) -> f64 {
    site.explain(args)["share"].as_f64().unwrap()
}

fn an_untypical_first_run_is_made_up_for(jdk: &'static Jdk) {
    for first_run in ["-jar a.jar exit 3", APP] {
        let site = Site::new(jdk);
        let without_cache = share(&site, FULL_RUN);
        site.learn(first_run);
        site.settle();
        let after_first_run = share(&site, FULL_RUN);
        site.learn(FULL_RUN);
        let at_last = share(&site, FULL_RUN);
        let shares = [without_cache, after_first_run, at_last];
        assert!(shares.is_sorted() && after_first_run < at_last && at_last > 0.9, "{shares:?}");
    }
}

fn a_program_that_always_fails_is_not_recorded_for_ever(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let failing = || site.java("-jar a.jar exit 3").env("_JAVA_LAUNCHER_DEBUG", "1").outcome();
    assert!(failing().contains("-XX:DumpLoadedClassList"));
    let first_archive = site.archive();
    for _ in 0..8 {
        failing();
        site.settle();
    }
    assert!(!failing().contains("-XX:DumpLoadedClassList"));
    assert_eq!(site.archive(), first_archive);
}

fn a_service_that_never_ends_gets_its_archive(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    write(site.path("service.jar"), fixture("jars/act.jar"));
    let mut running = site.java("-jar service.jar wait").start_waiting();
    wait_until(|| site.settle().len() == 1);
    assert_eq!(cache::entries(&site.cache())[0].activity(), Activity::Recording);
    site.assert_archived("service.jar", "-jar service.jar version");
    assert!(running.wait().unwrap().success());
}

on_jdks! {
    an_untypical_first_run_is_made_up_for: JDK_17, JDK_25;
    a_program_that_always_fails_is_not_recorded_for_ever: JDK_21;
    a_service_that_never_ends_gets_its_archive: JDK_21;
}
