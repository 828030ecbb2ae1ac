//! An entry gets better by itself, whatever its first run was like.

use crate::site::{APP, Run, Site};
use crate::support::jdk::Jdk;

/// It loads some hundreds of classes more than a run that fails at once.
const FULL_RUN: &str = "-jar a.jar options";

fn share(site: &Site, args: &str) -> f64 {
    site.explain(args)["share"].as_f64().unwrap()
}

fn an_untypical_first_run_is_made_up_for(jdk: &'static Jdk) {
    for first_run in ["-jar a.jar exit 3", APP] {
        let site = Site::new(jdk);
        let without_cache = share(&site, FULL_RUN);
        site.java(first_run).output().unwrap();
        site.settle();
        let after_first_run = share(&site, FULL_RUN);
        site.learn(FULL_RUN);
        let at_last = share(&site, FULL_RUN);
        let shares = [without_cache, after_first_run, at_last];
        assert!(shares.is_sorted() && after_first_run < at_last && at_last > 0.9, "{shares:?}");
    }
}

fn only_the_first_three_runs_record(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let failing = || site.java("-jar a.jar exit 3").env("_JAVA_LAUNCHER_DEBUG", "1").outcome();
    let records = [(); 4].map(|()| {
        site.settle();
        failing().contains("-XX:DumpLoadedClassList")
    });
    assert_eq!(records, [true, true, true, false]);
}

on_jdks! {
    an_untypical_first_run_is_made_up_for: JDK_17, JDK_25;
    only_the_first_three_runs_record: JDK_21;
}
