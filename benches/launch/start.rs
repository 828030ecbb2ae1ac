//! `JLI_START`, on real programs.

use std::path::Path;
use std::process::Command;

use crate::measure::{Run, median, medians, seconds, timed};
use crate::support::jdk::{Jdk, Side};
use crate::support::programs::{BENCHMARKED, Program, workplace};
use crate::support::{cache, fixtures, remove_tree, succeed, temporary_folder, write};

const COLUMNS: [&str; 5] = ["cached", "quick", "flags", "flags+C1", "learning"];

pub fn programs(jdk: &Jdk) {
    println!(
        "\nJDK {}: stock's ms, and speed over stock\n  {:15}{}",
        jdk.name,
        "",
        COLUMNS.map(|name| format!("{name:>9}")).concat()
    );
    let mut logs = [0.0; COLUMNS.len()];
    for program in &BENCHMARKED {
        let times = compare(jdk, program);
        let ratios: Vec<_> = times[1..].iter().map(|time| times[0] / time).collect();
        println!(
            "  {:9}{:6.0}{}",
            program.name,
            times[0] * 1000.0,
            ratios.iter().map(|ratio| format!("{ratio:9.2}")).collect::<String>()
        );
        logs.iter_mut().zip(ratios).for_each(|(sum, ratio)| *sum += ratio.ln());
    }
    println!(
        "  {:15}{}",
        "geometric mean",
        logs.map(|sum| format!("{:9.2}", (sum / BENCHMARKED.len() as f64).exp())).concat()
    );
}

/// The times of stock and of each column.
fn compare(jdk: &Jdk, program: &Program) -> Vec<f64> {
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
        let stderr = String::from_utf8_lossy(&output.stderr);
        let stderr: String = stderr
            .split_inclusive('\n')
            .filter(|line| !line.starts_with("Picked up JAVA_TOOL"))
            .collect();
        assert!(
            program.result(&output, work) == made
                && output.stdout == expected.stdout
                && stderr.as_bytes() == expected.stderr,
            "{}: {stderr}",
            program.name
        );
        time
    };
    check(ours("cached", &warm));
    assert_eq!(cache::wait_for_builds(&warm).len(), 1, "{} has no archive", program.name);

    let by_hand = flags_by_hand(jdk, &stock, &warm, work);
    let flagged = |more: &str| {
        let mut command = stock();
        command.env("JAVA_TOOL_OPTIONS", format!("{by_hand} {more}"));
        command
    };
    let learning = || {
        // With the cache's lock held, the builder cannot disturb the next measurement.
        let lock = cache::block_builders(&cold);
        let time = check(ours("cached", &cold));
        remove_tree(&cold);
        drop(lock);
        time
    };
    let runs: [Run; 6] = [
        Box::new(|| check(stock())),
        Box::new(|| check(ours("cached", &warm))),
        Box::new(|| check(ours("quick", &warm))),
        Box::new(|| check(flagged(""))),
        Box::new(|| check(flagged("-XX:TieredStopAtLevel=1"))),
        Box::new(learning),
    ];
    medians(9, &runs)
}

/// Makes an archive the way that the JDK's manual says, and returns the flags that use it.
fn flags_by_hand(jdk: &Jdk, stock: &dyn Fn() -> Command, warm: &Path, work: &Path) -> String {
    let (list, archive) =
        (work.join("list").display().to_string(), work.join("archive").display().to_string());
    let train = |flags: String| succeed(stock().env("JAVA_TOOL_OPTIONS", flags));
    match jdk.feature {
        25.. => {
            // This mode refuses some class paths, which then keep the JDK's default archive.
            let trained = stock()
                .env("JAVA_TOOL_OPTIONS", format!("-XX:AOTCacheOutput={archive}"))
                .output()
                .unwrap();
            if trained.status.success() {
                format!("-XX:AOTCache={archive}")
            } else {
                "-Xshare:auto".into()
            }
        }
        13.. => {
            train(format!("-XX:ArchiveClassesAtExit={archive}"));
            format!("-XX:SharedArchiveFile={archive}")
        }
        _ => {
            train(format!("-XX:DumpLoadedClassList={list}"));
            let flags = format!("-XX:+UnlockDiagnosticVMOptions -XX:SharedArchiveFile={archive}");
            let recipe = cache::entries(warm)[0].recipe().unwrap();
            let mut dump = jdk.command(Side::Stock, "java");
            dump.args(flags.split(' '))
                .arg(format!("-XX:SharedClassListFile={list}"))
                .arg("-Xshare:dump");
            succeed(
                dump.arg(format!(
                    "-Djava.class.path={}",
                    String::from_utf8_lossy(&recipe.class_path)
                )),
            );
            flags + " -Xshare:auto"
        }
    }
}

/// What the look-up costs, and what `quick` costs a long computation.
pub fn costs(jdk: &Jdk) {
    let folder = temporary_folder();
    let work = folder.path();
    let jar = fixtures::zip_of(&fixtures::FOLDER, &["Hello", "Crunch"]).bytes();
    (0..200).for_each(|index| write(work.join(format!("lib/{index}.jar")), &jar));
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
        succeed(&mut java("cached", class_path, class));
        cache::wait_for_builds(&work.join("cache"));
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

    learn("lib/*", "Crunch");
    let crunch = |mode| -> Run {
        Box::new(move || seconds(&mut java(mode, "lib/*", "Crunch"), "crunched 505\n"))
    };
    let times = medians(3, &["stock", "cached", "quick"].map(crunch));
    println!(
        "  a long computation takes {:.2} s on stock, {:.2} s cached, {:.2} s quick",
        times[0], times[1], times[2]
    );
}
