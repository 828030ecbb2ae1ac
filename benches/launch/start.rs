//! `JLI_START`, on real programs.

use std::path::Path;
use std::process::Command;

use crate::chart;
use crate::measure::{Ratio, Run, median, print_row, samples, timed, with_peak_memory};
use crate::support::jdk::{Jdk, Side};
use crate::support::programs::{BENCHMARKED, Program, workplace};
use crate::support::{cache, remove_tree};

/// "No cache" is `auto` with late profiling alone, and "first run" is `auto` while it records.
const COLUMNS: [&str; 5] = ["`cached`", "`auto`", "No cache", "First run", "`quick`"];
const CHARTED_RELEASE: u32 = 21;
const ROUNDS: usize = 12;
/// After so many runs, an entry has learnt what it can.
const LEARNING_RUNS: usize = 4;

pub fn programs(jdk: &Jdk) {
    println!("\nSpeed over stock, and the peak memory of `auto` over stock's");
    print_row(&[&"JDK", &"Program", &"Stock, ms"], &[&COLUMNS[..], &["Memory"]].concat());
    let rows = BENCHMARKED.each_ref().map(|program| {
        let (seconds, ratios) = compare(jdk, program);
        print_row(&[&jdk.feature, &program.name, &format!("{:.0}", seconds[0] * 1000.0)], &ratios);
        ((program.name, seconds), ratios)
    });
    // The chart is of the whole machine, and not of one core.
    if jdk.feature == CHARTED_RELEASE && std::thread::available_parallelism().unwrap().get() > 1 {
        chart::write_start_up(jdk.feature, &rows.each_ref().map(|(bars, _)| *bars));
    }
    let mean = |column| Ratio::mean(&rows.each_ref().map(|(_, ratios)| ratios[column]));
    print_row(
        &[&jdk.feature, &"**geometric mean**", &""],
        &Vec::from_iter((0..=COLUMNS.len()).map(mean)),
    );
}

/// The seconds of stock, of a first run and of `auto`, and the ratio of each column.
fn compare(jdk: &Jdk, program: &Program) -> ([f64; 3], Vec<Ratio>) {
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
    (
        [0, 4, 2].map(|run| median(times[run].clone())),
        ratios.chain([Ratio::of(&peaks[1], &peaks[0])]).collect(),
    )
}
