//! `JLI_START`, on real programs.

use std::path::Path;
use std::process::Command;

use crate::measure::{Run, median, medians, timed, with_peak_memory};
use crate::support::jdk::{Jdk, Side};
use crate::support::programs::{BENCHMARKED, Program, SCALAC, workplace};
use crate::support::{cache, fixtures, remove_tree, succeed, temporary_folder, write};

/// "Learning" is the first run, which records. "Memory" is the peak of `cached` over stock's.
const COLUMNS: [&str; 5] = ["cached", "quick", "auto", "learning", "memory"];
/// So many runs of an entry record.
const LEARNING_RUNS: usize = 3;

pub fn programs(jdk: &Jdk) {
    let print = |start: String, ratios: &[f64]| {
        println!(
            "  {start:15}{}",
            String::from_iter(ratios.iter().map(|ratio| format!("{ratio:9.2}")))
        );
    };
    println!("\nJDK {}: stock's ms, and speed over stock", jdk.name);
    println!("  {:15}{}", "", COLUMNS.map(|name| format!("{name:>9}")).concat());
    let row = |program: &Program| {
        let (stock, ratios) = compare(jdk, program);
        print(format!("{:9}{:6.0}", program.name, stock * 1000.0), &ratios);
        ratios
    };
    let rows = BENCHMARKED.each_ref().map(row);
    let mean = |column: usize| {
        (rows.iter().map(|row| row[column].ln()).sum::<f64>() / rows.len() as f64).exp()
    };
    print("geometric mean".into(), &Vec::from_iter((0..COLUMNS.len()).map(mean)));
    if jdk.feature >= 21 {
        row(&SCALAC);
    }
}

/// Stock's time, and the ratio of each column.
fn compare(jdk: &Jdk, program: &Program) -> (f64, Vec<f64>) {
    let folder = workplace();
    let work = folder.path();
    let (warm, cold) = (work.join("warm"), work.join("cold"));
    let stock = || program.command(jdk, Side::Stock, work);
    let ours = |mode, cache: &Path| {
        let mut command = program.command(jdk, Side::Ours, work);
        command.env("JLI_START", mode).env("JLI_CACHE_DIR", cache);
        command
    };
    let expected = stock().output().unwrap();
    let made = program.result(&expected, work);
    let check = |mut command: Command| {
        let (time, output) = timed(&mut command);
        assert!(
            program.result(&output, work) == made && output == expected,
            "{}: {output:?}",
            program.name
        );
        time
    };
    for _ in 0..LEARNING_RUNS {
        check(ours("auto", &warm));
        assert_eq!(
            cache::wait_for_builds(&warm).len(),
            usize::from(jdk.feature > 8),
            "{}",
            program.name
        );
    }
    let learning = || {
        // With the cache's lock held, the builder cannot disturb the next measurement.
        let lock = cache::block_builders(&cold);
        let time = check(ours("cached", &cold));
        remove_tree(&cold);
        drop(lock);
        time
    };
    let runs: [Run; 5] = [
        Box::new(|| check(stock())),
        Box::new(|| check(ours("cached", &warm))),
        Box::new(|| check(ours("quick", &warm))),
        Box::new(|| check(ours("auto", &warm))),
        Box::new(learning),
    ];
    let times = medians(5, &runs);
    let peak = |command: Command| {
        let (kibibytes, output) = with_peak_memory(&command);
        assert!(program.result(&output, work) == made);
        kibibytes
    };
    let peaks = medians(1, &[Box::new(|| peak(stock())), Box::new(|| peak(ours("cached", &warm)))]);
    let ratios = times[1..].iter().map(|time| times[0] / time);
    (times[0], ratios.chain([peaks[1] / peaks[0]]).collect())
}

/// What the look-up costs.
pub fn costs(jdk: &Jdk) {
    let folder = temporary_folder();
    let work = folder.path();
    let jar = fixtures::zip_of(&fixtures::FOLDER, &["Hello"]);
    (0..200).for_each(|index| {
        write(
            work.join(format!("lib/{index}.jar")),
            jar.clone().with("number", index.to_string()).bytes(),
        )
    });
    // In the package of the archived classes, where the look-up must list them all.
    (0..1000).for_each(|index| write(work.join(format!("classes/C{index}.class")), ""));
    let java = |mode, class_path, class| {
        let mut java = jdk.command(Side::Ours, "java");
        java.args(["-cp", class_path, class])
            .current_dir(work)
            .env("JLI_START", mode)
            .env("JLI_CACHE_DIR", work.join("cache"));
        java
    };
    let learn = |class_path, class| {
        for _ in 0..LEARNING_RUNS {
            succeed(&mut java("cached", class_path, class));
            cache::wait_for_builds(&work.join("cache"));
        }
    };
    println!("\nJDK {}:", jdk.name);
    for (class_path, what) in
        [("lib/*", "200 jars"), ("classes:lib/*", "1,000 classes before them")]
    {
        learn(class_path, "Hello");
        let look_up = || {
            let trace =
                succeed(java("cached", class_path, "Hello").env("_JAVA_LAUNCHER_DEBUG", "1"));
            assert!(trace.contains("Start-up cache: using") && trace.contains("hello 0"));
            let suffix = " micro seconds to look up the start-up cache";
            trace.lines().find_map(|line| line.strip_suffix(suffix)?.parse().ok()).unwrap()
        };
        println!(
            "  the look-up with {what} takes {} µs",
            median((0..31).map(|_| look_up()).collect())
        );
    }
}
