//! Runs the one-line cases in `cases/*.txt`. A line is `RELEASES COMMAND [CHECK TEXT]`:
//!
//! - `RELEASES` is `*`, `8`, `11-21`, `17+`, a JDK's name, or a comma-separated list of those.
//! - `COMMAND` is for bash, in a fresh folder with the fixtures and the functions of `prelude.sh`.
//!   An indented line continues it.
//! - With no check, status, stdout and stderr must equal stock's, hints aside. `::same::` asks
//!   that too, and that they contain the text. `::hint::` asks it too, and a hint with the text;
//!   `::no-hint::` that there is none. `::fixed::` asks that ours gives the text and stock does
//!   not. `::ours::` does not run stock, and `::from-stock::` runs only there, for the installer.
//!   ` && ` separates several texts, and `!` negates one.

use std::fs;
use std::process::Stdio;

use crate::normalise::{difference, normalised};
use crate::support::jdk::{self, Jdk, Side};
use crate::support::{RELEASE, ROOT, fixtures, remove_tree, temporary_folder};

const CHECKS: [&str; 6] =
    ["::same::", "::from-stock::", "::hint::", "::no-hint::", "::fixed::", "::ours::"];

struct Case<'a> {
    jdk: &'a Jdk,
    command: &'a str,
    folder: tempfile::TempDir,
}

impl Case<'_> {
    fn run(&self, side: Side, hints: bool) -> String {
        let work = self.folder.path().join("work");
        fs::create_dir(&work).unwrap();
        for fixture in fs::read_dir(&*fixtures::FOLDER).unwrap().map(Result::unwrap) {
            std::os::unix::fs::symlink(fixture.path(), work.join(fixture.file_name())).unwrap();
        }
        let script = format!(". \"$0/tests/suite/cases/prelude.sh\"; {}", self.command);
        let mut bash = self.jdk.command(side, "timeout");
        bash.args(["120", "bash", "-c", &script, ROOT])
            .arg(&*RELEASE)
            .arg(self.jdk.feature.to_string());
        bash.arg(self.jdk.prefix(side)).envs((!hints).then_some(("JLI_HINTS", "off")));
        let output = bash.current_dir(&work).stdin(Stdio::null()).output().unwrap();
        remove_tree(&work);
        assert!(
            !matches!(output.status.code(), Some(124 | 127)),
            "{}\n{}",
            self.command,
            normalised(&output)
        );
        normalised(&output)
    }

    fn check(&self, check: &str, texts: &str) -> Result<(), String> {
        let holds = |output: &str| {
            texts.split(" && ").all(|text| match text.trim().strip_prefix('!') {
                Some(absent) => !output.contains(absent),
                None => output.contains(&text.trim().replace('⏎', "\n")),
            })
        };
        let ours = self.run(if check == "::from-stock::" { Side::Stock } else { Side::Ours }, true);
        let (hints, rest): (Vec<_>, Vec<_>) =
            ours.split_inclusive('\n').partition(|line| line.starts_with("hint: "));
        let as_expected = match check {
            "::hint::" => holds(&hints.concat()),
            "::no-hint::" => hints.is_empty(),
            _ => holds(&ours),
        };
        if !as_expected {
            return Err(format!("  expected {check}{texts}, but got:\n{ours:.1500}"));
        }
        if ["::ours::", "::from-stock::"].contains(&check) {
            return Ok(());
        }
        let stock = self.run(Side::Stock, true);
        if check == "::fixed::" {
            return if holds(&stock) { Err("  stock does that too".into()) } else { Ok(()) };
        }
        let without_hints =
            || (!hints.is_empty()).then(|| difference(&stock, &self.run(Side::Ours, false)))?;
        difference(&stock, &rest.concat()).or_else(without_hints).map_or(Ok(()), Err)
    }
}

fn applies(releases: &str, jdk: &Jdk) -> bool {
    let number =
        |text: &str| text.parse::<u32>().unwrap_or_else(|_| panic!("bad releases: {releases}"));
    releases.split(',').any(|item| match item.split_once(['-', '+']) {
        _ if item == "*" => true,
        _ if item.contains(['.', 'd']) => item == jdk.name,
        Some((first, "")) => jdk.feature >= number(first),
        Some((first, last)) => (number(first)..=number(last)).contains(&jdk.feature),
        None => jdk.feature == number(item),
    })
}

/// `ONLY=text` in the environment runs just the lines that contain the text.
fn run_file(name: &str, jdks: &[&Jdk]) {
    let text = fs::read_to_string(format!("{ROOT}/tests/suite/cases/{name}.txt"))
        .unwrap()
        .replace("\n    ", " ");
    let only = std::env::var("ONLY").unwrap_or_default();
    let (mut count, mut failures) = (0, Vec::new());
    for line in text
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#') && line.contains(&only))
    {
        let (releases, rest) = line.split_once(' ').unwrap();
        let check = CHECKS.into_iter().find(|check| rest.contains(check)).unwrap_or(CHECKS[0]);
        let (command, texts) = rest.split_once(check).unwrap_or((rest, ""));
        for &jdk in jdks.iter().filter(|jdk| applies(releases, jdk)) {
            count += 1;
            if let Err(why) =
                (Case { jdk, command, folder: temporary_folder() }).check(check, texts)
            {
                failures.push(format!("on {}: {}\n{why}", jdk.name, command.trim()));
            }
        }
    }
    assert!(count > 0 || !only.is_empty(), "no case applies");
    assert!(
        failures.is_empty(),
        "{} of {count} cases failed\n\n{}",
        failures.len(),
        failures.join("\n")
    );
}

/// One test for each file and JDK.
macro_rules! suites {
    ($($file:ident: $($jdk:ident),+;)+) => {$(
        #[allow(non_snake_case)]
        mod $file {$(
            #[test]
            fn $jdk() {
                super::run_file(stringify!($file), &[&super::jdk::$jdk]);
            }
        )+}
    )+};
}

suites! {
    options: JDK_8_OLD, JDK_8, JDK_11, JDK_17, JDK_17_DEBIAN, JDK_21, JDK_25;
    runtime: JDK_8_OLD, JDK_8, JDK_11, JDK_17, JDK_17_DEBIAN, JDK_21, JDK_25;
    running: JDK_8_OLD, JDK_8, JDK_11, JDK_17, JDK_17_DEBIAN, JDK_21, JDK_25;
    modular: JDK_11, JDK_17, JDK_17_DEBIAN, JDK_21, JDK_25;
    differences: JDK_8_OLD, JDK_8, JDK_11, JDK_17, JDK_21, JDK_25;
    hints: JDK_8, JDK_25;
    settings: JDK_8, JDK_25;
    hostile: JDK_8, JDK_25;
    installing: JDK_8_OLD, JDK_8, JDK_11, JDK_17, JDK_17_DEBIAN, JDK_21, JDK_25;
    start: JDK_8, JDK_17, JDK_25;
}

#[test]
fn releases_between() {
    run_file("between", &jdk::BETWEEN.each_ref());
}
