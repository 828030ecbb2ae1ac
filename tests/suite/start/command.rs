//! `jli cache`.

use std::fs;

use crate::site::{APP, Run, Site, VERSION_ONE, assert_has};
use crate::support::jdk::{Jdk, Side};
use crate::support::{cache, deployed, wait_until, write};

fn warming_reports_what_went_wrong(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let no_jvm = site.words("jli cache warm -- true").outcome();
    assert!(no_jvm.contains("exit status: 1") && no_jvm.contains("no JVM recorded"), "{no_jvm}");
    assert_has(&site.words("jli cache warm -- java -jar a.jar exit 3").outcome(), "exit status: 3");
}

fn warming_takes_the_installed_settings(jdk: &'static Jdk) {
    let site = Site::with_own_jdk(jdk, Side::Ours);
    let script = format!(
        "unset JLI_START JLI_CACHE_DIR
         jli install jdk --set JLI_START=cached --set JLI_CACHE_DIR=$PWD/stored
         jli cache warm -- java {APP}; java -jar a.jar archive"
    );
    assert_has(&site.shell(&script).prints(), &format!("{}/stored/", site.name()));
}

fn warming_is_not_upset_by_new_links_to_the_jdk(jdk: &'static Jdk) {
    let site = Site::with_own_jdk(jdk, Side::Ours);
    let mut warm = site.words(&format!("jli cache warm -- java {APP}"));
    let warming = std::thread::spawn(move || warm.prints());
    while !warming.is_finished() {
        fs::hard_link(site.lib().join("server/libjvm.so"), site.path("link")).unwrap();
        fs::remove_file(site.path("link")).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    assert_eq!(warming.join().unwrap(), VERSION_ONE);
    site.java(APP).says("using");
}

fn warming_stops_a_service(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    write(site.path("app.jar"), deployed::whole_program("one", "").bytes());
    let script =
        "jli cache warm --until ^Start.d$ -- sh -c 'java -jar app.jar use=a.A serve; echo'";
    assert_has(&site.shell(script).prints(), "Started");
    site.java("-jar app.jar").says("using");
    assert_has(
        &site.words("jli cache warm --for 0.1 -- sleep infinity").outcome(),
        "no JVM recorded",
    );
    let early_end = site.words(&format!("jli cache warm --until Started -- java {APP}")).outcome();
    assert!(
        early_end.contains("exit status: 1") && early_end.contains("before it printed"),
        "{early_end}"
    );
}

/// Every name, size and time below the cache.
fn snapshot(site: &Site) -> String {
    site.shell("find cache -printf '%p %s %T@\\n' | sort").prints()
}

fn what_fails_or_only_looks_writes_nothing(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let commands = [
        "jli cache list".into(),
        format!("jli cache explain -- java {APP}"),
        format!("jli cache warm -- java -XX:+Typo {APP}"),
        "jli cache warm -- java -jar a.jar exit 3".into(),
    ];
    let run_all =
        || commands.iter().for_each(|command: &String| drop(site.words(command).outcome()));
    run_all();
    assert!(!site.cache().exists());
    site.warm(APP);
    site.shell("touch a.jar").prints();
    let before = snapshot(&site);
    run_all();
    assert_eq!(snapshot(&site), before);
    site.assert_archived("a.jar", APP);
}

fn warming_adds_up_all_jvms_that_have_started(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    write(site.path("app.jar"), deployed::whole_program("one", "").bytes());
    site.warm("-jar app.jar use=c.C");
    let script = "jli cache warm -- sh -c 'java -Xmx1 -jar app.jar; java -jar app.jar use=b.B; java -jar app.jar'";
    assert_has(&site.shell(script).outcome(), "exit status: 0");
    site.assert_archived("app.jar", "-jar app.jar use=b.B use=c.C");
}

fn warming_waits_for_a_builder(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let blocked = cache::block_builders(&site.cache());
    site.java(APP).prints();
    let mut warm = site.words("jli cache warm -- java -jar a.jar append ran");
    let warming = std::thread::spawn(move || warm.prints());
    wait_until(|| site.path("ran").exists());
    drop(blocked);
    warming.join().unwrap();
    site.assert_archived("a.jar", APP);
}

fn a_fifo_among_the_reports_is_passed_over(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    for action in ["warm", "explain"] {
        let script =
            format!("jli cache {action} -- sh -c 'mkfifo $_JLI_REPORTS/1.report; java {APP}'");
        assert_has(&site.shell(&script).outcome(), "exit status: 0");
    }
}

on_jdks! {
    a_fifo_among_the_reports_is_passed_over: JDK_21;
    warming_waits_for_a_builder: JDK_21;
    warming_adds_up_all_jvms_that_have_started: JDK_17, JDK_25;
    what_fails_or_only_looks_writes_nothing: JDK_21;
    warming_stops_a_service: JDK_21;
    warming_reports_what_went_wrong: JDK_25;
    warming_takes_the_installed_settings: JDK_25;
    warming_is_not_upset_by_new_links_to_the_jdk: JDK_21;
}
