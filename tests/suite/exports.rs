//! The table of exports in docs/linking.md, against the library and against real JDKs.

use std::collections::BTreeSet;
use std::process::Command;

use regex::Regex;

use crate::support::jdk::{Jdk, Side};
use crate::support::{RELEASE, succeed};

/// Each export with its caller, and whether it has that caller in this release.
fn documented(release: u32) -> Vec<(String, String, bool)> {
    let mut exports = Vec::new();
    for row in
        include_str!("../../docs/linking.md").lines().filter(|line| line.starts_with("| `JLI_"))
    {
        let row = row.replace('`', "");
        let cells = Vec::from_iter(row.split('|').map(str::trim));
        let range = cells[3]
            .split_once(" to ")
            .map(|(first, last)| first.parse().unwrap()..=last.parse().unwrap());
        let is_called = range.is_some_and(|range| range.contains(&release));
        exports.extend(cells[1].split(", ").map(|name| (name.into(), cells[2].into(), is_called)));
    }
    exports
}

#[test]
fn the_table_has_each_export() {
    let symbols =
        succeed(Command::new("nm").args(["-D", "--defined-only"]).arg(RELEASE.join("libjli.so")));
    let name = Regex::new(r"JLI_\w+").unwrap();
    let exported =
        BTreeSet::from_iter(name.find_iter(&symbols).map(|found| found.as_str().to_owned()));
    assert_eq!(BTreeSet::from_iter(documented(8).into_iter().map(|(name, ..)| name)), exported);
}

pub fn the_table_has_the_callers(jdk: &'static Jdk) {
    let script = "find . -type f \\( -name '*.so' -o -path '*/bin/*' \\) -exec nm -ADu {} + 2>/dev/null || :";
    let symbols =
        succeed(Command::new("sh").args(["-c", script]).current_dir(jdk.home(Side::Stock)));
    let call = Regex::new(r"([^/\n]+): +U (JLI_\w+)").unwrap();
    let describe = |found: regex::Captures| {
        let caller = if found[1].ends_with(".so") { &found[1] } else { "executables" };
        (found[2].to_owned(), caller.to_owned(), true)
    };
    let expected = documented(jdk.feature).into_iter().filter(|(.., is_called)| *is_called);
    assert_eq!(
        BTreeSet::from_iter(call.captures_iter(&symbols).map(describe)),
        BTreeSet::from_iter(expected)
    );
}

on_jdks! {
    the_table_has_the_callers: JDK_8, JDK_11, JDK_17, JDK_21, JDK_25;
}
