//! `JLI_START`, on real programs.

use std::path::Path;
use std::process::Command;

use crate::measure::{Ratio, Run, median, print_row, samples, timed, with_peak_memory};
use crate::support::jdk::{Jdk, Side};
use crate::support::programs::{BENCHMARKED, Program, workplace};
use crate::support::{cache, fixtures, remove_tree, succeed, temporary_folder, write};

/// "No cache" is `auto` with late profiling alone, and "first run" is `auto` while it records.
const COLUMNS: [&str; 5] = ["`cached`", "`auto`", "No cache", "First run", "`quick`"];
const ROUNDS: usize = 12;
/// So many runs of an entry record.
const LEARNING_RUNS: usize = 3;

pub fn programs(jdk: &Jdk) {
    println!("\nSpeed over stock, and the peak memory of `auto` over stock's");
    print_row(&[&"JDK", &"Program", &"Stock, ms"], &[&COLUMNS[..], &["Memory"]].concat());
    let row = |program: &Program| {
        let (stock, ratios) = compare(jdk, program);
        print_row(&[&jdk.feature, &program.name, &format!("{:.0}", stock * 1000.0)], &ratios);
        ratios
    };
    let rows = BENCHMARKED.each_ref().map(row);
    let mean = |column| Ratio::mean(&rows.each_ref().map(|row| row[column]));
    print_row(
        &[&jdk.feature, &"**geometric mean**", &""],
        &Vec::from_iter((0..=COLUMNS.len()).map(mean)),
    );
}

/// Stock's time, and the ratio of each column.
fn compare(jdk: &Jdk, program: &Program) -> (f64, Vec<Ratio>) {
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
        let time = check(ours("auto", &cold));
        remove_tree(&cold);
        drop(lock);
        time
    };
    let runs: [Run; 6] = [
        Box::new(|| check(stock())),
        Box::new(|| check(ours("cached", &warm))),
        Box::new(|| check(ours("auto", &warm))),
        Box::new(|| check(ours("auto", Path::new("/dev/null")))),
        Box::new(learning),
        Box::new(|| check(ours("quick", &warm))),
    ];
    let times = samples(ROUNDS, &runs);
    let peak = |command: Command| {
        let (kibibytes, output) = with_peak_memory(&command);
        assert!(program.result(&output, work) == made);
        kibibytes
    };
    let peaks = samples(2, &[Box::new(|| peak(stock())), Box::new(|| peak(ours("auto", &warm)))]);
    let ratios = times[1..].iter().map(|time| Ratio::of(&times[0], time));
    (median(times[0].clone()), ratios.chain([Ratio::of(&peaks[1], &peaks[0])]).collect())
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
