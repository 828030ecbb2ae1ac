//! `JLI_START=auto`, in a developer's loop with Maven and with Gradle.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::measure::{median, timed};
use crate::support::jdk::{Jdk, Side};
use crate::support::programs::{GRADLE_WITH_DAEMON, MAVEN_TESTS, Program, workplace};
use crate::support::{cache, deployed, succeed, write};

const EDITS: usize = 10;
/// The runs before this one learn.
const FIRST_TIMED: usize = 3;

/// Debian's Surefire waits for its next ping after each fork, for up to ten seconds. In a copy, it
/// pings every ten milliseconds.
fn end_surefires_stall(work: &Path) {
    let class = "org/apache/maven/plugin/surefire/booterclient/ForkStarter.class";
    let jar = "repository/org/apache/maven/surefire/maven-surefire-common/debian/maven-surefire-common-debian.jar";
    let shell =
        |script: String| succeed(Command::new("sh").args(["-ec", &script]).current_dir(work));
    shell(format!("cp -L {jar} copy; mv copy {jar}; jar xf {jar} {class}"));
    let content = fs::read(work.join(class)).unwrap();
    write(work.join(class), deployed::with_constant(&content, "SECONDS", "MILLISECONDS"));
    shell(format!("jar uf {jar} {class}"));
}

fn archives_in(folder: &Path) -> BTreeSet<Vec<u8>> {
    let entries = cache::wait_for_builds(folder);
    entries.iter().map(|entry| entry.index().unwrap().archive.unwrap().folder).collect()
}

struct Project {
    folder: tempfile::TempDir,
    side: Side,
}

impl Project {
    fn cache(&self) -> PathBuf {
        self.folder.path().join("cache")
    }

    fn command(&self, program: &Program, jdk: &Jdk) -> Command {
        let mut command = program.command(jdk, self.side, self.folder.path());
        command.env("JLI_START", "auto").env("JLI_CACHE_DIR", self.cache());
        command
    }

    fn edit_and_run(&self, source: &str, program: &Program, jdk: &Jdk) -> f64 {
        let source = self.folder.path().join(source);
        let text = fs::read_to_string(&source).unwrap();
        let field = format!("public static int edit{};\n}}\n", text.len());
        write(source, text.trim_end().strip_suffix('}').unwrap().to_owned() + &field);
        let (seconds, output) = timed(self.command(program, jdk).arg("test"));
        program.result(&output, self.folder.path());
        seconds
    }
}

/// Prints the speed over stock, the cache's size, and the last run that led to a build.
fn edit_loop(projects: &[Project; 2], source: &str, program: &Program, jdk: &Jdk) {
    let (mut times, mut archives, mut last_build) = ([Vec::new(), Vec::new()], BTreeSet::new(), 0);
    for edit in 0..EDITS {
        for index in [edit % 2, 1 - edit % 2] {
            times[index].push(projects[index].edit_and_run(source, program, jdk));
            let now = archives_in(&projects[1].cache());
            if !now.is_subset(&archives) {
                (archives, last_build) = (now, edit + 1);
            }
        }
    }
    let [all_stock, all_ours] = times.each_ref().map(|times| times.iter().sum::<f64>());
    let [stock, ours] = times.map(|times| median(times[FIRST_TIMED..].to_vec()));
    let bytes: u64 = cache::entries(&projects[1].cache()).iter().map(|entry| entry.size()).sum();
    println!(
        "  {}: stock {:.0} ms, auto {:.2} ({:.2} over all {EDITS} runs), {} MiB, last build after run {last_build}",
        program.name,
        stock * 1000.0,
        stock / ours,
        all_stock / all_ours,
        bytes >> 20
    );
}

pub fn loops(jdk: &Jdk) {
    println!("\nJDK {}: edit one file and test", jdk.name);
    let projects = || [Side::Stock, Side::Ours].map(|side| Project { folder: workplace(), side });
    let maven = projects();
    maven.iter().for_each(|project| end_surefires_stall(project.folder.path()));
    edit_loop(&maven, "modules/core/src/main/java/demo/Core.java", &MAVEN_TESTS, jdk);

    // This Gradle needs Java 17.
    if jdk.feature >= 17 {
        let gradle = projects();
        edit_loop(&gradle, "modules/core/src/main/java/demo/Core.java", &GRADLE_WITH_DAEMON, jdk);
        for project in &gradle {
            succeed(project.command(&GRADLE_WITH_DAEMON, jdk).arg("--stop"));
        }
    }
}
