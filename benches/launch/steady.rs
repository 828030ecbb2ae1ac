//! What late profiling costs a program that has been at work for a while.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::measure::{LATE_PROFILING_IS_ON, Ratio, require_in_trace, scaled};
use crate::page::Table;
use crate::support::jdk::{Jdk, Side};
use crate::support::programs::workplace;
use crate::support::succeed;
use crate::{Part, Selection};

pub const PART: Part = Part {
    name: "steady",
    title: "Steady state",
    method: "\
This is the throughput of a program that has been at work for a while, under `auto` with no cache, over stock's. Each program in
`tests/programs/steady` repeats one piece of work and checks the result. Both sides first work for 25 s at the same time. They then take 40 turns
of a quarter of a second each, which are measured, so that each has the whole machine and both meet the same disturbances. There are 2 such rounds.",
    oldest_java: 8,
    measure,
};

const ROUNDS: usize = 2;
const WARM_UP_MILLISECONDS: u32 = 25_000;
const TURN_MILLISECONDS: u32 = 250;
const TURNS_OF_EACH_SIDE: u32 = 20;

/// The class in `tests/programs/steady`, the oldest Java for it, and Debian's jars.
const PROGRAMS: [(&str, u32, &str); 7] = [
    (
        "Javac",
        8,
        "scala-compiler scala-library scala-reflect lucene-core-8.7.0 lucene-queryparser-8.7.0 xalan2 js jetty9-server jetty9-util jetty9-http jetty9-io servlet-api",
    ),
    ("Scalac", 8, "scala-compiler scala-library scala-reflect"),
    ("H2", 11, "h2"),
    ("Lucene", 8, "lucene-core-8.7.0 lucene-queryparser-8.7.0"),
    ("Xalan", 8, "xalan2"),
    ("Rhino", 8, "js"),
    ("Jetty", 8, "jetty9-server jetty9-util jetty9-http jetty9-io servlet-api"),
];

struct Worker {
    process: Child,
    answers: BufReader<ChildStdout>,
}

fn command(jdk: &Jdk, side: Side, class: &str, jars: &str, work: &Path) -> Command {
    let mut java = jdk.command(side, "java");
    java.args(["-cp", &class_path(jars), "Steady", class]).current_dir(work);
    java.env("JLI_START", "auto").env("JLI_CACHE_DIR", "/dev/null");
    java
}

impl Worker {
    fn start(mut java: Command) -> Self {
        let mut process = java.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { answers: BufReader::new(process.stdout.take().unwrap()), process }
    }

    fn order(&mut self, milliseconds: u32) {
        writeln!(self.process.stdin.as_ref().unwrap(), "{milliseconds}").unwrap();
    }

    /// The throughput, and the result of the work.
    fn answer(&mut self) -> (f64, String) {
        let mut line = String::new();
        self.answers.read_line(&mut line).unwrap();
        let (throughput, result) = line.split_once(' ').expect("the program has ended");
        (throughput.parse().unwrap(), result.into())
    }
}

fn class_path(jars: &str) -> String {
    jars.split_whitespace()
        .fold("classes".into(), |all, jar| format!("{all}:/usr/share/java/{jar}.jar"))
}

/// The throughput of stock and of ours, after the warm-up.
fn one_round(jdk: &Jdk, class: &str, jars: &str, folders: [&Path; 2]) -> [f64; 2] {
    let mut workers = [(Side::Stock, folders[0]), (Side::Ours, folders[1])]
        .map(|(side, work)| Worker::start(command(jdk, side, class, jars, work)));
    workers.iter_mut().for_each(|worker| worker.order(WARM_UP_MILLISECONDS));
    let [stock, ours] = workers.each_mut().map(|worker| worker.answer().1);
    assert_eq!(stock, ours, "{class}");
    let mut sums = [0.0; 2];
    for _ in 0..TURNS_OF_EACH_SIDE {
        for (worker, sum) in workers.iter_mut().zip(&mut sums) {
            worker.order(TURN_MILLISECONDS);
            *sum += worker.answer().0;
        }
    }
    for mut worker in workers {
        assert!(worker.process.wait().unwrap().success(), "{class}");
    }
    sums
}

fn measure(jdk: &Jdk, programs: &Selection) -> Vec<Table> {
    let folders = [workplace(), workplace()];
    for folder in &folders {
        let mut shell = jdk.command(Side::Stock, "sh");
        let script =
            "mkdir classes target; javac -nowarn -proc:none -d classes -cp $0 steady/*.java";
        succeed(shell.args(["-ec", script, &class_path(PROGRAMS[0].2)]).current_dir(folder.path()));
    }
    let mut table = Table::new(&["Program", "`auto`"]);
    let mut ratios = Vec::new();
    for (class, oldest_java, jars) in PROGRAMS {
        if jdk.feature < oldest_java || !programs.has(class) {
            continue;
        }
        let ours = command(jdk, Side::Ours, class, jars, folders[1].path());
        require_in_trace(ours, &[LATE_PROFILING_IS_ON]);
        let round = |_| one_round(jdk, class, jars, folders.each_ref().map(|folder| folder.path()));
        let (stock, ours): (Vec<_>, Vec<_>) =
            (0..scaled(ROUNDS)).map(round).map(<(f64, f64)>::from).unzip();
        ratios.push(Ratio::of(&ours, &stock));
        table.add_row(&[&class], &ratios[ratios.len() - 1..]);
    }
    table.add_row(&[&"**geometric mean**"], &[Ratio::mean(&ratios)]);
    vec![table]
}

pub fn has_program(name: &str) -> bool {
    PROGRAMS.iter().any(|&(class, ..)| class == name)
}
