//! The launcher's own work, with the default settings.

use std::fs;
use std::process::Command;

use crate::measure::{Run, medians, seconds, timed, with_peak_memory};
use crate::support::fixtures::{self, RUN_HELLO};
use crate::support::jdk::{Jdk, Side};
use crate::support::zip::Zip;
use crate::support::{ROOT, succeed, temporary_folder, transcript, write};

const SIDES: [Side; 2] = [Side::Stock, Side::Ours];

pub fn speed(jdk: &Jdk) {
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
    println!("\nJDK {}: ms for stock, ours and a bare JNI program; our speed over stock", jdk.name);
    for (name, args, count, rounds, has_bare) in [
        ("hello", &["-cp", "classes", "Hello"][..], 0, 300, true),
        ("100,000 arguments", &["-cp", "classes", "Hello"], 100_000, 9, true),
        ("10,000 jars in a wildcard", &["-cp", "lib/*", "Hello"], 0, 30, false),
        ("70,000 entries, manifest last", &["-jar", "big.jar"], 0, 100, false),
    ] {
        let expected = &format!("hello {count}\n");
        let bare_args = &[libjvm.trim_end(), "classes", "Hello"];
        let run = |side, program, args| -> Run {
            Box::new(move || seconds(&mut command(side, program, args, count), expected))
        };
        let mut runs = Vec::from(SIDES.map(|side| run(side, "java", args)));
        runs.extend(has_bare.then(|| run(Side::Stock, "./bare", bare_args)));
        let times = medians(rounds, &runs);
        let shown: Vec<_> = times.iter().map(|time| format!("{:7.1}", time * 1000.0)).collect();
        println!("  {name:30} {:23} {:6.3}x", shown.join(" "), times[0] / times[1]);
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
    println!(
        "  peak KiB for hello             {:7} {:7} {:+}",
        peaks[0],
        peaks[1],
        peaks[1] - peaks[0]
    );
}

/// Each limited input at three sizes. `--full-version` reads them all, and starts no VM.
pub fn scaling(jdk: &Jdk) {
    let folder = temporary_folder();
    let work = folder.path();
    let home = jdk.home_in(&jdk.linked_copy(Side::Ours, work.join("jdk")));
    let cfg = home.join("lib/jvm.cfg");
    let fake_vm = format!("-XXaltjvm={}/fake", fixtures::FOLDER.display());
    println!(
        "\nJDK {}: ms and peak MiB of the launcher alone, on a fake VM, by size of input",
        jdk.name
    );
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
        print!("  {name:14}");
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
            print!(" | {:6} KiB {:6.1} ms {:5.1} MiB", size >> 10, time * 1000.0, peak / 1024.0);
        }
        println!();
        fs::remove_file(&file).unwrap();
        write(&cfg, "-server KNOWN\n");
    }
}
