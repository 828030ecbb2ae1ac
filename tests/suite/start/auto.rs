//! `JLI_START=auto` gives `quick`'s flags to short programs, and to no others.

use crate::site::{Run, Site, assert_has, fixture};
use crate::support::jdk::Jdk;
use crate::support::{wait_until, write};

fn with_program(jdk: &'static Jdk) -> Site {
    let mut site = Site::new(jdk);
    site.start = "auto";
    for folder in ["one", "two"] {
        write(site.path(&format!("{folder}/Work.class")), fixture("classes/Work.class"));
    }
    site
}

/// Runs the program, and tells whether it had the flags.
fn has_flags(site: &Site, args: &str) -> bool {
    let trace = site.java(args).env("_JAVA_LAUNCHER_DEBUG", "1").outcome();
    site.settle();
    trace.contains("= '-XX:TieredStopAtLevel=1'")
}

fn reason(site: &Site) -> String {
    site.explain("-cp one Work nothing")["quick_reason"].to_string()
}

fn only_a_program_that_is_mostly_start_up_gets_the_flags(jdk: &'static Jdk) {
    let site = with_program(jdk);
    let runs = |kinds: &[&str]| {
        Vec::from_iter(kinds.iter().map(|kind| has_flags(&site, &format!("-cp one Work {kind}"))))
    };
    assert_eq!(
        runs(&["fail", "fail", "nothing", "nothing", "nothing"]),
        [false, false, false, false, true]
    );
    assert_eq!(site.explain("-cp one Work nothing")["quick"], true);
    assert!(!has_flags(&site, "-cp two Work nothing"), "it is another program");
    assert_eq!(runs(&["loop 40", "loop 40", "loop 40"]), [true, false, false]);
    assert_has(&reason(&site), "mostly computed");
    assert_eq!(runs(&["nothing"; 5]), [false, false, false, false, true]);
}

fn is_known_before_it_ends(jdk: &'static Jdk, kind: &str, verdict: &str) {
    let site = with_program(jdk);
    assert!(!has_flags(&site, "-cp one Work nothing"));
    let mut running = site.java(&format!("-cp one Work {kind}")).start_waiting();
    wait_until(|| {
        std::thread::sleep(std::time::Duration::from_millis(500));
        reason(&site).contains(verdict)
    });
    assert!(running.wait().unwrap().success());
    assert_has(&reason(&site), "0 runs in a row");
}

fn a_service_is_known_by_its_port(jdk: &'static Jdk) {
    is_known_before_it_ends(jdk, "listen", "listened on a port");
}

fn a_daemon_is_known_by_its_age(jdk: &'static Jdk) {
    is_known_before_it_ends(jdk, "idle", "was long");
}

fn a_program_without_an_archive_gets_the_flags_too(jdk: &'static Jdk) {
    let site = with_program(jdk);
    let runs = [(); 3].map(|()| has_flags(&site, "-XX:+UseXMMForArrayCopy -cp one Work nothing"));
    assert_eq!(runs, [false, false, true]);
}

on_jdks! {
    a_daemon_is_known_by_its_age: JDK_21;
    a_service_is_known_by_its_port: JDK_8, JDK_25;
    only_a_program_that_is_mostly_start_up_gets_the_flags: JDK_8, JDK_11, JDK_17, JDK_21, JDK_25;
    a_program_without_an_archive_gets_the_flags_too: JDK_21;
}
