//! Agents exist to watch classes load, so a launch with one has no archive.

use std::fs;

use crate::site::{Run, Site, assert_has};
use crate::support::jdk::{Jdk, Side};
use crate::support::{ROOT, cache, deployed, write};

const PROGRAM: &str = "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED -jar app.jar";

fn with_program(jdk: &'static Jdk) -> Site {
    let site = Site::new(jdk);
    write(site.path("app.jar"), deployed::whole_program("one", "").bytes());
    write(site.path("agent.jar"), deployed::agent().bytes());
    site
}

fn an_agent_or_a_recording_means_no_archive_and_no_record(jdk: &'static Jdk) {
    let site = with_program(jdk);
    let manifest = "Launcher-Agent-Class: main.Weaver\n";
    write(site.path("starter.jar"), deployed::whole_program("one", manifest).bytes());
    let debugger = "transport=dt_socket,server=y,suspend=n,address=127.0.0.1:0";
    let options = [
        "-javaagent:agent.jar".into(),
        format!("-agentlib:jdwp={debugger}"),
        format!("-Xrunjdwp:{debugger}"),
        format!("-agentpath:{}/libjdwp.so={debugger}", site.lib().display()),
        "-XX:StartFlightRecording".into(),
    ];
    let check = |mut java: std::process::Command| {
        let trace = java.env("_JAVA_LAUNCHER_DEBUG", "1").outcome();
        assert!(
            trace.contains("watches the classes load") && !trace.contains("jli-start"),
            "{trace}"
        );
    };
    for is_warm in [false, true] {
        options.iter().for_each(|option| check(site.java(&format!("{option} {PROGRAM}"))));
        check(site.java("-jar starter.jar"));
        for variable in ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"] {
            let mut java = site.java(PROGRAM);
            java.env(variable, &options[0]);
            check(java);
        }
        assert_eq!(cache::entries(&site.cache()).len(), usize::from(is_warm));
        site.warm(PROGRAM);
    }
}

fn a_class_that_an_agent_injects_exists_once(jdk: &'static Jdk) {
    let site = with_program(jdk);
    site.warm(&format!("{PROGRAM} new=c.C"));
    let at_start = format!("-javaagent:agent.jar=boot:c.C {PROGRAM} new=c.C");
    assert_has(&site.equals_stock(&at_start), "new=c.C: boot:one");

    let later = format!("-Djdk.attach.allowAttachSelf {PROGRAM} attach=agent.jar=boot:c.C new=c.C");
    for _ in 0..2 {
        assert_has(&site.equals_stock(&later), "new=c.C: boot:one");
        site.settle();
    }
    site.assert_archived("app.jar", &format!("{PROGRAM} new=c.C"));
}

fn a_program_that_has_attached_an_agent_gets_no_archive_again(jdk: &'static Jdk) {
    let site = with_program(jdk);
    let program = format!("-Djdk.attach.allowAttachSelf {PROGRAM}");
    site.learn(&format!("{program} use=a.A use=c.C"));
    // The agent meets the archive once, and still changes its classes.
    assert_has(&site.java(&format!("{program} attach=agent.jar use=a.A")).outcome(), "[seen:one,");
    assert_has(
        &site.equals_stock(&format!("{program} attach=agent.jar=boot:c.C new=c.C")),
        "boot:one",
    );
    site.java(&program).says("this program may bring one");
    site.warm(&program);
    site.java(&program).says("using");

    site.warm(&format!("{program} attach=agent.jar"));
    assert!(site.settle().is_empty());
    site.shell("find cache -exec touch -d '2 days ago' {} +").prints();
    site.java(&program).says("has got an agent");
    write(site.path("app.jar"), deployed::whole_program("two", "").bytes());
    assert_has(
        &site.equals_stock(&format!("{program} attach=agent.jar=boot:c.C new=c.C")),
        "boot:two",
    );
    let list = site.words("jli cache list").prints();
    assert!(list.contains("skipped") && !list.contains("fail"), "{list}");
}

fn an_operators_agent_costs_a_service_one_start(jdk: &'static Jdk) {
    let site = with_program(jdk);
    site.warm(PROGRAM);
    let mut running = site.java(&format!("{PROGRAM} wait")).start_waiting();
    let attach =
        format!("jcmd {} JVMTI.agent_load {}", running.id(), site.path("agent.jar").display());
    assert_has(&site.words(&attach).env("JLI_START", "stock").prints(), "return code: 0");
    assert!(running.wait().unwrap().success());
    site.java(PROGRAM).says("the last run has got an agent");
    site.settle();
    site.java(PROGRAM).says("using");
}

fn a_native_agent_starts_once(jdk: &'static Jdk) {
    let site = with_program(jdk);
    write(site.path("boot.jar"), deployed::jar(&["c.C"], "boot").bytes());
    let script = "cc -Wall -Wextra -Werror -shared -fPIC -isystem $JAVA_HOME/include \
                  -isystem $JAVA_HOME/include/linux -o agent.so $SOURCE";
    site.shell(script).env("SOURCE", format!("{ROOT}/c-tests/native_agent.c")).prints();
    site.warm(&format!("{PROGRAM} new=c.C"));
    let printed = site.java(&format!("-agentpath:./agent.so {PROGRAM} new=c.C")).outcome();
    assert_has(&printed, "new=c.C: mark:boot");
    assert_eq!(fs::read_to_string(site.path("effects")).unwrap(), "!");
}

fn a_stock_child_starts_with_its_parents_options(jdk: &'static Jdk) {
    let site = with_program(jdk);
    let stock_home = jdk.home(Side::Stock);
    site.warm("-jar a.jar version");
    for option in ["-javaagent:agent.jar", "-Dx"] {
        let listed = site.java(&format!("{option} -jar a.jar options")).prints();
        let inherited = listed.trim().trim_matches(['[', ']']).replace(", ", " ");
        let child = format!("{}/bin/java {inherited} -jar a.jar version", stock_home.display());
        assert_eq!(site.words(&child).prints(), "version one\n");
    }
}

fn standing_back_for_an_agent_is_no_failure(jdk: &'static Jdk) {
    let site = with_program(jdk);
    let warm = site.words("jli cache warm -- java -javaagent:agent.jar -jar app.jar").outcome();
    assert_has(&warm, "exit status: 0");
    assert_has(&warm, "-javaagent watches");
}

on_jdks! {
    an_agent_or_a_recording_means_no_archive_and_no_record: JDK_21;
    a_class_that_an_agent_injects_exists_once: JDK_11, JDK_17, JDK_25;
    a_program_that_has_attached_an_agent_gets_no_archive_again: JDK_21;
    an_operators_agent_costs_a_service_one_start: JDK_17;
    a_native_agent_starts_once: JDK_21;
    a_stock_child_starts_with_its_parents_options: JDK_21;
    standing_back_for_an_agent_is_no_failure: JDK_11, JDK_25;
}
