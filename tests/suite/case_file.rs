//! The format of `cases/*.txt`. A case is `RELEASES COMMAND [CHECK TEXTS]`, and indented lines
//! continue it:
//!
//! - `RELEASES` is `*`, `8`, `11-21`, `17+`, a JDK's name, or a comma-separated list of those.
//! - `COMMAND` is for bash, in a fresh folder with the fixtures. It may use the functions of
//!   `prelude.sh`.
//! - `CHECK` is one of [`Check`], and `::same::` if there is none.
//! - ` && ` separates the `TEXTS`, `!` negates one, and `⏎` is a line end.

use crate::support::jdk::Jdk;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Check {
    /// Status, stdout and stderr equal stock's, hints aside, and have the texts.
    Same,
    /// They equal stock's, the hints have the texts, and what they propose works.
    Hint,
    /// They equal stock's, and there is no hint.
    NoHint,
    /// Ours has the texts, and stock does not.
    Fixed,
    /// Ours has the texts. Stock is not run.
    Ours,
}

const MARKS: [(&str, Check); 5] = [
    ("::same::", Check::Same),
    ("::hint::", Check::Hint),
    ("::no-hint::", Check::NoHint),
    ("::fixed::", Check::Fixed),
    ("::ours::", Check::Ours),
];

pub struct Case {
    pub line: usize,
    releases: String,
    pub command: String,
    pub check: Check,
    pub texts: String,
}

pub fn parse(text: &str) -> Vec<Case> {
    let mut lines = (1..).zip(text.lines()).peekable();
    let mut cases = Vec::new();
    while let Some((number, first)) = lines.next() {
        if first.is_empty() || first.starts_with('#') {
            continue;
        }
        let mut whole = first.to_owned();
        while let Some((_, more)) = lines.next_if(|(_, line)| line.starts_with(' ')) {
            whole.extend(["\n", more]);
        }
        cases.push(Case::parse(number, &whole));
    }
    cases
}

impl Case {
    fn parse(line: usize, text: &str) -> Self {
        let (releases, rest) = text.split_once(' ').unwrap();
        let marked = MARKS.iter().find_map(|(mark, check)| Some((rest.split_once(mark)?, *check)));
        let ((command, texts), check) = marked.unwrap_or(((rest, ""), Check::Same));
        assert!(!command.contains(" ::"), "line {line}: a misspelt or second check");
        let case = Self {
            line,
            releases: releases.into(),
            command: command.trim().into(),
            check,
            texts: texts.into(),
        };
        let needs_text = !matches!(check, Check::Same | Check::NoHint);
        let has_text = case.each_text().any(|text| !text.is_empty() && !text.starts_with('!'));
        assert!(has_text || !needs_text, "line {line}: the case must expect some text to be there");
        case
    }

    pub fn applies_to(&self, jdk: &Jdk) -> bool {
        self.releases.split(',').any(|item| names(item, jdk))
    }

    /// An item of the releases that names none of `jdks`, and so would run nothing.
    pub fn idle_release(&self, jdks: &[&Jdk]) -> Option<&str> {
        self.releases.split(',').find(|item| !jdks.iter().any(|jdk| names(item, jdk)))
    }

    pub fn texts_hold_in(&self, output: &str) -> bool {
        self.each_text().all(|text| match text.strip_prefix('!') {
            Some(absent) => !output.contains(absent),
            None => output.contains(&text),
        })
    }

    fn each_text(&self) -> impl Iterator<Item = String> {
        self.texts.split(" && ").map(|text| text.trim().replace('⏎', "\n"))
    }
}

fn names(item: &str, jdk: &Jdk) -> bool {
    let number = |text: &str| text.parse::<u32>().expect(item);
    match item.split_once(['-', '+']) {
        _ if item == "*" => true,
        _ if item.contains(['.', 'd']) => item == jdk.name,
        Some((first, "")) => jdk.feature >= number(first),
        Some((first, last)) => (number(first)..=number(last)).contains(&jdk.feature),
        None => jdk.feature == number(item),
    }
}

#[test]
#[should_panic = "must expect some text"]
fn a_case_may_not_expect_only_an_absence() {
    parse("* hello ::ours:: !WARNING");
}

#[test]
fn a_mistyped_release_is_found() {
    let case = &parse("8,8.0.427 hello")[0];
    assert_eq!(case.idle_release(&[&crate::support::jdk::JDK_8]), Some("8.0.427"));
}
