//! `JLI_START=auto` is `cached`, late profiling and a shorter exit. It guesses nothing from earlier runs.
//! `cases/settings.txt` has the values of the flags.

use std::fs::{self, File};
use std::process::{Command, Stdio};

use regex::Regex;

use crate::site::{APP, Run, Site, assert_has, fixture};
use crate::support::jdk::{Jdk, Side};
use crate::support::{ROOT, succeed, wait_until, write};

/// Without the VM's counters, a start lasts for its whole time limit.
const LONG_START: &str = "-XX:-UsePerfData";

/// With the fixtures' classes in `classes`.
fn under_auto(jdk: &'static Jdk) -> Site {
    let mut site = Site::new(jdk);
    site.start = "auto";
    site.link("classes", crate::support::fixtures::FOLDER.join("classes").to_str().unwrap());
    site
}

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
}

fn explain_says_whether_profiling_is_late(jdk: &'static Jdk) {
    let mut site = Site::new(jdk);
    assert_has(&site.explain(APP)["late_profiling_reason"].to_string(), "not auto");
    site.start = "auto";
    assert_eq!(site.explain(APP)["late_profiling"], true);
    let report = site.words(&format!("jli cache explain -- java -Xbatch {APP}")).outcome();
    assert_has(&report, "late profiling: off: the user's -Xbatch tunes");
}

fn a_choice_of_graal_is_one_of_the_compilers(jdk: &'static Jdk) {
    let site = under_auto(jdk);
    let graal = format!("-XX:+UnlockExperimentalVMOptions -XX:+UseGraalJIT {APP}");
    let trace =
        |mode| site.java(&graal).env("JLI_START", mode).env("_JAVA_LAUNCHER_DEBUG", "1").outcome();
    assert!(!trace("quick").contains("TieredStopAtLevel"));
    assert_has(&trace("auto"), "Late profiling: off: the user's -XX:+UseGraalJIT tunes");
    assert_eq!(site.explain(&graal)["late_profiling"], false);
}

/// The agent changes a threshold while the VM is being created, as a vendor's VM might.
fn explain_and_the_trace_agree_if_the_vm_changes_its_flags(jdk: &'static Jdk) {
    let site = under_auto(jdk);
    let source = format!(
        "#include <dlfcn.h>
         int Agent_OnLoad(void *vm) {{
             Dl_info libjvm;
             void *destroy_java_vm = (*(void ***)vm)[3];
             dladdr(destroy_java_vm, &libjvm);
             *(long *)((char *)libjvm.dli_fbase + 0x{}) = 600;
             return 0;
         }}",
        offset_of_threshold(&site)
    );
    write(site.path("agent.c"), source);
    site.words("cc -D_GNU_SOURCE -Wall -Wextra -Werror -shared -fPIC agent.c -o agent.so").prints();
    let args = format!("-agentpath:./agent.so {APP}");
    let reason = site.explain(&args)["late_profiling_reason"].as_str().unwrap().to_owned();
    let trace = site.java(&args).env("_JAVA_LAUNCHER_DEBUG", "1").outcome();
    assert_has(&trace, &format!("Late profiling: off: {reason}\n"));
}

/// Where `Tier4InvocationThreshold` lies in the VM's library, in hexadecimal digits.
fn offset_of_threshold(site: &Site) -> String {
    let symbols = succeed(Command::new("nm").arg(site.lib().join("server/libjvm.so")));
    symbols
        .lines()
        .find_map(|line| line.strip_suffix(" d Tier4InvocationThreshold"))
        .unwrap()
        .into()
}

fn a_flag_that_another_has_changed_is_left_alone(jdk: &'static Jdk) {
    let site = under_auto(jdk);
    let steps = format!("overwrite={} thresholds await-end thresholds", offset_of_threshold(&site));
    assert_eq!(
        site.java(&format!("{LONG_START} -cp classes Flags {steps}")).prints(),
        "thresholds 300 150 3000 7777 4800 120000 320000\nthresholds 200 100 2000 7777 600 15000 40000\n"
    );
}

fn the_option_parser_accepts_each_raised_value(jdk: &'static Jdk) {
    let site = under_auto(jdk);
    let listing = site.stock("-XX:+PrintFlagsFinal -version").outcome();
    let names =
        Regex::new(r"Tier[34](Invocation|MinInvocation|Compile|BackEdge)Threshold").unwrap();
    let names = Vec::from_iter(names.find_iter(&listing).map(|name| name.as_str()));
    let values = site.java(&format!("{LONG_START} -cp classes Flags {}", names.join(" "))).prints();
    assert_has(&values, "Tier4InvocationThreshold 40000\n");
    let options =
        String::from_iter(values.lines().map(|line| format!("-XX:{} ", line.replace(' ', "="))));
    site.stock(&format!("{options} {APP}")).prints();
}

/// The VM logs its decisions, so the test need not wait for C2 or race it.
pub fn a_method_reaches_c2_later(jdk: &'static Jdk) {
    let site = under_auto(jdk);
    let mut java = site.java(&format!("{LONG_START} -XX:+PrintTieredEvents -cp classes Tiers"));
    let events = File::create(site.path("events")).unwrap();
    let mut program = java.stdin(Stdio::piped()).stdout(events).spawn().unwrap();
    let decision = "[compile level=4 [Tiers.hot(";
    let read = || fs::read_to_string(site.path("events")).unwrap();
    wait_until(|| read().contains(decision));
    assert!(program.wait().unwrap().success());
    let events = read();
    let (before, _) = events.split_once(decision).unwrap();
    let counts = Regex::new(r"\[call level=\d \[Tiers\.hot\(.* total=(\d+)").unwrap();
    let calls: u32 = counts.captures_iter(before).last().unwrap()[1].parse().unwrap();
    assert!(calls >= 40_000, "{calls}");
}

/// Each shape allocates for good if C2 meets a callee that has no profile. A program goes on until it
/// reaches its goal, so a slow compiler does no harm.
pub fn hot_code_allocates_no_more_than_on_stock(jdk: &'static Jdk) {
    const LITTLE: u64 = 1000;
    let site = under_auto(jdk);
    let sources = format!("{ROOT}/tests/programs/hot");
    let javac =
        format!("javac -d . {sources}/Hot.java {sources}/Streams.java {sources}/Iterators.java");
    site.words(&javac).env("JLI_START", "stock").outcome();
    for class in ["Streams", "Iterators"] {
        let args = format!("-Dgoal={LITTLE} {class}");
        let is_lean = |mut java: Command| {
            java.prints().split(' ').next().unwrap().parse::<u64>().unwrap() <= LITTLE
        };
        // On a busy machine the VM itself now and then skips a profile, since C2 is behind.
        let lean = (0..5).filter(|_| is_lean(site.java(&args))).take(3).count();
        assert_eq!(lean, 3, "{class}");
    }
}

pub fn the_work_at_exit_is_done_as_on_stock(jdk: &'static Jdk) {
    let site = under_auto(jdk);
    let include = jdk.home(Side::Stock).join("include").display().to_string();
    let source = format!("{ROOT}/c-tests/ending.c -I{include} -I{include}/linux");
    site.words(&format!("cc -Wall -Wextra -Werror -shared -fPIC {source} -o libending.so"))
        .prints();
    let program = "--enable-native-access=ALL-UNNAMED -cp classes Ending";
    let recorder =
        "-XX:StartFlightRecording=dumponexit=true,filename=dump.jfr -Xlog:jfr+startup=off";
    for (way, status) in [("return", 0), ("exit", 3)] {
        // Each run prints whether the one before has deleted its file.
        let outcome = site.equals_stock(&format!("{program} {way}"));
        assert_has(
            &outcome,
            &format!("status: {status}]\n[stdout]\ncreated true\nshutdown hook\n"),
        );
        assert_has(&outcome, "atexit handler\ndestructor\n");
        assert_eq!(site.java(&format!("{recorder} {program} {way}")).outcome(), outcome);
        assert_has(&site.words("jfr print --events jdk.Shutdown dump.jfr").prints(), "reason = ");
        fs::remove_file(site.path("dump.jfr")).unwrap();
        assert!(!site.path("temporary").exists());
    }
}

on_jdks! {
    short_runs_change_nothing_for_a_later_one: JDK_21;
    explain_says_whether_profiling_is_late: JDK_8, JDK_25;
    a_choice_of_graal_is_one_of_the_compilers: JDK_21;
    explain_and_the_trace_agree_if_the_vm_changes_its_flags: JDK_21;
    a_flag_that_another_has_changed_is_left_alone: JDK_21;
    the_option_parser_accepts_each_raised_value: JDK_11, JDK_25;
    a_method_reaches_c2_later: JDK_8, JDK_25;
    hot_code_allocates_no_more_than_on_stock: JDK_8, JDK_21;
    the_work_at_exit_is_done_as_on_stock: JDK_25;
}
