//! A folder in which a test runs programs, with a start-up cache of its own.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, SystemTime};

use jli_core::os::ToPath;
use jli_core::start::stored::Entry;

use crate::support::jdk::{Jdk, Side};
use crate::support::{
    RELEASE, cache, fixtures, succeed, temporary_folder, transcript, wait_until, write,
};

/// Runs `a.jar`, which every site has.
pub const APP: &str = "-jar a.jar version";
pub const VERSION_ONE: &str = "version one\n";
/// With these the VM waits until a file is deleted, which is after the launcher's look at the cache.
pub const PAUSE: &str =
    "-XX:+UnlockDiagnosticVMOptions -XX:+PauseAtStartup -XX:PauseAtStartupFile=paused";

pub struct Site {
    pub jdk: &'static Jdk,
    /// The home of the JDK that the site's commands use.
    pub home: PathBuf,
    /// The value of `JLI_START` for them.
    pub start: &'static str,
    folder: tempfile::TempDir,
}

impl Site {
    pub fn new(jdk: &'static Jdk) -> Self {
        let site =
            Self { jdk, home: jdk.home(Side::Ours), start: "cached", folder: temporary_folder() };
        write_dated(&site.path("a.jar"), &fixture("jars/act.jar"));
        site
    }

    /// With a copy of a JDK in `jdk`, whose files may be replaced, though not changed in place.
    pub fn with_own_jdk(jdk: &'static Jdk, side: Side) -> Self {
        let mut site = Self::new(jdk);
        site.home = jdk.home_in(&jdk.linked_copy(side, site.path("jdk")));
        site
    }

    pub fn name(&self) -> &str {
        self.folder.path().to_str().unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn cache(&self) -> PathBuf {
        self.path("cache")
    }

    /// The subfolder of the cache in which this version works.
    pub fn own_cache(&self) -> PathBuf {
        jli_core::start::stored::root::own_folder(&self.cache())
    }

    /// The folder that holds `jvm.cfg` and the VMs.
    pub fn lib(&self) -> PathBuf {
        self.home.join(self.jdk.lib())
    }

    /// The libjli.so that `java` loads.
    pub fn library(&self) -> PathBuf {
        jli_core::jdks::Folders::at(&self.home).unwrap().launcher_library().unwrap()
    }

    /// Points a symbolic link at `target` in one step.
    pub fn link(&self, name: &str, target: &str) {
        std::os::unix::fs::symlink(target, self.path("new-link")).unwrap();
        fs::rename(self.path("new-link"), self.path(name)).unwrap();
    }

    /// `program` with the site's JDK and `jli` on the path.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = self.jdk.command(Side::Ours, program);
        let path = format!("{}/bin:{}:/usr/bin:/bin", self.home.display(), RELEASE.display());
        command.env("PATH", path).env("JAVA_HOME", &self.home);
        command.env("JLI_START", self.start).env("JLI_CACHE_DIR", self.cache());
        command.env("JLI_STATE_DIR", self.path("state"));
        command.current_dir(self.folder.path()).stdin(Stdio::null());
        command
    }

    /// A command line whose words have no blanks.
    pub fn words(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut command = self.command(words.next().unwrap());
        command.args(words);
        command
    }

    pub fn java(&self, args: &str) -> Command {
        self.words(&format!("java {args}"))
    }

    /// The same launch on the stock library.
    pub fn stock(&self, args: &str) -> Command {
        self.words(&format!("{}/bin/java {args}", self.jdk.home(Side::Stock).display()))
    }

    pub fn shell(&self, script: &str) -> Command {
        let mut bash = self.command("bash");
        bash.args(["-e", "-c", script]);
        bash
    }

    /// Shell code in new namespaces of these kinds, as root or as a user mapped to root.
    pub fn isolated(&self, kinds: &str, script: &str) -> Command {
        let mapping = if is_root() { "" } else { "--map-root-user" };
        let mut unshare = self.words(&format!("unshare {kinds} {mapping} bash -e -c"));
        unshare.arg(script);
        unshare
    }

    /// The outcome of a launch with [`PAUSE`], during whose start `script` runs.
    pub fn while_paused(&self, mut java: Command, script: &str) -> String {
        let run = std::thread::spawn(move || java.outcome());
        wait_until(|| self.path("paused").exists());
        self.shell(script).prints();
        wait_until(|| {
            let _ = fs::remove_file(self.path("paused"));
            run.is_finished()
        });
        run.join().unwrap()
    }

    /// Has each dump of the site's own JDK run `script` first, in the site's folder.
    pub fn before_each_dump(&self, script: &str) {
        let java = self.home.join("bin/java");
        fs::rename(&java, java.with_extension("real")).unwrap();
        let hook = format!(
            "case \"$*\" in *-Xshare:dump*) PATH=/usr/bin:/bin; cd {}; {script};; esac",
            self.name()
        );
        write(&java, format!("#!/bin/sh\n{hook}\nexec {}.real \"$@\"\n", java.display()));
        fs::set_permissions(java, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    }

    /// The pids of the site's builders, and with `_JLI_PROOF` those of their VMs.
    pub fn processes_with(&self, variable: &str) -> Vec<String> {
        let setting = format!("{variable}={}", self.own_cache().display());
        let has_it = |process: &fs::DirEntry| {
            fs::read_to_string(process.path().join("environ"))
                .is_ok_and(|all| all.contains(&setting))
        };
        let processes = fs::read_dir("/proc").unwrap().flatten().filter(has_it);
        processes.map(|process| process.file_name().into_string().unwrap()).collect()
    }

    /// Waits for the builder, and returns the entries that are ready.
    pub fn settle(&self) -> Vec<Entry> {
        cache::wait_for_builds(&self.cache())
    }

    /// Waits for the builder first, which would make its entry anew.
    pub fn clear_cache(&self) {
        self.settle();
        self.words("jli cache clear").prints();
    }

    /// Has the cache learn a launch, and sees that the next one gets the archive.
    #[track_caller]
    pub fn learn(&self, args: &str) {
        self.java(args).output().unwrap();
        self.settle();
        self.java(args).says("using");
        self.settle();
    }

    /// Gives a launch its archive.
    #[track_caller]
    pub fn warm(&self, args: &str) {
        succeed(&mut self.words(&format!("jli cache warm -- java {args}")));
    }

    /// What `jli cache explain --json` says about a launch.
    #[track_caller]
    pub fn explain(&self, args: &str) -> serde_json::Value {
        let output =
            self.words(&format!("jli cache explain --json -- java {args}")).output().unwrap();
        let mut all: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(all[0].is_object(), "{}", transcript(&output));
        all[0].take()
    }

    /// Requires that a launch loads classes from `source`, and takes them all from the archive.
    #[track_caller]
    pub fn assert_archived(&self, source: &str, args: &str) {
        self.stock(&format!("-Xlog:class+load:file=loads::filecount=0 {args}")).output().unwrap();
        let log = fs::read_to_string(self.path("loads")).unwrap();
        assert!(log.lines().any(|line| line.ends_with(source)), "no class comes from {source}");
        let report = self.explain(args);
        assert!(
            report["hit"] == true && !report["left_out"].to_string().contains(source),
            "{report:#}"
        );
    }

    /// The archive of the entry that was used last.
    pub fn archive(&self) -> PathBuf {
        let archive = self.settle()[0].index().unwrap().archive.unwrap();
        archive.folder.to_path().join("archive.jli-start")
    }

    /// Requires stock's result with late profiling and with `quick`'s flags, and returns it.
    #[track_caller]
    pub fn equals_stock(&self, args: &str) -> String {
        let stock = self.stock(args).outcome();
        for mode in ["auto", "quick"] {
            assert_eq!(self.java(args).env("JLI_START", mode).outcome(), stock, "{mode}: {args}");
        }
        stock
    }
}

pub trait Run {
    /// The status and both streams.
    fn outcome(&mut self) -> String;
    /// The stdout of a run that must succeed, with nothing on stderr.
    fn prints(&mut self) -> String;
    /// Requires a line about the start-up cache with this text in the trace.
    fn says(&mut self, text: &str);
    /// Returns once the program has printed `waiting`. It goes on when its input is closed.
    fn start_waiting(&mut self) -> Child;
}

impl Run for Command {
    fn outcome(&mut self) -> String {
        transcript(&self.output().unwrap())
    }

    #[track_caller]
    fn prints(&mut self) -> String {
        let output = self.output().unwrap();
        let is_clean = output.status.success() && output.stderr.is_empty();
        assert!(is_clean, "{self:?}\n{}", transcript(&output));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn says(&mut self, text: &str) {
        let trace = self.env("_JAVA_LAUNCHER_DEBUG", "1").outcome();
        let lines: Vec<_> = trace.lines().filter(|line| line.contains("Start-up cache:")).collect();
        assert!(lines.iter().any(|line| line.contains(text)), "no {text:?} in {lines:?}");
    }

    fn start_waiting(&mut self) -> Child {
        let mut child = self.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap() == "waiting"), "{self:?} has ended");
        child
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

pub fn is_root() -> bool {
    jli_core::os::process::user_id() == 0
}

pub fn fixture(name: &str) -> Vec<u8> {
    fs::read(fixtures::FOLDER.join(name)).unwrap()
}

/// Writes a file with the fixed mtime that a reproducible build gives it. One that exists keeps
/// its inode.
pub fn write_dated(path: &Path, content: &[u8]) {
    write(path, content);
    let time = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
    File::open(path).unwrap().set_modified(time).unwrap();
}
