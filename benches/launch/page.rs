//! The page of figures. Each part has a section, with a subsection for each release and number of cores.
//! A run replaces the subsections that it has measured, and keeps the others.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};
use std::fs;

use crate::Part;
use crate::measure::{cores, rounds_factor};
use crate::support::jdk::Jdk;
use crate::support::{ROOT, write};

const INTRODUCTION: &str = "\
# Figures

`make bench` writes this page; [Testing](testing.md#the-benchmark) says how to run it. *Stock* is the library that the JDK came with.

Times are medians of whole processes. These run in alternation, and each run's status and output are checked. Ratios are speed over
stock, so more is better. A ratio with `±` is the geometric mean over the rounds, and the number after that sign is two standard errors.
";

/// A table in Markdown. Each row is also printed as soon as it is known.
pub struct Table(String);

impl Table {
    pub fn new(columns: &[&str]) -> Self {
        let mut table = Self(String::new());
        table.add_line(&format!("| {} |", columns.join(" | ")));
        table.add_line(&format!("|{}", "---|".repeat(columns.len())));
        table
    }

    pub fn add_row(&mut self, labels: &[&dyn Display], cells: &[impl Display]) {
        let labels = labels.iter().map(ToString::to_string);
        let texts = Vec::from_iter(labels.chain(cells.iter().map(ToString::to_string)));
        self.add_line(&format!("| {} |", texts.join(" | ")));
    }

    fn add_line(&mut self, line: &str) {
        println!("{line}");
        writeln!(self.0, "{line}").unwrap();
    }
}

/// The text of each subsection, by the title of its section, its release and its cores.
pub struct Page(BTreeMap<(String, u32, usize), String>);

fn path() -> String {
    format!("{ROOT}/docs/figures.md")
}

impl Page {
    pub fn read() -> Self {
        let text = fs::read_to_string(path()).unwrap_or_default();
        let mut subsections = BTreeMap::new();
        for section in text.split("\n## ").skip(1) {
            let (title, _) = section.split_once('\n').unwrap();
            for subsection in section.split("\n### JDK ").skip(1) {
                let (heading, text) = subsection.split_once("\n\n").unwrap();
                let words = Vec::from_iter(heading.split(' '));
                let key = (title.to_owned(), words[0].parse().unwrap(), words[2].parse().unwrap());
                subsections.insert(key, text.to_owned());
            }
        }
        Self(subsections)
    }

    pub fn replace(&mut self, part: &Part, jdk: &Jdk, tables: &[Table]) {
        let mut text = String::from_iter(tables.iter().map(|table| format!("{}\n", table.0)));
        let factor = rounds_factor();
        let rounds =
            if factor == 1.0 { String::new() } else { format!(", with `ROUNDS={factor}`") };
        writeln!(text, "This is JDK {} on an {}{rounds}.", jdk.name, processor()).unwrap();
        self.0.insert((part.title.to_owned(), jdk.feature, cores()), text);
    }

    pub fn write(&self, parts: &[Part]) {
        let mut page = INTRODUCTION.to_owned();
        for part in parts {
            write!(page, "\n## {}\n\n{}\n", part.title, part.method).unwrap();
            for ((_, release, cores), text) in self.0.iter().filter(|(key, _)| key.0 == part.title)
            {
                let noun = if *cores == 1 { "core" } else { "cores" };
                write!(page, "\n### JDK {release} on {cores} {noun}\n\n{text}").unwrap();
            }
        }
        write(path(), page);
    }
}

fn processor() -> String {
    let facts = fs::read_to_string("/proc/cpuinfo").unwrap();
    let model = facts.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    model.map_or("unknown processor", |(_, name)| name).replace("(R)", "")
}
