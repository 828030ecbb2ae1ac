//! Runs the cases in `cases/*.txt`, whose format `case_file.rs` describes.

use std::fs;
use std::process::Stdio;

use crate::case_file::{self, Case, Check};
use crate::normalise::{difference, normalised};
use crate::support::jdk::{self, Jdk, Side};
use crate::support::{RELEASE, ROOT, fixtures, remove_tree, temporary_folder};

/// Only a guard against hangs, so it is far above what a case needs on a slow, busy machine.
const MOST_SECONDS: &str = "600";

/// One case on one JDK. All of its runs use the same folder, so that paths compare equal.
struct Trial<'a> {
    file: &'a str,
    case: &'a Case,
    jdk: &'a Jdk,
    folder: tempfile::TempDir,
}

impl Trial<'_> {
    fn run(&self, side: Side, variables: &[(&str, &str)]) -> Result<String, String> {
        let work = self.folder.path().join("work");
        fs::create_dir(&work).unwrap();
        for fixture in fs::read_dir(&*fixtures::FOLDER).unwrap().map(Result::unwrap) {
            std::os::unix::fs::symlink(fixture.path(), work.join(fixture.file_name())).unwrap();
        }
        let script = format!(". \"$0/tests/suite/cases/prelude.sh\"; {}", self.case.command);
        let mut bash = self.jdk.command(side, "timeout");
        bash.args([MOST_SECONDS, "bash", "-c", &script, ROOT]).arg(&*RELEASE);
        bash.arg(self.jdk.feature.to_string()).arg(self.jdk.prefix(side)).arg(self.file);
        bash.envs(variables.iter().copied()).current_dir(&work).stdin(Stdio::null());
        let output = bash.output().unwrap();
        remove_tree(&work);
        // A case that is itself broken would fail alike on both sides, and so pass.
        let text = normalised(&output);
        let is_broken =
            [": command not found", ": syntax error"].iter().any(|sign| text.contains(sign));
        match output.status.code() {
            Some(124) => Err(format!("  timed out on {side:?}:\n{text:.1500}")),
            code if is_broken || code == Some(127) => {
                Err(format!("  the case is broken:\n{text:.1500}"))
            }
            _ => Ok(text),
        }
    }

    fn check(&self) -> Result<(), String> {
        let Case { check, texts, .. } = self.case;
        let ours =
            self.run(if *check == Check::FromStock { Side::Stock } else { Side::Ours }, &[])?;
        let (hints, rest): (Vec<_>, Vec<_>) =
            ours.split_inclusive('\n').partition(|line| line.starts_with("hint: "));
        let as_expected = match check {
            Check::Hint => self.case.texts_hold_in(&hints.concat()),
            Check::NoHint => hints.is_empty(),
            _ => self.case.texts_hold_in(&ours),
        };
        if !as_expected {
            return Err(format!("  expected {check:?}{texts}, but got:\n{ours:.1500}"));
        }
        if matches!(check, Check::Ours | Check::FromStock) {
            return Ok(());
        }
        let stock = self.run(Side::Stock, &[])?;
        if *check == Check::Fixed {
            let is_no_fix = self.case.texts_hold_in(&stock);
            return if is_no_fix { Err("  stock does that too".into()) } else { Ok(()) };
        }
        let equals_stock = |ours: &str| difference(&stock, ours).map_or(Ok(()), Err);
        equals_stock(&rest.concat())?;
        if !hints.is_empty() {
            equals_stock(&self.run(Side::Ours, &[("JLI_HINTS", "off")])?)?;
        }
        Ok(())
    }
}

/// `ONLY=text` in the environment runs just the cases whose command contains the text.
fn run_file(file: &str, jdks: &[&Jdk]) {
    let text = fs::read_to_string(format!("{ROOT}/tests/suite/cases/{file}.txt")).unwrap();
    let only = std::env::var("ONLY").unwrap_or_default();
    let (mut count, mut failures) = (0, Vec::new());
    for case in case_file::parse(&text).iter().filter(|case| case.command.contains(&only)) {
        for &jdk in jdks.iter().filter(|jdk| case.applies_to(jdk)) {
            count += 1;
            if let Err(why) = (Trial { file, case, jdk, folder: temporary_folder() }).check() {
                let Case { line, command, .. } = case;
                failures.push(format!("{file}.txt:{line} on {}: {command}\n{why}", jdk.name));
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
    hints: JDK_8, JDK_11, JDK_17, JDK_21, JDK_25;
    settings: JDK_8, JDK_11, JDK_17, JDK_21, JDK_25;
    hostile: JDK_8, JDK_11, JDK_17, JDK_21, JDK_25;
    installing: JDK_8_OLD, JDK_8, JDK_11, JDK_17, JDK_17_DEBIAN, JDK_21, JDK_25;
}

#[test]
fn releases_between() {
    run_file("between", &jdk::BETWEEN.each_ref());
}
