//! `JLI_START=auto` is `cached` and late profiling. It guesses nothing from earlier runs.
//! `cases/settings.txt` has the tiers.

use crate::site::{APP, Run, Site, assert_has, fixture};
use crate::support::jdk::Jdk;
use crate::support::write;

fn short_runs_change_nothing_for_a_later_one(jdk: &'static Jdk) {
    let mut site = Site::new(jdk);
    site.start = "auto";
    write(site.path("Limits.class"), fixture("classes/Limits.class"));
    let program = "-XX:ActiveProcessorCount=2 -XX:MaxRAM=2g Limits";
    for _ in 0..4 {
        site.java("Limits nothing").prints();
        site.settle();
    }
    let trace = site.java("Limits nothing").env("_JAVA_LAUNCHER_DEBUG", "1").outcome();
    assert!(
        trace.contains("Late profiling: on")
            && !trace.contains("-XX:Tier")
            && !trace.contains("GC'"),
        "{trace}"
    );
    assert_eq!(site.java(&format!("{program} array")).prints(), "allocated true\n");
    assert_eq!(site.java("Limits recursion").prints(), "descended 60000\n");
}

fn explain_says_whether_profiling_is_late(jdk: &'static Jdk) {
    let mut site = Site::new(jdk);
    assert_has(&site.explain(APP)["late_profiling_reason"].to_string(), "not auto");
    site.start = "auto";
    assert_eq!(site.explain(APP)["late_profiling"], true);
    let report = site.words(&format!("jli cache explain -- java -Xbatch {APP}")).outcome();
    assert_has(&report, "late profiling: off: the user's -Xbatch tunes");
}

on_jdks! {
    short_runs_change_nothing_for_a_later_one: JDK_21;
    explain_says_whether_profiling_is_late: JDK_8, JDK_25;
}
