//! What `JLI_START` does to hot code: the bytes that it allocates, and the time of a whole computation.

use std::cell::RefCell;
use std::path::Path;
use std::process::Command;

use crate::measure::{
    LATE_PROFILING_IS_ON, Ratio, Run, milliseconds, require_in_trace, samples, timed,
};
use crate::page::Table;
use crate::support::jdk::{JDK_8, Jdk, Side};
use crate::support::programs::workplace;
use crate::support::succeed;
use crate::{Part, Selection};

pub const PART: Part = Part {
    name: "hot",
    title: "Hot code",
    method: "\
The small programs in `tests/programs/hot` do nothing but compute, so they need the optimising compiler at once. Each is launched 10 times
on stock and under `auto`, with no cache, and its whole run is timed.

Most of them repeat one piece of work until it is hot, and then count the bytes that the piece allocates. Worse code shows there without any
noise, since it keeps objects that better code optimises away. \"Bytes\" is the least count of any launch. A launch is *lean* if its count is at
most 1% and 100 bytes above that. `Crunch` uses streams and maps, `HashLoop` a hash map, and `Vectors` the Vector API.",
    oldest_java: 8,
    measure,
};

const ROUNDS: usize = 10;
const QUICK_ROUNDS: usize = 2;
const VECTORS: &str = "--add-modules=jdk.incubator.vector";
const CLASS_PATH: &str = "classes:/usr/share/java/scala-library.jar";

/// Each of these prints its bytes and then its result.
const COUNTING: [&str; 9] = [
    "Streams",
    "Iterators",
    "Optionals",
    "Boxing",
    "Visitors",
    "Lambdas",
    "Keys",
    "Points",
    "Collections",
];
const COMPUTATIONS: [&str; 3] = ["Crunch", "HashLoop", "Vectors"];

pub fn has_program(name: &str) -> bool {
    COUNTING.contains(&name) || COMPUTATIONS.contains(&name)
}

fn compile(jdk: &Jdk, work: &Path) {
    // Debian's Scala cannot read the class files of later releases.
    let script =
        "mkdir classes; javac -d classes hot/*.java; scalac -cp classes -d classes hot/*.scala";
    succeed(JDK_8.command(Side::Stock, "sh").args(["-ec", script]).current_dir(work));
    if jdk.feature >= 17 {
        let mut javac = jdk.command(Side::Stock, "javac");
        succeed(javac.args([VECTORS, "-d", "classes", "Vectors.java"]).current_dir(work));
    }
}

/// One program on one side, with the bytes of each launch so far.
struct Contestant<'a> {
    command: &'a dyn Fn(Side, &str) -> Command,
    side: Side,
    mode: &'static str,
    bytes: RefCell<Vec<u64>>,
}

impl Contestant<'_> {
    /// The seconds of one launch, and the result that it has printed.
    fn launch(&self) -> (f64, String) {
        let (seconds, output) = timed(&mut (self.command)(self.side, self.mode));
        assert!(output.status.success(), "{output:?}");
        let printed = String::from_utf8(output.stdout).unwrap();
        let (first_word, result) = printed.split_once(' ').unwrap();
        self.bytes.borrow_mut().extend(first_word.parse::<u64>());
        (seconds, result.to_owned())
    }

    fn run<'a>(&'a self, expected: &'a str) -> Run<'a> {
        Box::new(move || {
            let (seconds, result) = self.launch();
            assert_eq!(result, expected);
            seconds
        })
    }
}

/// The cells for the least bytes, and for the lean launches among the last `rounds` of each side.
fn allocation(sides: [&Contestant; 2], rounds: usize) -> [String; 3] {
    let counts =
        sides.map(|side| Vec::from_iter(side.bytes.borrow().iter().rev().take(rounds).copied()));
    let Some(&least) = counts.iter().flatten().min() else { return Default::default() };
    let [stock, ours] = counts.map(|counts| {
        let lean = counts.iter().filter(|&&bytes| bytes <= least + least / 100 + 100).count();
        format!("{lean} of {rounds}")
    });
    [least.to_string(), stock, ours]
}

fn measure(jdk: &Jdk, programs: &Selection) -> Vec<Table> {
    let folder = workplace();
    compile(jdk, folder.path());
    let mut table = Table::new(&[
        "Program",
        "Stock, ms",
        "`auto`",
        "`quick`",
        "Bytes",
        "Lean on stock",
        "Lean under `auto`",
    ]);
    let mut ratios = Vec::new();
    for class in COUNTING.into_iter().chain(COMPUTATIONS) {
        if !programs.has(class) || class == "Vectors" && jdk.feature < 17 {
            continue;
        }
        let command = |side, mode: &str| {
            let mut java = jdk.command(side, "java");
            java.args((class == "Vectors").then_some(VECTORS)).args(["-cp", CLASS_PATH, class]);
            java.env("JLI_START", mode)
                .env("JLI_CACHE_DIR", "/dev/null")
                .current_dir(folder.path());
            java
        };
        require_in_trace(command(Side::Ours, "auto"), &[LATE_PROFILING_IS_ON]);
        let [stock, auto, quick] =
            [(Side::Stock, "stock"), (Side::Ours, "auto"), (Side::Ours, "quick")].map(
                |(side, mode)| Contestant {
                    command: &command,
                    side,
                    mode,
                    bytes: RefCell::default(),
                },
            );
        let (_, expected) = stock.launch();
        let times = samples(ROUNDS, &[stock.run(&expected), auto.run(&expected)]);
        let ratio = Ratio::of(&times[0], &times[1]);
        ratios.push(ratio);
        let cells = allocation([&stock, &auto], times[0].len());
        let mut quick_ratio = String::new();
        if COMPUTATIONS.contains(&class) {
            let times = samples(QUICK_ROUNDS, &[stock.run(&expected), quick.run(&expected)]);
            quick_ratio = Ratio::of(&times[0], &times[1]).to_string();
        }
        table.add_row(&[&class, &milliseconds(&times[0]), &ratio, &quick_ratio], &cells);
    }
    table.add_row(&[&"**geometric mean**", &"", &Ratio::mean(&ratios)], &[""; 4]);
    vec![table]
}
