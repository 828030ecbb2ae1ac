//! The plans, on folders that only look like JDKs.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use jli_core::os::jdk_files::LIBJLI;
use jli_core::os::{files, paths};

use super::apply::{Hands, is_due_in_rollback};
use super::folder::Folder;
use super::installation::{Installation, Way};
use super::objections::{Allowance, Objection};
use super::observe::observe;
use super::plan::{self, Order};
use super::steps::{Plan, Step};

const SHIPPED: &str = "@(#)libjli-rs 9.0.0\0";
const EARLIER: &str = "@(#)libjli-rs 0.0.1\0";
const HANDS: Hands = Hands { library: SHIPPED.as_bytes(), start: &|_| Ok(()), say: &|_| {} };

/// In the texts of these tests, `LIB` stands for the library's file name.
struct Jdk {
    folder: tempfile::TempDir,
    is_beside: bool,
}

impl Jdk {
    fn with(files: &[(&str, &str)], is_beside: bool) -> Self {
        let jdk = Self { folder: tempfile::tempdir().unwrap(), is_beside };
        fs::create_dir(jdk.path("bin")).unwrap();
        fs::create_dir(jdk.path("lib")).unwrap();
        files.iter().for_each(|(name, content)| jdk.replace(name, content));
        jdk
    }

    fn home(&self) -> PathBuf {
        paths::real(self.folder.path()).unwrap()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home().join(name.replace("LIB", LIBJLI))
    }

    /// Writes a new file, as a package manager does.
    fn replace(&self, name: &str, content: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        let _ = fs::remove_file(&path);
        fs::write(path, content).unwrap();
    }

    /// There are no executables to decide the way.
    fn observe(&self) -> Installation {
        let found = observe(&self.home(), None, SHIPPED.as_bytes()).unwrap();
        Installation {
            way: if self.is_beside { Way::Beside } else { Way::Replacing(String::new()) },
            ..found
        }
    }

    fn plan(&self, command: &str, objections: &[Objection]) -> Result<Plan, String> {
        let mut words = command.split(' ');
        let verb = words.next().unwrap();
        let allowance =
            Allowance { allow_untested: command.contains("--allow"), ..Allowance::default() };
        let settings = Vec::from_iter(words.filter_map(|word| word.parse().ok()));
        let order = Order { version: "9.0.0", objections, allowance, settings: &settings };
        match verb {
            "install" => plan::install(&self.observe(), &order),
            "refresh" => plan::refresh(&self.observe(), &order),
            _ => plan::uninstall(&self.observe()),
        }
    }

    fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let folders = ["bin", "lib", "jre/lib"].map(|name| self.path(name));
        let paths =
            folders.iter().flat_map(|folder| files::entries_in(folder)).map(|entry| entry.path());
        paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
    }

    /// The steps that change a file, in short.
    fn outline(&self, plan: &Plan) -> String {
        let name = |path: &Path| {
            path.strip_prefix(self.home()).unwrap().display().to_string().replace(LIBJLI, "LIB")
        };
        let outline = |step: &Step| match step {
            Step::Tidy(Folder(path)) => Some(format!("tidy {}", name(path))),
            Step::Stage { path, .. } => Some(format!("stage {}", name(path.parent()?))),
            Step::Write { path, .. } => Some(format!("write {}", name(path))),
            Step::Keep { to, .. } => Some(format!("keep {}", name(to))),
            Step::Rename { to, .. } => Some(format!("to {}", name(to))),
            Step::Remove(path) => Some(format!("remove {}", name(path))),
            Step::Start(_) => Some("start".into()),
            Step::RemoveIfEmpty(_) | Step::Say(_) => None,
        };
        Vec::from_iter(plan.steps().filter_map(outline)).join(", ")
    }
}

const STOCK: (&str, &str) = ("lib/LIB", "stock");
const ADDED: (&str, &str) = ("bin/LIB", SHIPPED);
const REPLACED: (&str, &str) = ("lib/LIB", SHIPPED);
const BACKUP: (&str, &str) = ("lib/stock-LIB", "stock");
const CONF: (&str, &str) = ("lib/jli.conf", "JLI_HINTS=off");
const CONF_BACKUP: (&str, &str) = ("lib/stock-jli.conf", "# mine");
const BESIDE: bool = true;
const REPLACING: bool = false;

type Files = &'static [(&'static str, &'static str)];

#[test]
fn each_state_has_its_steps() {
    let table: [(Files, bool, &str, &str); 18] = [
        (&[STOCK], BESIDE, "install", "stage bin, start, to bin/LIB, start"),
        (
            &[STOCK],
            REPLACING,
            "install",
            "stage lib, start, keep lib/stock-LIB, keep lib/.jli-previous, to lib/LIB, start",
        ),
        (
            &[STOCK, CONF],
            BESIDE,
            "install",
            "stage bin, start, keep lib/stock-jli.conf, to bin/LIB, start, write lib/jli.conf",
        ),
        (&[STOCK, ADDED, CONF], BESIDE, "install JLI_HINTS=off", "start"),
        (&[STOCK, ADDED], BESIDE, "install JLI_HINTS=off", "start, write lib/jli.conf"),
        (&[STOCK, ADDED, ("bin/.jli-staged", "")], BESIDE, "refresh", "tidy bin"),
        (
            &[STOCK, ("bin/LIB", EARLIER)],
            BESIDE,
            "refresh",
            "stage bin, start, keep bin/.jli-previous, to bin/LIB, start",
        ),
        // The way changes.
        (
            &[REPLACED, BACKUP, CONF],
            BESIDE,
            "refresh",
            "stage bin, start, to bin/LIB, start, to lib/LIB",
        ),
        (&[REPLACED, BACKUP, ADDED], REPLACING, "refresh", "to bin/.jli-previous, start"),
        // Only the JRE within a JDK 8 has been installed.
        (
            &[STOCK, ("jre/lib/LIB", SHIPPED), ("jre/lib/stock-LIB", "stock")],
            REPLACING,
            "refresh",
            "",
        ),
        // The library is gone.
        (&[BACKUP], REPLACING, "refresh", ""),
        (&[BACKUP], REPLACING, "uninstall", "to lib/LIB"),
        (&[STOCK, ADDED, CONF], BESIDE, "uninstall", "remove lib/jli.conf, remove bin/LIB"),
        (
            &[REPLACED, BACKUP, CONF, CONF_BACKUP],
            REPLACING,
            "uninstall",
            "to lib/LIB, to lib/jli.conf",
        ),
        // Our library has been removed by hand.
        (&[STOCK, CONF, CONF_BACKUP], BESIDE, "uninstall", "to lib/jli.conf"),
        (&[STOCK, CONF], BESIDE, "uninstall", ""),
        // The JDK has been updated.
        (&[("lib/LIB", "newer"), BACKUP], REPLACING, "uninstall", "remove lib/stock-LIB"),
        (
            &[STOCK, ("lib/jli-accepted", "")],
            BESIDE,
            "refresh",
            "stage bin, start, to bin/LIB, start, remove lib/jli-accepted",
        ),
    ];
    for (files, is_beside, command, expected) in table {
        let jdk = Jdk::with(files, is_beside);
        assert_eq!(
            jdk.outline(&jdk.plan(command, &[]).unwrap()),
            expected,
            "{command} on {files:?}"
        );
    }
}

#[test]
fn an_objection_needs_the_users_word() {
    const ACCEPTED: (&str, &str) = ("lib/jli-accepted", "release 99\n");
    let table: [(Files, bool, &str, Result<&str, &str>); 8] = [
        (&[STOCK], BESIDE, "install", Err("is JDK 99")),
        (
            &[STOCK],
            BESIDE,
            "install --allow",
            Ok("stage bin, start, to bin/LIB, start, write lib/jli-accepted"),
        ),
        (&[STOCK, ADDED, ACCEPTED], BESIDE, "refresh", Ok("")),
        (&[STOCK, ADDED], BESIDE, "refresh", Ok("write lib/jli-accepted, remove bin/LIB")),
        (&[STOCK, BACKUP], REPLACING, "refresh", Err("is JDK 99")),
        (
            &[REPLACED, BACKUP, ("lib/jli-accepted", "release 98\n")],
            REPLACING,
            "refresh",
            Err("is JDK 99"),
        ),
        // An installation from before there were records gets one.
        (&[REPLACED, BACKUP], REPLACING, "refresh", Ok("write lib/jli-accepted")),
        (&[STOCK], BESIDE, "refresh --allow", Err("does not have this library")),
    ];
    for (files, is_beside, command, expected) in table {
        let jdk = Jdk::with(files, is_beside);
        match (jdk.plan(command, &[Objection::UntestedRelease(99)]), expected) {
            (Ok(plan), Ok(steps)) => {
                assert_eq!(jdk.outline(&plan), steps, "{command} on {files:?}")
            }
            (Err(refusal), Err(text)) => assert!(refusal.contains(text), "{refusal}"),
            (plan, _) => panic!("{command} on {files:?}: {plan:?}"),
        }
    }
    let jdk = Jdk::with(&[REPLACED, BACKUP], REPLACING);
    assert!(jdk.plan("install --allow", &[Objection::Impossible(String::new())]).is_err());
}

/// A JDK, and the files that `uninstall` must leave in it.
struct History {
    jdk: Jdk,
    originals: BTreeMap<PathBuf, Vec<u8>>,
    /// The folders of the JDK's own library.
    own: Vec<&'static str>,
    random: fastrand::Rng,
    events: Vec<String>,
}

impl History {
    fn new(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let jdk = Jdk::with(&[], random.bool());
        let own = if random.bool() { vec!["lib"] } else { vec!["lib", "jre/lib"] };
        for folder in &own {
            jdk.replace(&format!("{folder}/LIB"), &format!("stock in {folder}"));
            if random.bool() {
                jdk.replace(&format!("{folder}/jli.conf"), "# mine\r\nJLI_START=quick");
            }
        }
        Self { originals: jdk.files(), jdk, own, random, events: vec![format!("seed {seed}")] }
    }

    /// Each library that an executable could load is whole.
    fn assert_starts(&self) {
        let own = self.own.iter().map(|folder| self.jdk.path(&format!("{folder}/LIB")));
        let added = Some(self.jdk.path("bin/LIB")).filter(|path| path.exists());
        for library in own.chain(added) {
            let content = fs::read(&library).unwrap_or_default();
            let is_ours = [SHIPPED, EARLIER].iter().any(|ours| ours.as_bytes() == content);
            assert!(
                is_ours || self.originals.get(&library) == Some(&content),
                "{:#?}",
                self.events
            );
        }
    }

    /// The command may be that of an earlier release, may fail to start the JDK, and may be killed after
    /// any step, those of its rollback included.
    fn run(&mut self, command: &str) {
        let objections =
            Vec::from_iter((self.random.u8(..4) == 0).then_some(Objection::UntestedRelease(99)));
        let Ok(plan) = self.jdk.plan(command, &objections) else { return };
        let mut steps = Vec::from_iter(plan.steps());
        let mut first_of_rollback = usize::MAX;
        if self.random.u8(..4) == 0 && !plan.placing.is_empty() {
            first_of_rollback = plan.preparing.len() + self.random.usize(..=plan.placing.len());
            steps.truncate(first_of_rollback);
            steps.extend(&plan.rollback);
        }
        if self.random.bool() {
            steps.truncate(self.random.usize(..=steps.len()));
        }
        let hands = Hands {
            library: if self.random.bool() { SHIPPED } else { EARLIER }.as_bytes(),
            ..HANDS
        };
        self.events.push(command.into());
        for (index, step) in steps.into_iter().enumerate() {
            if index < first_of_rollback || is_due_in_rollback(step) {
                self.events.push(format!("  {step}"));
                hands.take(step).unwrap_or_else(|error| panic!("{error:#}: {:#?}", self.events));
                self.assert_starts();
            }
        }
    }

    /// Runs a command to its end.
    fn complete(&mut self, command: &str) {
        self.events.push(format!("{command}, to its end"));
        HANDS.apply(&self.jdk.plan(command, &[]).unwrap()).unwrap();
        self.assert_starts();
    }

    fn do_something(&mut self) {
        let folder = self.own[self.random.usize(..self.own.len())];
        let conf = self.jdk.path(&format!("{folder}/jli.conf"));
        match self.random.u8(..9) {
            0 => self.run("install"),
            1 | 2 => self.run("install --allow JLI_HINTS=off"),
            3 => self.run("refresh"),
            4 => self.run("uninstall"),
            5 => {
                self.events.push(format!("an update of {folder}"));
                let name = format!("{folder}/LIB");
                let content = format!("stock {}", self.events.len());
                self.jdk.replace(&name, &content);
                self.originals.insert(self.jdk.path(&name), content.into());
            }
            6 => {
                self.events.push("the way changes".into());
                self.jdk.is_beside = !self.jdk.is_beside;
            }
            7 => {
                self.complete("install");
                self.events.push(format!("an edit in place in {folder}"));
                fs::write(conf, "JLI_START=auto").unwrap();
            }
            // Without a backup, nothing would then show that a jli.conf is ours.
            _ if self.own.iter().all(|one| {
                self.originals.contains_key(&self.jdk.path(&format!("{one}/jli.conf")))
            }) =>
            {
                self.events.push("our library is removed by hand".into());
                let _ = fs::remove_file(self.jdk.path("bin/LIB"));
            }
            _ => {}
        }
    }
}

#[test]
fn after_any_history_the_jdk_starts_and_uninstall_restores_it() {
    let count = std::env::var("HISTORIES").map_or(300, |count| count.parse().unwrap());
    for seed in 0..count {
        let mut history = History::new(seed);
        for _ in 0..history.random.u8(1..8) {
            history.do_something();
        }
        if history.random.bool() {
            history.complete("install");
            let again = history.jdk.plan("refresh", &[]).unwrap();
            assert_eq!(again.folders(), [], "{:#?}", history.events);
        }
        history.complete("uninstall");
        assert!(
            history.jdk.files() == history.originals,
            "{:#?}\n{:#?}",
            history.events,
            history.jdk.files()
        );
    }
}

#[test]
fn a_jdk_that_does_not_start_in_the_end_is_as_before() {
    let start = |wanted: &super::steps::StartCheck| -> Result<()> {
        if wanted.is_staged { Ok(()) } else { bail!("no") }
    };
    for files in
        [&[STOCK, CONF][..], &[STOCK, ("bin/LIB", EARLIER)], &[("lib/LIB", EARLIER), BACKUP]]
    {
        for is_beside in [BESIDE, REPLACING] {
            let jdk = Jdk::with(files, is_beside);
            let before = jdk.files();
            let error = Hands { start: &start, ..HANDS }
                .apply(&jdk.plan("install", &[]).unwrap())
                .unwrap_err();
            assert!(
                error.to_string().contains("rolled back") && jdk.files() == before,
                "{files:?}"
            );
        }
    }
}
