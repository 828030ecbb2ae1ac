//! The benchmark behind docs/evidence.md. Arguments name the parts to run, the feature releases, and for
//! `steady` and `computing` the programs. `ROUNDS` scales the number of runs.

#[path = "../../tests/support/mod.rs"]
mod support;

mod builds;
mod chart;
mod choosing;
mod computing;
mod launcher;
mod look_up;
mod measure;
mod services;
mod start;
mod steady;

use support::jdk::{JDK_8, JDK_11, JDK_17, JDK_21, JDK_25, Jdk};

/// A name, the releases that it runs on, and the measurement.
type Part<'a> = (&'a str, &'a [u32], &'a dyn Fn(&Jdk));

fn main() {
    let words = std::env::args().skip(1).filter(|arg| !arg.starts_with('-'));
    let (releases, words): (Vec<_>, Vec<_>) = words.partition(|word| word.parse::<u32>().is_ok());
    let (programs, names): (Vec<_>, Vec<_>) = words
        .into_iter()
        .partition(|word| steady::has_program(word) || computing::has_program(word));
    let wants = |chosen: &[String], name: String| chosen.is_empty() || chosen.contains(&name);
    let wants_program = |class: &str| wants(&programs, class.into());
    let parts: [Part; 9] = [
        ("launcher", &[8, 11, 25], &launcher::speed),
        ("scaling", &[25], &launcher::scaling),
        ("start", &[8, 11, 17, 21, 25], &start::programs),
        ("services", &[8, 11, 17, 21, 25], &services::time_to_ready),
        ("computing", &[8, 17, 21, 25], &|jdk| computing::speed(jdk, wants_program)),
        ("builds", &[8, 17, 21, 25], &builds::loops),
        ("choosing", &[17], &|_| choosing::cost()),
        ("costs", &[25], &look_up::costs),
        ("steady", &[8, 17, 21, 25], &|jdk| steady::throughput(jdk, wants_program)),
    ];
    let jdks = [&JDK_8, &JDK_11, &JDK_17, &JDK_21, &JDK_25];
    let known = [
        parts.map(|(name, ..)| name.to_owned()).to_vec(),
        jdks.map(|jdk| jdk.feature.to_string()).to_vec(),
    ]
    .concat();
    for word in releases.iter().chain(&names) {
        assert!(known.contains(word), "{word} is not one of {known:?}");
    }
    for (_, features, measure) in
        parts.into_iter().filter(|(name, ..)| wants(&names, name.to_string()))
    {
        for jdk in jdks {
            if features.contains(&jdk.feature) && wants(&releases, jdk.feature.to_string()) {
                measure(jdk);
            }
        }
    }
}
