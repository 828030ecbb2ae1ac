//! The benchmark, which writes docs/figures.md. Arguments name the parts to run, and for `steady` and
//! `hot` the programs. `JDKS` names the releases, and `ROUNDS` scales the number of runs.

#[path = "../../tests/support/mod.rs"]
mod support;

mod builds;
mod chart;
mod choosing;
mod hot;
mod launcher;
mod look_up;
mod measure;
mod page;
mod services;
mod start;
mod steady;

use std::time::Instant;

use page::{Page, Table};
use support::jdk::{JDK_8, JDK_11, JDK_17, JDK_21, JDK_25, Jdk};

const JDKS: [&Jdk; 5] = [&JDK_8, &JDK_11, &JDK_17, &JDK_21, &JDK_25];
const DEFAULT_RELEASE: &str = "25";

/// A measurement, and a section of the page.
pub struct Part {
    /// The name on the command line.
    name: &'static str,
    title: &'static str,
    /// What is measured and how, in Markdown.
    method: &'static str,
    oldest_java: u32,
    measure: fn(&'static Jdk, &Selection) -> Vec<Table>,
}

const PARTS: [Part; 9] = [
    start::PART,
    hot::PART,
    steady::PART,
    services::PART,
    builds::PART,
    launcher::SPEED,
    launcher::SCALING,
    look_up::PART,
    choosing::PART,
];

/// The names on the command line of one kind. None stands for all.
pub struct Selection(Vec<String>);

impl Selection {
    fn has(&self, name: &str) -> bool {
        self.0.is_empty() || self.0.iter().any(|chosen| chosen == name)
    }
}

fn chosen_jdks() -> Vec<&'static Jdk> {
    let releases = std::env::var("JDKS").ok().filter(|releases| !releases.is_empty());
    let find = |release: &str| {
        let found = JDKS.into_iter().find(|jdk| jdk.feature.to_string() == release);
        found.unwrap_or_else(|| {
            panic!("JDKS: {release} is not one of {:?}", JDKS.map(|jdk| jdk.feature))
        })
    };
    releases.as_deref().unwrap_or(DEFAULT_RELEASE).split_whitespace().map(find).collect()
}

fn main() {
    let words = std::env::args().skip(1).filter(|arg| !arg.starts_with('-'));
    let (programs, parts): (Vec<_>, Vec<_>) =
        words.partition(|word| steady::has_program(word) || hot::has_program(word));
    let known = PARTS.map(|part| part.name);
    for name in &parts {
        assert!(known.contains(&name.as_str()), "{name} is no program, and not one of {known:?}");
    }
    let (programs, parts) = (Selection(programs), Selection(parts));
    for jdk in chosen_jdks() {
        for part in
            PARTS.iter().filter(|part| parts.has(part.name) && jdk.feature >= part.oldest_java)
        {
            println!("\n{} on JDK {}", part.title, jdk.feature);
            let began = Instant::now();
            let tables = (part.measure)(jdk, &programs);
            println!("That took {} s.", began.elapsed().as_secs());
            // A table with only some of its programs would replace a whole one.
            if programs.0.is_empty() {
                let mut page = Page::read();
                page.replace(part, jdk, &tables);
                page.write(&PARTS);
            }
        }
    }
}
