//! The launcher's own work, with the default settings.

use std::fs;
use std::process::Command;

use crate::measure::{Run, medians, seconds, timed, with_peak_memory};
use crate::page::Table;
use crate::support::fixtures::{self, RUN_HELLO};
use crate::support::jdk::{Jdk, Side};
use crate::support::zip::Zip;
use crate::support::{ROOT, succeed, temporary_folder, transcript, write};
use crate::{Part, Selection};

pub const SPEED: Part = Part {
    name: "launcher",
    title: "The launcher",
    method: "\
These runs have the default settings. There are 200 rounds for hello, and 5, 20 and 50 for the next rows. \"Bare\" is a C program that only calls JNI.",
    oldest_java: 8,
    measure: speed,
};

pub const SCALING: Part = Part {
    name: "scaling",
    title: "Large inputs",
    method: "\
Below the [limits](evidence.md#limits), time and memory grow linearly. This is the launcher alone, with a fake VM, in 9 runs.",
    oldest_java: 11,
    measure: scaling,
};

const SIDES: [Side; 2] = [Side::Stock, Side::Ours];

fn speed(jdk: &Jdk, _: &Selection) -> Vec<Table> {
    let folder = temporary_folder();
    let (work, home) = (folder.path(), jdk.home(Side::Stock));
    let hello = fixtures::zip_of(&fixtures::FOLDER, &["Hello"]);
    write(work.join("classes/Hello.class"), &hello.entries[0].1);
    (0..10_000).for_each(|index| write(work.join(format!("lib/{index}.jar")), hello.bytes()));
    write(
        work.join("big.jar"),
        Zip { zip64: Some(0), ..hello.with_fillers(69_998).with_manifest(RUN_HELLO) }.bytes(),
    );
    let mut cc = Command::new("cc");
    cc.args(["-O2", "-Wall", "-Wextra", "-Werror", "-I"])
        .arg(home.join("include"))
        .arg("-I")
        .arg(home.join("include/linux"));
    succeed(
        cc.arg(format!("{ROOT}/benches/launch/bare.c"))
            .arg("-ldl")
            .arg("-o")
            .arg(work.join("bare")),
    );
    let libjvm = succeed(Command::new("find").arg(&home).args(["-path", "*/server/libjvm.so"]));

    let command = |side, program: &str, args: &[&str], count: usize| {
        let mut command = jdk.command(side, program);
        command
            .args(args)
            .args((0..count).map(|index| format!("src/File{index:06}.java")))
            .current_dir(work);
        command
    };
    let mut table = Table::new(&["Work", "Stock, ms", "Ours, ms", "Bare, ms", "Ratio"]);
    for (name, args, count, rounds, has_bare) in [
        ("hello", &["-cp", "classes", "Hello"][..], 0, 200, true),
        ("100,000 arguments", &["-cp", "classes", "Hello"], 100_000, 5, true),
        ("10,000 jars in a wildcard", &["-cp", "lib/*", "Hello"], 0, 20, false),
        ("70,000 entries, manifest last", &["-jar", "big.jar"], 0, 50, false),
    ] {
        let expected = &format!("hello {count}\n");
        let bare_args = &[libjvm.trim_end(), "classes", "Hello"];
        let run = |side, program, args| -> Run {
            Box::new(move || seconds(&mut command(side, program, args, count), expected))
        };
        let mut runs = Vec::from(SIDES.map(|side| run(side, "java", args)));
        runs.extend(has_bare.then(|| run(Side::Stock, "./bare", bare_args)));
        let times = medians(rounds, &runs);
        let shown = |run: usize| times.get(run).map(|time| format!("{:.1}", time * 1000.0));
        let ratio = format!("{:.2}", times[0] / times[1]);
        let [stock, ours, bare] = [0, 1, 2].map(|run| shown(run).unwrap_or_default());
        table.add_row(&[&name], &[stock, ours, bare, ratio]);
    }
    let peak = |side| -> Run {
        Box::new(move || {
            let (peak, output) =
                with_peak_memory(&command(side, "java", &["-cp", "classes", "Hello"], 0));
            assert!(output.status.success() && output.stdout == b"hello 0\n");
            peak
        })
    };
    let peaks = medians(30, &SIDES.map(peak));
    let mut memory = Table::new(&["Peak memory for hello", "Stock", "Ours"]);
    memory.add_row(&[&"KiB"], &peaks);
    vec![table, memory]
}

/// Each limited input at three sizes. `--full-version` reads them all, and starts no VM.
fn scaling(jdk: &Jdk, _: &Selection) -> Vec<Table> {
    let folder = temporary_folder();
    let work = folder.path();
    let home = jdk.home_in(&jdk.linked_copy(Side::Ours, work.join("jdk")));
    let cfg = home.join("lib/jvm.cfg");
    let fake_vm = format!("-XXaltjvm={}/fake", fixtures::FOLDER.display());
    let mut table = Table::new(&["Input", "Size", "Cost", "At 10 times", "At 100 times"]);
    for (name, file, line, usual, args) in [
        (
            "argument file",
            work.join("args"),
            "-Dsome.property=\"some value\"\n",
            200 << 10,
            &["@args", "--full-version"][..],
        ),
        (
            "manifest",
            work.join("a.jar"),
            "Some-Attribute: some\n value\n",
            500 << 10,
            &["-jar", "a.jar"],
        ),
        ("jvm.cfg", cfg.clone(), "-some ALIASED_TO -server\n", 10 << 10, &["--full-version"]),
        ("jli.conf", home.join("lib/jli.conf"), "JLI_HINTS=on\n", 10 << 10, &["--full-version"]),
    ] {
        let mut costs = Vec::new();
        for size in [usual, usual * 10, usual * 100] {
            let text = line.repeat(size / line.len());
            let _ = fs::remove_file(&file); // may be a hard link into the shared copy
            write(
                &file,
                if name == "manifest" {
                    Zip { deflated: true, ..Zip::default() }.with_manifest(text).bytes()
                } else {
                    text.into()
                },
            );
            let mut java = jdk.command(Side::Ours, home.join("bin/java"));
            java.arg(&fake_vm).args(args).current_dir(work);
            let (peak, output) = with_peak_memory(&java);
            assert!(
                output.stdout.starts_with(b"openjdk") || output.stdout.starts_with(b"stack"),
                "{}",
                transcript(&output)
            );
            let time = crate::measure::median(
                (0..9)
                    .map(|_| timed(&mut java))
                    .inspect(|(_, run)| assert_eq!(run.status, output.status))
                    .map(|(time, _)| time)
                    .collect(),
            );
            costs.push(format!("{:.1} ms, {:.1} MiB", time * 1000.0, peak / 1024.0));
        }
        table.add_row(&[&name, &format!("{} KiB", usual >> 10)], &costs);
        fs::remove_file(&file).unwrap();
        write(&cfg, "-server KNOWN\n");
    }
    vec![table]
}
