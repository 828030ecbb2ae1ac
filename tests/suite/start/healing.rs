//! No state of the cache is a dead end. After any kill, and after the loss of any of its files, three ordinary
//! runs give a hit again, the size is within the limit, and nothing of anyone else's has been deleted.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use jli_core::start::stored::store;

use crate::site::{APP, Run, Site, VERSION_ONE, assert_has};
use crate::support::jdk::{Jdk, Side};
use crate::support::{cache, number_from_environment, wait_until, write};

/// Two programs, of whose archives the cache holds only one.
const LAYOUTS: [&str; 2] = ["-Dusual", "-XX:ObjectAlignmentInBytes=16"];
const MOST_MEBIBYTES: u64 = 22;
/// A build makes these in this order.
const MILESTONES: [&str; 5] = ["0.jar", "log", "candidate", "archive.jli-start", "loaded"];

struct Life {
    site: Site,
    random: fastrand::Rng,
    events: Vec<String>,
}

impl Life {
    fn java(&self, args: &str) -> Command {
        let mut java = self.site.java(args);
        java.env("JLI_CACHE_SIZE", format!("{MOST_MEBIBYTES}m"));
        java
    }

    /// One lies beside our folder, and the others within it.
    fn strangers(&self) -> [PathBuf; 3] {
        let own = self.site.own_cache();
        [
            self.site.cache().join("notes"),
            own.join("0123456789abcdef0123"),
            own.join("d41d8cd98f00b204e9800998ecf8427e/index"),
        ]
    }

    fn plant_strangers(&self) {
        self.strangers().iter().for_each(|file| write(file, "mine"));
    }

    fn own_files(&self) -> Vec<PathBuf> {
        let listed = Command::new("find")
            .arg(self.site.own_cache())
            .args(["-mindepth", "1"])
            .output()
            .unwrap();
        let mut files =
            Vec::from_iter(String::from_utf8(listed.stdout).unwrap().lines().map(PathBuf::from));
        files.retain(|file| !self.strangers().iter().any(|stranger| stranger.starts_with(file)));
        files.sort();
        files
    }

    fn workers(&self) -> Vec<String> {
        [self.site.processes_with("_JLI_BUILD"), self.site.processes_with("_JLI_PROOF")].concat()
    }

    fn launch(&mut self) {
        let layout = self.random.choice(LAYOUTS).unwrap();
        if self.random.u8(..4) > 0 {
            self.events.push(format!("a run with {layout}"));
            assert_eq!(
                self.java(&format!("{layout} {APP}")).prints(),
                VERSION_ONE,
                "{:#?}",
                self.events
            );
            return;
        }
        let pause = Duration::from_millis(self.random.u64(..200));
        self.events.push(format!("a run with {layout} that is killed after {pause:?}"));
        let mut java = self.java(&format!("{layout} -jar a.jar wait"));
        let mut running = java.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(pause);
        running.kill().unwrap();
        running.wait().unwrap();
    }

    fn disturb(&mut self) {
        let milestone = self.random.choice(MILESTONES).unwrap();
        wait_until(|| {
            self.workers().is_empty()
                || self.own_files().iter().any(|file| file.ends_with(milestone))
        });
        self.events.push(format!("a wait for {milestone}"));
        match self.random.u8(..8) {
            kind @ 0..3 => {
                let victims = match kind {
                    0 => self.site.processes_with("_JLI_BUILD"),
                    1 => self.site.processes_with("_JLI_PROOF"),
                    _ => self.workers(),
                };
                let signal = self.random.choice(["-KILL", "-TERM"]).unwrap();
                self.events.push(format!("kill {signal} of kind {kind}"));
                Command::new("kill").arg(signal).args(victims).output().unwrap();
            }
            3 => {
                self.events.push("the whole cache is removed".into());
                wait_until(|| {
                    fs::remove_dir_all(self.site.cache()).is_ok() || !self.site.cache().exists()
                });
                self.plant_strangers();
            }
            _ => {
                let one_in = self.random.choice([2, 6]).unwrap();
                for file in self.own_files() {
                    if self.random.u8(..one_in) == 0 && (!file.is_dir() || self.random.bool()) {
                        self.events.push(format!("{} is removed", file.display()));
                        let _ = fs::remove_file(&file).or_else(|_| fs::remove_dir_all(&file));
                    }
                }
            }
        }
    }

    fn assert_heals(&self) {
        let mut traces = String::new();
        let mut hits = || {
            wait_until(|| self.workers().is_empty());
            let trace =
                self.java(&format!("-Dusual {APP}")).env("_JAVA_LAUNCHER_DEBUG", "1").outcome();
            assert!(trace.contains(VERSION_ONE) && trace.contains("status: 0"), "{trace}");
            traces.extend(
                trace.split_inclusive('\n').filter(|line| line.starts_with("Start-up cache")),
            );
            trace.contains("Start-up cache: using")
        };
        assert!(hits() || hits() || hits(), "{:#?}\n{traces}", self.events);
        wait_until(|| self.workers().is_empty());
        let size = store::size_of_tree(&self.site.own_cache());
        assert!(
            size <= MOST_MEBIBYTES << 20,
            "{size} bytes after {:#?}\n{:#?}",
            self.events,
            self.own_files()
        );
        assert!(self.strangers().iter().all(|file| file.exists()), "{:#?}", self.events);
    }
}

fn any_sequence_of_kills_and_deletions_is_survived(jdk: &'static Jdk) {
    let first = number_from_environment("HEALING_SEED", 1);
    for seed in first..first + number_from_environment("HEALING", 4) {
        let random = fastrand::Rng::with_seed(seed.into());
        let mut life =
            Life { site: Site::new(jdk), random, events: vec![format!("HEALING_SEED={seed}")] };
        cache::block_builders(&life.site.cache());
        life.plant_strangers();
        for _ in 0..life.random.u8(1..5) {
            life.launch();
            life.disturb();
        }
        life.assert_heals();
    }
}

fn a_removed_folder_stays_away_until_the_next_launch(jdk: &'static Jdk) {
    let site = Site::with_own_jdk(jdk, Side::Ours);
    site.before_each_dump("mkdir removed 2>/dev/null && rm -r cache");
    site.java(APP).prints();
    wait_until(|| site.path("removed").exists() && site.processes_with("_JLI_BUILD").is_empty());
    assert!(!site.cache().exists());
    site.learn(APP);
}

fn a_lost_mark_is_written_again(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    site.warm(APP);
    let tag = site.own_cache().join("CACHEDIR.TAG");
    fs::remove_file(&tag).unwrap();
    site.java(APP).says("using");
    assert!(tag.exists());
}

fn killed_builders_do_not_pile_up(jdk: &'static Jdk) {
    let site = Site::with_own_jdk(jdk, Side::Ours);
    site.before_each_dump("echo >>dumps; kill -KILL $PPID; exit 1");
    for count in 1..=3 {
        site.java(APP).prints();
        wait_until(|| fs::read(site.path("dumps")).is_ok_and(|lines| lines.len() == count));
        wait_until(|| site.processes_with("_JLI_BUILD").is_empty());
    }
    assert_eq!(site.shell("find cache -name scratch | wc -l").prints(), "1\n");
    assert_has(&site.words("jli cache list").prints(), " waiting ");
}

fn a_damaged_archive_crashes_one_start_at_most(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    site.warm(APP);
    let bytes_read = || {
        site.words(&format!("strace -o trace -e trace=pread64 java {APP}")).prints();
        let calls = fs::read_to_string(site.path("trace")).unwrap();
        calls.lines().filter_map(|call| call.rsplit("= ").next()?.parse::<u64>().ok()).sum::<u64>()
    };
    let mut running = site.java("-jar a.jar wait").start_waiting();
    assert!(bytes_read() < 1 << 20);
    running.kill().unwrap();
    running.wait().unwrap();
    assert!(bytes_read() > 8 << 20 && bytes_read() < 1 << 20);

    let damage = format!(
        "dd if=/dev/zero of={0} bs=1M seek=1 count=7 conv=notrunc status=none; touch -d @1 {0}",
        site.archive().display()
    );
    site.shell(&damage).prints();
    let first = site.shell(&format!("ulimit -c 0; timeout -s KILL 30 java {APP}")).outcome();
    assert!(!first.contains(VERSION_ONE), "the damage has had no effect");
    site.java(APP).says("is damaged");
    site.settle();
    site.java(APP).says("using");
}

on_jdks! {
    any_sequence_of_kills_and_deletions_is_survived: JDK_17, JDK_25;
    a_removed_folder_stays_away_until_the_next_launch: JDK_21;
    a_lost_mark_is_written_again: JDK_21;
    killed_builders_do_not_pile_up: JDK_21;
    a_damaged_archive_crashes_one_start_at_most: JDK_25;
}
