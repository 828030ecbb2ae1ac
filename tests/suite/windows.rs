//! `make test-ports`: jli.dll and jli.exe under Wine.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use crate::support::jdk::{Jdk, Side, WINDOWS_11, WINDOWS_17, WINDOWS_21, WINDOWS_25};
use crate::support::{number_from_environment, succeed, temporary_folder, transcript, wine};
use crate::{cases, generated};

const ALL: [&Jdk; 4] = [&WINDOWS_11, &WINDOWS_17, &WINDOWS_21, &WINDOWS_25];

/// Makes an ignored test from each call.
macro_rules! under_wine {
    ($($name:ident: $call:expr;)+) => {$(
        #[test]
        #[ignore = "run by make test-ports"]
        fn $name() {
            $call
        }
    )+};
}

under_wine! {
    launching_on_11: cases::run_file("windows/launching", &WINDOWS_11);
    launching_on_17: cases::run_file("windows/launching", &WINDOWS_17);
    launching_on_21: cases::run_file("windows/launching", &WINDOWS_21);
    launching_on_25: cases::run_file("windows/launching", &WINDOWS_25);
    hints: cases::run_file("windows/hints", &WINDOWS_25);
    harness: cases::run_file("windows/harness", &WINDOWS_17);
    jdk_8: cases::run_file("windows/jdk8", &WINDOWS_11);
    installing: cases::run_file("windows/installing", &WINDOWS_25);
    names: ["launching", "hints", "harness", "jdk8", "installing"]
        .iter()
        .for_each(|file| cases::check_names(&format!("windows/{file}"), &ALL));
    generated_launches: ALL.iter().for_each(|jdk| generated::compare(jdk, 40));
    generated_lines: for jdk in ALL {
        split_alike(jdk, "1252");
        split_alike(jdk, "932");
    };
}

/// Unpacks the package, and installs from it.
pub fn installs_from(zip: &Path) {
    let folder = temporary_folder();
    succeed(
        Command::new("python3").args(["-m", "zipfile", "--extract"]).arg(zip).arg(folder.path()),
    );
    let jli = folder.path().join(zip.file_stem().unwrap()).join("bin/jli.exe");
    WINDOWS_25.linked_copy(Side::Stock, folder.path().join("jdk"));
    for args in [&["install", "jdk"][..], &["status", "--check", "jdk"]] {
        succeed(wine::command(&jli).args(args).current_dir(folder.path()));
    }
}

/// `GENERATED_LINES` sets their number, and `GENERATED_SEED` the seed.
fn generated_command_lines() -> Vec<u8> {
    // In code page 932 the last three are a character that ends in a backslash, a first byte alone,
    // and a character of one byte.
    const PIECES: [&[u8]; 17] = [
        b"\"", b"\"", b"\"", b"\\", b"\\", b" ", b" ", b"\t", b"a", b"-", b"*", b"?", b"'", b"%^",
        b"\x95\\", b"\x95", b"\xb1",
    ];
    let mut random = fastrand::Rng::with_seed(number_from_environment("GENERATED_SEED", 1).into());
    let mut lines = Vec::new();
    for _ in 0..number_from_environment("GENERATED_LINES", 5000) {
        for _ in 0..random.usize(..24) {
            lines.extend(PIECES[random.usize(..PIECES.len())]);
        }
        lines.push(b'\n');
    }
    lines
}

/// Compares what the two DLLs' `JLI_CmdToArgs` make of each line.
fn split_alike(jdk: &Jdk, code_page: &str) {
    let (folder, lines) = (temporary_folder(), generated_command_lines());
    let input = folder.path().join("lines");
    fs::write(&input, &lines).unwrap();
    let [stock, ours] = [Side::Stock, Side::Ours].map(|side| {
        let library = format!("Z:{}/bin/jli.dll", jdk.home(side).display()).replace('/', "\\");
        let mut split = wine::command(wine::HARNESS.join("split.exe"));
        split.arg(library).env("CODE_PAGE", code_page).stdin(File::open(&input).unwrap());
        transcript(&split.output().unwrap())
    });
    assert!(ours.contains(&format!("code page {code_page}\n")), "{ours:.300}");
    assert_eq!(ours.matches(" =>").count(), lines.iter().filter(|&&byte| byte == b'\n').count());
    let different: Vec<_> = stock.lines().zip(ours.lines()).filter(|(a, b)| a != b).collect();
    assert!(
        stock == ours,
        "{} lines on {}: {:#?}",
        different.len(),
        jdk.name,
        &different[..different.len().min(8)]
    );
}
