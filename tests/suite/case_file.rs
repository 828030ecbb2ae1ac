//! The format of `cases/*.txt`. A case is `RELEASES COMMAND [CHECK TEXTS]`, and indented lines
//! continue it:
//!
//! - `RELEASES` is `*`, `8`, `11-21`, `17+`, a JDK's name, or a comma-separated list of those.
//! - `COMMAND` is for bash, in a fresh folder with the fixtures. It may use the functions of
//!   `prelude.sh`, and of a `.sh` file with the same name as its own.
//! - `CHECK` is one of [`Check`], and `::same::` if there is none.
//! - ` && ` separates the `TEXTS`, `!` negates one, and `⏎` is a line end.

use crate::support::jdk::Jdk;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Check {
    /// Status, stdout and stderr equal stock's, hints aside, and have the texts.
    Same,
    /// They equal stock's, and the hints have the texts.
    Hint,
    /// They equal stock's, and there is no hint.
    NoHint,
    /// Ours has the texts, and stock does not.
    Fixed,
    /// Ours has the texts. Stock is not run.
    Ours,
    /// The texts appear on the stock copy, which is where the installer starts from.
    FromStock,
}

const MARKS: [(&str, Check); 6] = [
    ("::same::", Check::Same),
    ("::hint::", Check::Hint),
    ("::no-hint::", Check::NoHint),
    ("::fixed::", Check::Fixed),
    ("::ours::", Check::Ours),
    ("::from-stock::", Check::FromStock),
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
        Self {
            line,
            releases: releases.into(),
            command: command.trim().into(),
            check,
            texts: texts.into(),
        }
    }

    pub fn applies_to(&self, jdk: &Jdk) -> bool {
        let number = |text: &str| text.parse::<u32>().expect(&self.releases);
        self.releases.split(',').any(|item| match item.split_once(['-', '+']) {
            _ if item == "*" => true,
            _ if item.contains(['.', 'd']) => item == jdk.name,
            Some((first, "")) => jdk.feature >= number(first),
            Some((first, last)) => (number(first)..=number(last)).contains(&jdk.feature),
            None => jdk.feature == number(item),
        })
    }

    pub fn texts_hold_in(&self, output: &str) -> bool {
        self.texts.split(" && ").all(|text| {
            let text = text.trim().replace('⏎', "\n");
            match text.strip_prefix('!') {
                Some(absent) => !output.contains(absent),
                None => output.contains(&text),
            }
        })
    }
}
