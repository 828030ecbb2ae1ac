//! What `JLI_START=auto` and `quick` cost a computation, over its whole run.

use crate::measure::{Ratio, Run, median, print_row, samples, timed};
use crate::support::jdk::{Jdk, Side};
use crate::support::programs::workplace;
use crate::support::{cache, fixtures, succeed};

const VECTORS: &str = "--add-modules=jdk.incubator.vector";

/// The class, the oldest Java for it, the rounds, and the options that it needs.
const PROGRAMS: [(&str, u32, usize, &[&str]); 3] =
    [("Crunch", 8, 60, &[]), ("HashLoop", 8, 30, &[]), ("Vectors", 17, 15, &[VECTORS])];

pub fn speed(jdk: &Jdk, is_wanted: impl Fn(&str) -> bool) {
    let folder = workplace();
    let work = folder.path();
    if jdk.feature >= 17 {
        let mut javac = jdk.command(Side::Stock, "javac");
        succeed(javac.args([VECTORS, "-d", "classes", "Vectors.java"]).current_dir(work));
    }
    let class_path = format!("classes:{}/classes", fixtures::FOLDER.display());
    println!("\nSpeed over stock");
    print_row(&[&"JDK", &"Computation", &"Stock, ms"], &["`auto`", "`quick`"]);
    for (class, oldest_java, rounds, options) in PROGRAMS {
        if jdk.feature < oldest_java || !is_wanted(class) {
            continue;
        }
        let java = |side, mode| {
            let mut java = jdk.command(side, "java");
            java.args(options).args(["-cp", &class_path, class]).current_dir(work);
            timed(java.env("JLI_START", mode).env("JLI_CACHE_DIR", work.join("cache")))
        };
        let (_, expected) = java(Side::Stock, "stock");
        let (java, expected) = (&java, &expected);
        let run = |side, mode| -> Run {
            Box::new(move || {
                let (seconds, output) = java(side, mode);
                assert!(output.status.success() && output == *expected, "{output:?}");
                cache::wait_for_builds(&work.join("cache"));
                seconds
            })
        };
        let runs = [run(Side::Stock, "stock"), run(Side::Ours, "auto"), run(Side::Ours, "quick")];
        let times = samples(rounds, &runs);
        let ratios = [1, 2].map(|column| Ratio::of(&times[0], &times[column]));
        print_row(
            &[&jdk.feature, &class, &format!("{:.0}", median(times[0].clone()) * 1000.0)],
            &ratios,
        );
    }
}

pub fn has_program(name: &str) -> bool {
    PROGRAMS.iter().any(|&(class, ..)| class == name)
}
