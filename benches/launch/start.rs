//! `JLI_START`, on real programs.

use std::path::Path;
use std::process::Command;

use crate::measure::{
    ARCHIVE_IS_USED, LATE_PROFILING_IS_ON, Ratio, Run, cores, median, milliseconds,
    require_in_trace, samples, timed, with_peak_memory,
};
use crate::page::Table;
use crate::support::jdk::{Jdk, Side};
use crate::support::programs::{BENCHMARKED, HTTP_TOOL, Program, prepare_http_tool, workplace};
use crate::support::{cache, remove_tree};
use crate::{Part, Selection, chart};

pub const PART: Part = Part {
    name: "start",
    title: "Start-up",
    method: "\
Each program does a small, real job from `tests/programs`, in 6 rounds. The HTTP tool makes one request to a server on the loopback address.

| Column | Meaning |
|---|---|
| `cached`, `auto`, `quick` | these values of [`JLI_START`](start.md), once the archive is built. JDK 8 has no archive. |
| No cache | `auto` where no cache can be made |
| First run | `auto` while it records |
| JDK's own | stock with an archive from a training run: the AOT cache on 25, and a dynamic archive on 17 and 21 |
| Memory | the peak under `auto` over stock's, from 2 rounds, so less is better |",
    oldest_java: 8,
    measure,
};

const COLUMNS: [&str; 6] = ["`cached`", "`auto`", "No cache", "First run", "`quick`", "Memory"];
const CHARTED_RELEASE: u32 = 25;
const ROUNDS: usize = 6;
/// After so many runs, an entry has learnt what it can.
const LEARNING_RUNS: usize = 3;

/// The options with which stock trains an archive of its own, and then uses it or fails.
struct Peer {
    training: &'static str,
    using: &'static str,
}

fn peer_on(jdk: &Jdk) -> Option<Peer> {
    match jdk.feature {
        25.. => Some(Peer {
            training: "-XX:AOTCacheOutput=trained",
            using: "-XX:AOTCache=trained -XX:AOTMode=on",
        }),
        17.. => Some(Peer {
            training: "-XX:ArchiveClassesAtExit=trained",
            using: "-XX:SharedArchiveFile=trained -Xshare:on",
        }),
        _ => None,
    }
}

struct Row {
    stock_seconds: Vec<f64>,
    /// The median seconds of stock, of a first run and of `auto`.
    bars: [f64; 3],
    /// One for each of [`COLUMNS`], and then that of the peer if there is one.
    ratios: Vec<Ratio>,
}

fn measure(jdk: &Jdk, _: &Selection) -> Vec<Table> {
    let mut columns = [&["Program", "Stock, ms"][..], &COLUMNS].concat();
    columns.extend(peer_on(jdk).map(|_| "JDK's own"));
    let mut table = Table::new(&columns);
    let add_row = |table: &mut Table, program: &Program, work: &Path| {
        let row = compare(jdk, program, work);
        table.add_row(&[&program.name, &milliseconds(&row.stock_seconds)], &row.ratios);
        row
    };
    let rows =
        BENCHMARKED.each_ref().map(|program| add_row(&mut table, program, workplace().path()));
    let mean = |column| Ratio::mean(&rows.each_ref().map(|row: &Row| row.ratios[column]));
    table.add_row(
        &[&"**geometric mean**", &""],
        &Vec::from_iter((0..rows[0].ratios.len()).map(mean)),
    );
    if jdk.feature >= 11 {
        let folder = workplace();
        prepare_http_tool(jdk, folder.path());
        add_row(&mut table, &HTTP_TOOL, folder.path());
    }
    if jdk.feature == CHARTED_RELEASE && cores() > 1 {
        let names = BENCHMARKED.iter().map(|program| program.name);
        chart::write_start_up(jdk.feature, &Vec::from_iter(names.zip(rows.map(|row| row.bars))));
    }
    vec![table]
}

fn compare(jdk: &Jdk, program: &Program, work: &Path) -> Row {
    let (warm, cold, no_cache) = (work.join("warm"), work.join("cold"), Path::new("/dev/null"));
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
        let is_right = program.result(&output, work) == made && output == expected;
        assert!(is_right, "{}: {output:?}", program.name);
        time
    };
    let has_archives = jdk.feature > 8;
    for _ in 0..LEARNING_RUNS {
        check(ours("auto", &warm));
        assert_eq!(
            cache::wait_for_builds(&warm).len(),
            usize::from(has_archives),
            "{}",
            program.name
        );
    }
    let mut features = vec![LATE_PROFILING_IS_ON];
    features.extend(has_archives.then_some(ARCHIVE_IS_USED));
    require_in_trace(ours("auto", &warm), &features);

    let first_run = || {
        // With the cache's lock held, the builder cannot disturb the next measurement.
        let lock = cache::block_builders(&cold);
        let time = check(ours("auto", &cold));
        remove_tree(&cold);
        drop(lock);
        time
    };
    let stock_with = |options: &str| {
        let (time, output) = timed(stock().env("JAVA_TOOL_OPTIONS", options));
        assert!(program.result(&output, work) == made, "{}: {output:?}", program.name);
        time
    };
    let mut runs: Vec<Run> = vec![
        Box::new(|| check(stock())),
        Box::new(|| check(ours("cached", &warm))),
        Box::new(|| check(ours("auto", &warm))),
        Box::new(|| check(ours("auto", no_cache))),
        Box::new(first_run),
        Box::new(|| check(ours("quick", &warm))),
    ];
    if let Some(peer) = peer_on(jdk) {
        stock_with(peer.training);
        assert!(work.join("trained").exists(), "{} has trained no archive", program.name);
        runs.push(Box::new(move || stock_with(peer.using)));
    }
    let times = samples(ROUNDS, &runs);
    let peak = |command: Command| {
        let (kibibytes, output) = with_peak_memory(&command);
        assert!(program.result(&output, work) == made);
        kibibytes
    };
    let peaks = samples(2, &[Box::new(|| peak(stock())), Box::new(|| peak(ours("auto", &warm)))]);
    let mut ratios = Vec::from_iter(times[1..].iter().map(|time| Ratio::of(&times[0], time)));
    ratios.insert(COLUMNS.len() - 1, Ratio::of(&peaks[1], &peaks[0]));
    Row {
        bars: [0, 4, 2].map(|run| median(times[run].clone())),
        stock_seconds: times[0].clone(),
        ratios,
    }
}
