//! The background builder does its job, and nothing else.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};

use jli_core::start::stored::Progress;

use crate::site::{APP, Run, Site, VERSION_ONE, assert_has};
use crate::support::jdk::{Jdk, Side};
use crate::support::{cache, succeed, wait_until};

/// Keeps a VM out of `/tmp/hsperfdata_USER`.
const NO_PERF_FILE: &str = "-XX:+PerfDisableSharedMem";

/// The pids of the site's builders.
fn builders(site: &Site) -> Vec<String> {
    site.processes_with("_JLI_BUILD")
}

/// Returns its pid, once the builder waits for the lock of `cache::block_builders`.
fn waiting_builder(site: &Site) -> String {
    wait_until(|| {
        let locks = fs::read_to_string("/proc/locks").unwrap();
        let waits = |pid: &String| {
            locks.lines().any(|line| line.contains("->") && line.contains(&format!(" {pid} ")))
        };
        builders(site).iter().any(waits)
    });
    builders(site).remove(0)
}

fn it_leaves_the_jdk_alone(jdk: &'static Jdk) {
    let site = Site::with_own_jdk(jdk, Side::Ours);
    let files = || site.words(r"find jdk -not -type d -printf %p:%i:%s:%T@\n").prints();
    let before = files();
    site.learn(APP);
    assert!(files() == before);
}

fn it_is_a_quiet_daemon_whose_death_is_survived(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let blocked = cache::block_builders(&site.cache());
    // This would never end if the builder held a pipe of its caller.
    let launch = format!("env --block-signal=TERM --ignore-signal=TERM java {APP} 7>&1");
    assert_eq!(site.shell(&launch).prints(), VERSION_ONE);
    let pid = waiting_builder(&site);
    let facts = succeed(Command::new("ps").args(["-o", "ni=,sid=", "-p", &pid]));
    assert_eq!(facts.split_whitespace().collect::<Vec<_>>(), ["19", &pid]);
    // A kernel that does not group by session has no such file.
    if let Ok(group) = fs::read_to_string(format!("/proc/{pid}/autogroup")) {
        assert_has(&group, " nice 19");
    }
    site.java(APP).says("being built");
    wait_until(|| builders(&site) == [&*pid]);
    succeed(Command::new("kill").args(["-TERM", &pid]));
    wait_until(|| builders(&site).is_empty());
    drop(blocked);
    site.learn(APP);
}

fn its_vms_are_unseen_by_monitoring_tools(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    site.words(&format!("strace -f -qq -o trace -e trace=file java {NO_PERF_FILE} {APP}")).prints();
    let trace = fs::read_to_string(site.path("trace")).unwrap();
    assert_has(&trace, "-Xshare:dump");
    assert!(!trace.contains("hsperfdata"));
}

fn one_builder_drains_the_queue(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let blocked = cache::block_builders(&site.cache());
    for index in 0..3 {
        site.java(&format!("-XX:ObjectAlignmentInBytes={} {APP}", 8 << index)).prints();
        waiting_builder(&site);
    }
    assert_eq!(builders(&site).len(), 1);
    drop(blocked);
    assert_eq!(site.settle().len(), 3);
}

fn many_first_runs_make_one_entry(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let start = |_| site.java(&format!("{NO_PERF_FILE} {APP}")).stdout(Stdio::piped()).spawn();
    for run in (0..32).map(start).collect::<Vec<_>>() {
        assert_eq!(run.unwrap().wait_with_output().unwrap().stdout, VERSION_ONE.as_bytes());
    }
    site.learn(APP);
    assert_eq!(cache::entries(&site.cache()).len(), 1);
}

fn process_1_starts_none(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    site.isolated("--pid --fork", &format!("exec java {APP}")).says("process 1 starts no builder");
    assert!(cache::entries(&site.cache()).is_empty());
}

fn none_starts_under_a_tight_process_limit(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    // A builder wants 128 threads, so this is too tight only if the running ones are counted.
    // The VM itself has room: the limit does not bind root, and a mapped user is counted anew.
    site.isolated("", &format!("ulimit -u 128; java {APP}")).says("no room for a builder");
    assert!(cache::entries(&site.cache()).is_empty());
}

fn a_failed_build_is_remembered(jdk: &'static Jdk) {
    let site = Site::with_own_jdk(jdk, Side::Ours);
    let blocked = cache::block_builders(&site.cache());
    site.java(APP).prints();
    waiting_builder(&site);
    fs::rename(site.lib().join("jvm.cfg"), site.path("jvm.cfg")).unwrap();
    drop(blocked);
    assert!(site.settle().is_empty());
    fs::rename(site.path("jvm.cfg"), site.lib().join("jvm.cfg")).unwrap();
    site.java(APP).says("the last build failed");
    assert_eq!(site.java(APP).prints(), VERSION_ONE);
    assert!(site.settle().is_empty());
    site.shell("touch -d '61 minutes ago' cache/*/*/index").prints();
    site.learn(APP);
}

fn a_failed_rebuild_is_listed_beside_the_archive(jdk: &'static Jdk) {
    let site = Site::with_own_jdk(jdk, Side::Ours);
    site.warm(APP);
    site.before_each_dump("echo no luck; exit 1");
    assert_has(
        &site.words("jli cache warm -- java -jar a.jar options").outcome(),
        "exit status: 1",
    );
    let list = site.words("jli cache list").prints();
    assert!(
        list.contains(" ready ")
            && list.contains("the last build failed: the VM made no archive: no luck"),
        "{list}"
    );
}

fn the_cache_keeps_to_its_size(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let run = |size: &str, args: &str| {
        site.java(args).env("JLI_CACHE_SIZE", size).prints();
        site.settle().len()
    };
    assert_eq!([run("1g", APP), run("1g", &format!("-Xmx40g {APP}"))], [1, 2]);
    let room_for_one = format!("{}k", site.settle()[0].size() * 3 / 2 / 1024);
    assert_eq!(run(&room_for_one, &format!("-XX:ObjectAlignmentInBytes=16 {APP}")), 1);
    assert_eq!(run("1m", APP), 0);
    site.java(APP).says("larger than JLI_CACHE_SIZE");
}

fn the_record_of_a_killed_run_is_built_at_the_next_start(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let mut running = site.java("-jar a.jar wait").start_waiting();
    running.kill().unwrap();
    running.wait().unwrap();
    assert_eq!(cache::entries(&site.cache())[0].record().progress(), Progress::Killed);
    // A caller that ignores its children must not confuse the start of the builder.
    assert_eq!(site.words(&format!("env --ignore-signal=CHLD java {APP}")).prints(), VERSION_ONE);
    wait_until(|| site.settle().len() == 1);
    site.java(APP).says("using");
}

fn it_does_not_fill_the_disk(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let script = format!(
        "mkdir cache; mount -t tmpfs -o size=260m,mode=700 none cache; java {APP}
         while compgen -G 'cache/*/*/record/ended' >/dev/null; do sleep 0.05; done
         find cache -name '*.jli-start' | wc -l; df --output=avail -m cache | tail -n 1 | tr -d ' '
         jli cache list | tail -n 1"
    );
    assert_eq!(
        site.isolated("--mount", &script).prints(),
        "version one\n0\n260\n    the last build failed: there is too little room on the disk\n"
    );
}

fn the_least_recently_used_entry_goes(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let launch = |hours: u64| format!("-XX:ObjectAlignmentInBytes={} {APP}", 8 << hours);
    let old_entry = |hours| {
        site.warm(&launch(hours));
        (hours, site.archive())
    };
    let old = [1, 2, 3].map(old_entry);
    for (hours, archive) in &old {
        File::create(archive.with_file_name("sparse")).unwrap().set_len(400 << 20).unwrap();
        let used = SystemTime::now() - Duration::from_secs(hours * 3600);
        File::open(archive.ancestors().nth(2).unwrap()).unwrap().set_modified(used).unwrap();
    }
    assert_has(&site.words("jli cache list").prints(), ": 3 entries");
    site.learn(APP);
    assert_eq!(old.map(|(_, archive)| archive.exists()), [true, true, false]);
}

fn a_killed_dump_is_tried_again(jdk: &'static Jdk) {
    let site = Site::with_own_jdk(jdk, Side::Ours);
    site.before_each_dump("mkdir killed 2>/dev/null && kill -KILL $$");
    site.learn(APP);
    assert!(site.path("killed").exists());
    site.assert_archived("a.jar", APP);
}

fn a_home_that_is_not_ascii_gets_archives(jdk: &'static Jdk) {
    let mut site = Site::new(jdk);
    fs::create_dir(site.path("josé")).unwrap();
    site.home = jdk.home_in(&jdk.linked_copy(Side::Ours, site.path("josé/jdk")));
    let script = format!(
        "export JLI_CACHE_DIR=$PWD/josé/cache; java {APP}; jli cache wait; jli cache explain -- java {APP} 2>&1"
    );
    let report = site.shell(&script).prints();
    assert_has(&report, "  hit: ");
    // An older VM finds no jar in such a cache.
    assert_eq!(report.contains("a.jar ("), jdk.feature < 21, "{report}");
}

on_jdks! {
    a_home_that_is_not_ascii_gets_archives: JDK_11, JDK_17, JDK_21, JDK_25;
    a_failed_rebuild_is_listed_beside_the_archive: JDK_21;
    the_cache_keeps_to_its_size: JDK_21;
    a_killed_dump_is_tried_again: JDK_21;
    the_least_recently_used_entry_goes: JDK_17;
    it_leaves_the_jdk_alone: JDK_11, JDK_25;
    it_is_a_quiet_daemon_whose_death_is_survived: JDK_11, JDK_25;
    its_vms_are_unseen_by_monitoring_tools: JDK_11, JDK_25;
    one_builder_drains_the_queue: JDK_17;
    many_first_runs_make_one_entry: JDK_21;
    process_1_starts_none: JDK_21;
    none_starts_under_a_tight_process_limit: JDK_21;
    a_failed_build_is_remembered: JDK_11, JDK_25;
    the_record_of_a_killed_run_is_built_at_the_next_start: JDK_11, JDK_17, JDK_25;
    it_does_not_fill_the_disk: JDK_21;
}
