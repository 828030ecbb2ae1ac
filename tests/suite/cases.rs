//! Runs the cases in `cases/*.txt`, whose format `case_file.rs` describes.

use std::fs;
use std::process::Stdio;
use std::sync::LazyLock;

use regex::Regex;

use crate::case_file::{self, Case, Check};
use crate::normalise::{difference, normalised};
use crate::proposals;
use crate::support::jdk::{self, Jdk, Side};
use crate::support::platform::Platform;
use crate::support::{ROOT, fixtures, remove_tree, temporary_folder};

const WINE_TRIES: usize = 3;

/// Only a guard against hangs, so it is far above what a case needs on a slow, busy machine.
fn most_seconds(platform: Platform) -> &'static str {
    if platform == Platform::Native { "120" } else { "420" }
}

/// A case whose set-up fails would fail alike on both sides, and so pass. The shell and its tools
/// begin each complaint with their name.
static BROKEN_SET_UP: LazyLock<Regex> = LazyLock::new(|| {
    let tools = "bash|cat|cc|chmod|cp|env|find|head|ln|mkdir|mkfifo|mount|mv|rm|rmdir|sed|seq|setpriv|\
                 sudo|touch|truncate|unshare|xvfb-run";
    Regex::new(&format!(r"(?m)^({tools}): |: line \d+: [^ \d]|: syntax error")).unwrap()
});

/// One case on one JDK. All of its runs use the same folder, so that paths compare equal.
struct Trial<'a> {
    case: &'a Case,
    jdk: &'a Jdk,
    folder: tempfile::TempDir,
}

impl Trial<'_> {
    fn is_on_windows(&self) -> bool {
        self.jdk.platform == Platform::Windows
    }

    fn run(&self, side: Side, variables: &[(&str, &str)]) -> Result<String, String> {
        self.run_script(&self.case.command, side, variables)
    }

    /// Wine now and then crashes as a real JVM ends, also on stock. Such a run shows nothing, so
    /// it is repeated. No other failure is.
    fn run_script(
        &self,
        script: &str,
        side: Side,
        variables: &[(&str, &str)],
    ) -> Result<String, String> {
        let crashes = self.folder.path().join("wine-crashes");
        let mut variables = variables.to_vec();
        variables.extend(self.is_on_windows().then(|| ("WINE_CRASHES", crashes.to_str().unwrap())));
        for _ in 0..WINE_TRIES {
            let result = self.run_once(script, side, &variables);
            let Ok(commands) = fs::read_to_string(&crashes) else { return result };
            eprint!("Wine crashed on {side:?}, with {commands}");
            fs::remove_file(&crashes).unwrap();
        }
        Err(format!("  Wine crashed on {side:?} in each of {WINE_TRIES} runs"))
    }

    fn run_once(
        &self,
        script: &str,
        side: Side,
        variables: &[(&str, &str)],
    ) -> Result<String, String> {
        let work = self.folder.path().join("work");
        fs::create_dir(&work).unwrap();
        for fixture in fs::read_dir(&*fixtures::FOLDER).unwrap().map(Result::unwrap) {
            std::os::unix::fs::symlink(fixture.path(), work.join(fixture.file_name())).unwrap();
        }
        let prelude = if self.is_on_windows() { "windows/prelude.sh" } else { "prelude.sh" };
        let script = format!(". \"$0/tests/suite/cases/{prelude}\"; {script}");
        let mut bash = self.jdk.command(side, "timeout");
        bash.args([most_seconds(self.jdk.platform), "bash", "-c", &script, ROOT])
            .arg(self.jdk.platform.build());
        bash.arg(self.jdk.feature.to_string()).arg(self.jdk.prefix(side)).arg(self.jdk.lib());
        bash.envs(variables.iter().copied()).current_dir(&work).stdin(Stdio::null());
        let output = bash.output().unwrap();
        remove_tree(&work);
        let text = normalised(&output);
        let is_broken = BROKEN_SET_UP.is_match(&text);
        match output.status.code() {
            Some(124) => Err(format!("  timed out on {side:?}:\n{text:.1500}")),
            code if is_broken || code == Some(127) => {
                Err(format!("  the case is broken:\n{text:.1500}"))
            }
            _ => Ok(text),
        }
    }

    /// A proposed command must succeed. A proposed change must get past the failure at least.
    fn follow_proposals(&self, hints: &str, failure: &str) -> Result<(), String> {
        let original = &self.case.command;
        let hints = &hints.replace('\r', "");
        for command in proposals::commands(hints) {
            let command =
                if self.is_on_windows() { proposals::on_windows(command) } else { command.into() };
            let result = self.run_script(
                &format!("{{ {original}\n}} &>/dev/null; {command}"),
                Side::Ours,
                &[],
            )?;
            if !result.starts_with("[exit status: 0]") {
                return Err(format!("  the proposed command {command} fails:\n{result:.1500}"));
            }
        }
        let Some(changes) = proposals::changes(hints, self.is_on_windows()) else { return Ok(()) };
        let result = self.run_script(&format!("{changes}; {original}"), Side::Ours, &[])?;
        let complaint = |text: &str| {
            let is_complaint = |line: &&str| !line.starts_with('[') && !line.contains("Picked up");
            Vec::from_iter(
                text.lines()
                    .filter(is_complaint)
                    .filter(|line| !line.starts_with("hint: "))
                    .map(String::from),
            )
        };
        if hints.lines().any(|hint| result.contains(hint))
            || complaint(&result) == complaint(failure)
        {
            return Err(format!("  the proposed change does not help:\n{hints}{result:.1500}"));
        }
        Ok(())
    }

    fn check(&self) -> Result<(), String> {
        let Case { check, texts, .. } = self.case;
        let ours = self.run(Side::Ours, &[])?;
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
        if *check == Check::Hint {
            self.follow_proposals(&hints.concat(), &ours)?;
        }
        if *check == Check::Ours {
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

fn cases_in(file: &str) -> Vec<Case> {
    case_file::parse(&fs::read_to_string(format!("{ROOT}/tests/suite/cases/{file}.txt")).unwrap())
}

/// `ONLY=text` in the environment runs just the cases whose command contains the text.
pub fn run_file(file: &str, jdk: &Jdk) {
    let only = std::env::var("ONLY").unwrap_or_default();
    let mut cases = cases_in(file);
    cases.retain(|case| case.command.contains(&only) && case.applies_to(jdk));
    assert!(!cases.is_empty(), "no case of {file}.txt for {} contains {only:?}", jdk.name);
    let mut failures = Vec::new();
    for case in &cases {
        if let Err(why) = (Trial { case, jdk, folder: temporary_folder() }).check() {
            let Case { line, command, .. } = case;
            failures.push(format!("{file}.txt:{line} on {}: {command}\n{why}", jdk.name));
        }
    }
    let (failed, count) = (failures.len(), cases.len());
    assert!(failures.is_empty(), "{failed} of {count} cases failed\n\n{}", failures.join("\n"));
}

/// Sees that each case names JDKs that its file runs on, and only fixtures that exist.
pub fn check_names(file: &str, jdks: &[&Jdk]) {
    let fixture = Regex::new(r"jars/[\w.-]+\.jar").unwrap();
    for case in cases_in(file) {
        assert_eq!(case.idle_release(jdks), None, "{file}.txt:{}", case.line);
        for name in fixture.find_iter(&case.command).map(|found| found.as_str()) {
            assert!(fixtures::FOLDER.join(name).exists(), "{file}.txt:{}: no {name}", case.line);
        }
    }
}

/// One test for each file and JDK. Those behind the bar are left to `make test-ports`.
macro_rules! suites {
    ($($file:ident: $($jdk:ident),* $(| $($further:ident),+)?;)+) => {$(
        #[allow(non_snake_case)]
        mod $file {
            #[test]
            fn names() {
                let jdks = [$(&super::jdk::$jdk,)* $($(&super::jdk::$further),+)?];
                super::check_names(stringify!($file), &jdks);
            }
            $(
                #[test]
                fn $jdk() {
                    super::run_file(stringify!($file), &super::jdk::$jdk);
                }
            )*
            $($(
                #[test]
                #[ignore = "run by make test-ports"]
                fn $further() {
                    super::run_file(stringify!($file), &super::jdk::$further);
                }
            )+)?
        }
    )+};
}

suites! {
    options: JDK_8, JDK_11, JDK_17, JDK_21, JDK_25 | JDK_8_OLD, JDK_11_OLD, JDK_17_OLD, JDK_17_DEBIAN;
    runtime: JDK_8, JDK_11, JDK_17, JDK_21, JDK_25 | JDK_8_OLD, JDK_11_OLD, JDK_17_OLD, JDK_17_DEBIAN;
    running: JDK_8, JDK_11, JDK_17, JDK_21, JDK_25 | JDK_8_OLD, JDK_11_OLD, JDK_17_OLD, JDK_17_DEBIAN;
    modular: JDK_11, JDK_17, JDK_21, JDK_25 | JDK_11_OLD, JDK_17_OLD, JDK_17_DEBIAN;
    differences: JDK_8, JDK_11, JDK_17, JDK_21, JDK_25 | JDK_8_OLD;
    hints: JDK_8, JDK_11, JDK_17, JDK_21, JDK_25;
    settings: JDK_8, JDK_11, JDK_17, JDK_21, JDK_25;
    hostile: JDK_8, JDK_11, JDK_17, JDK_21, JDK_25;
    portable: JDK_8, JDK_25;
    between: | JDK_20, JDK_22, JDK_23, JDK_24;
}

#[test]
fn a_set_up_that_breaks_on_both_sides_fails() {
    for broken in ["* cp absent a.jar; java -jar a.jar", "* echo > absent/f; java", "* jav"] {
        let case = &case_file::parse(broken)[0];
        let outcome = Trial { case, jdk: &jdk::JDK_8, folder: temporary_folder() }.check();
        assert!(outcome.is_err_and(|why| why.contains("the case is broken")), "{broken}");
    }
}

#[test]
fn a_proposal_that_does_not_work_fails() {
    let case = &case_file::parse("* java -cp absent Hello")[0];
    let trial = Trial { case, jdk: &jdk::JDK_8, folder: temporary_folder() };
    let failure = trial.run(Side::Ours, &[]).unwrap();
    for (hint, works) in [
        ("hint: run: java -cp classes Hello ...", true),
        ("hint: run: java -cp classes Missing", false),
        ("hint: 'absent' is absent; write classes", true),
        ("hint: 'absent' is absent; write future/..", false),
    ] {
        assert_eq!(trial.follow_proposals(hint, &failure).is_ok(), works, "{hint}");
    }
}
