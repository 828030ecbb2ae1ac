//! Removes what differs between any two runs, even of two builds of stock.

use std::process::Output;
use std::sync::LazyLock;

use regex::Regex;

use crate::support::transcript;

static RULES: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    [
        ("STOCK|RUSTY", "SIDES"),
        ("(launcher.pid ?= ?|NMT_LEVEL_)[0-9]+", "${1}PID"),
        ("[0-9]+ micro seconds", "N micro seconds"),
        ("dl failure on line [0-9]+", "dl failure on line N"),
        // VMs that start together can trip over each other's files in /tmp/hsperfdata.
        ("(?m)^.*Cannot use file /tmp/hsperfdata.*\n", ""),
        // The launcher's own frames, in the report of a VM that aborts.
        (r"(?m)^C  \[libjli\.so\+.*\n", ""),
        // What Wine lacks.
        ("(?m)^(OpenJDK .* VM warning: .*(group affinity|[jJ]ob).*|wine: Read access denied for device.*)\n", ""),
        // The trace's lines about the CPU, which ours leaves out.
        ("(?m)^(vendor: |value_of_e|Not GenuineIntel|Hyperthreading |logical processors|not Pentium).*\n", ""),
    ]
    .map(|(pattern, replacement)| (Regex::new(pattern).unwrap(), replacement))
    .into()
});

pub fn normalised(output: &Output) -> String {
    RULES.iter().fold(transcript(output), |text, (pattern, with)| {
        pattern.replace_all(&text, *with).into_owned()
    })
}

/// The first line at which two transcripts part, with some context.
pub fn difference(stock: &str, ours: &str) -> Option<String> {
    let same = stock.lines().zip(ours.lines()).take_while(|(a, b)| a == b).count();
    let excerpt = |text: &str| {
        let lines = text.lines().skip(same.saturating_sub(1)).take(6);
        lines.map(|line| format!("    {line:.400}\n")).collect::<String>()
    };
    (stock != ours).then(|| format!("  stock:\n{}  ours:\n{}", excerpt(stock), excerpt(ours)))
}
