//! `JLI_START=auto`, in a developer's loop with Maven and with Gradle.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::measure::{Ratio, milliseconds, scaled, timed};
use crate::page::Table;
use crate::support::jdk::{Jdk, Side};
use crate::support::programs::{GRADLE_WITH_DAEMON, MAVEN_TESTS, Program, workplace};
use crate::support::{cache, deployed, succeed, write};
use crate::{Part, Selection};

pub const PART: Part = Part {
    name: "builds",
    title: "Builds",
    method: "\
One file of a project with two modules is edited and the tests are run, ten times, under `auto` and from an empty cache. Gradle keeps its
daemon. Debian's Surefire can stall for 10 s in each fork, so both sides run a copy with a shorter ping interval.",
    oldest_java: 8,
    measure,
};

const ROUNDS: usize = 1;
const EDITS: usize = 10;
const EDITED: &str = "modules/core/src/main/java/demo/Core.java";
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

    fn edit_and_run(&self, program: &Program, jdk: &Jdk) -> f64 {
        let source = self.folder.path().join(EDITED);
        let text = fs::read_to_string(&source).unwrap();
        let field = format!("public static int edit{};\n}}\n", text.len());
        write(source, text.trim_end().strip_suffix('}').unwrap().to_owned() + &field);
        let (seconds, output) = timed(self.command(program, jdk).arg("test"));
        program.result(&output, self.folder.path());
        seconds
    }
}

/// One series of edits, from an empty cache.
struct Series {
    /// The seconds of each run, on stock and on ours.
    times: [Vec<f64>; 2],
    cache_bytes: u64,
    /// The last run that led to a build, counted from 1.
    last_build: usize,
}

fn edit_loop(projects: &[Project; 2], program: &Program, jdk: &Jdk) -> Series {
    let (mut times, mut archives, mut last_build) = ([Vec::new(), Vec::new()], BTreeSet::new(), 0);
    for edit in 0..EDITS {
        for index in [edit % 2, 1 - edit % 2] {
            times[index].push(projects[index].edit_and_run(program, jdk));
            let now = archives_in(&projects[1].cache());
            if !now.is_subset(&archives) {
                (archives, last_build) = (now, edit + 1);
            }
        }
    }
    let cache_bytes = cache::entries(&projects[1].cache()).iter().map(|entry| entry.size()).sum();
    Series { times, cache_bytes, last_build }
}

fn add_row(table: &mut Table, program: &Program, one_round: impl Fn(&[Project; 2]) -> Series) {
    let projects = || [Side::Stock, Side::Ours].map(|side| Project { folder: workplace(), side });
    let rounds = Vec::from_iter((0..scaled(ROUNDS)).map(|_| one_round(&projects())));
    let [stock, ours] = [0, 1].map(|side| {
        Vec::from_iter(rounds.iter().flat_map(|round| &round.times[side][FIRST_TIMED..]).copied())
    });
    let total = |side: usize| rounds.iter().flat_map(|round| &round.times[side]).sum::<f64>();
    let cells = [
        milliseconds(&stock),
        format!("{:.2}", total(0) / total(1)),
        Ratio::of(&stock, &ours).to_string(),
        (rounds.iter().map(|round| round.cache_bytes).max().unwrap() >> 20).to_string(),
        rounds.iter().map(|round| round.last_build).max().unwrap().to_string(),
    ];
    table.add_row(&[&program.name], &cells);
}

fn measure(jdk: &Jdk, _: &Selection) -> Vec<Table> {
    let mut table = Table::new(&[
        "Build",
        "Stock, ms",
        "All ten runs",
        "The last seven",
        "Cache, MiB",
        "Last archive after run",
    ]);
    add_row(&mut table, &MAVEN_TESTS, |projects| {
        projects.iter().for_each(|project| end_surefires_stall(project.folder.path()));
        edit_loop(projects, &MAVEN_TESTS, jdk)
    });
    // This Gradle needs Java 17.
    if jdk.feature >= 17 {
        add_row(&mut table, &GRADLE_WITH_DAEMON, |projects| {
            let series = edit_loop(projects, &GRADLE_WITH_DAEMON, jdk);
            for project in projects {
                succeed(project.command(&GRADLE_WITH_DAEMON, jdk).arg("--stop"));
            }
            series
        });
    }
    vec![table]
}
