//! What `JLI_START=auto` and `quick` cost a computation or a service.

use std::process::{Command, Stdio};

use crate::measure::{Run, median, medians, timed};
use crate::support::jdk::{Jdk, Side};
use crate::support::programs::workplace;
use crate::support::{cache, fixtures, remove_tree, succeed};

const VECTORS: &str = "--add-modules=jdk.incubator.vector";
/// The service works for two seconds, rests, and works for one more before it is measured.
const SECONDS_OF_REST: u64 = 57;
const SERVICES: usize = 3;

pub fn speed(jdk: &Jdk) {
    let folder = workplace();
    let work = folder.path();
    let mut javac = jdk.command(Side::Stock, "javac");
    succeed(
        javac.args([VECTORS, "-d", "classes", "Vectors.java", "Throughput.java"]).current_dir(work),
    );
    let class_path = format!("classes:{}/classes", fixtures::FOLDER.display());
    let java = |mode: &str, cache: &str, args: &str| -> Command {
        let mut java = jdk.command(if mode == "stock" { Side::Stock } else { Side::Ours }, "java");
        java.args(["-cp", &class_path]).args(args.split(' ')).current_dir(work);
        java.env("JLI_START", mode).env("JLI_CACHE_DIR", work.join(cache));
        java
    };
    println!(
        "\nJDK {}: stock's ms, and speed over stock\n  {:20}    first     auto    quick",
        jdk.name, ""
    );
    for (name, rounds, args) in [
        ("Crunch", 3, "Crunch"),
        ("hash-map loop", 11, "Work loop 40"),
        ("vectors", 7, &format!("{VECTORS} Vectors")),
    ] {
        let expected = java("stock", "", args).output().unwrap();
        let run = |mode, cache| {
            let (seconds, output) = timed(&mut java(mode, cache, args));
            assert!(output.status.success() && output == expected, "{output:?}");
            seconds
        };
        let learning = |mode| -> Run {
            Box::new(move || {
                let seconds = run(mode, "cache");
                cache::wait_for_builds(&work.join("cache"));
                seconds
            })
        };
        let first = || {
            let _no_builder = cache::block_builders(&work.join("cold"));
            let seconds = run("auto", "cold");
            remove_tree(&work.join("cold"));
            seconds
        };
        let runs = [learning("stock"), Box::new(first), learning("auto"), learning("quick")];
        let times = medians(rounds, &runs);
        let ratios: String =
            times[1..].iter().map(|time| format!("{:9.2}", times[0] / time)).collect();
        println!("  {name:14}{:6.0}{ratios}", times[0] * 1000.0);
    }

    // After two runs that learn, the services take turns at working while the others rest.
    for _ in 0..2 {
        succeed(&mut java("auto", "cache", "Throughput 0"));
        cache::wait_for_builds(&work.join("cache"));
    }
    let start = |turn: usize| {
        let mut service =
            java(["stock", "auto"][turn % 2], "cache", &format!("Throughput {SECONDS_OF_REST}"));
        let service = service.stdout(Stdio::piped()).spawn().unwrap();
        std::thread::sleep(std::time::Duration::from_millis(4500));
        service
    };
    let _no_builder = cache::block_daemon(&work.join("cache"));
    let mut answers = [Vec::new(), Vec::new()];
    for (turn, service) in Vec::from_iter((0..2 * SERVICES).map(start)).into_iter().enumerate() {
        let output = service.wait_with_output().unwrap();
        assert!(output.status.success());
        answers[turn % 2].push(String::from_utf8(output.stdout).unwrap().trim().parse().unwrap());
    }
    let [stock, auto] = answers.map(median);
    println!("  a service's throughput after a minute: {:.2}", auto / stock);
}
