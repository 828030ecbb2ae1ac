//! The benchmark behind docs/evidence.md. Arguments name the parts to run: `launcher`, `scaling`,
//! `start`, `services`, `computing`, `builds`, `choosing` and `costs`, and for most also feature releases. `ROUNDS`
//! scales the number of runs.

#[path = "../../tests/support/mod.rs"]
mod support;

mod builds;
mod choosing;
mod computing;
mod launcher;
mod measure;
mod services;
mod start;

use support::jdk::{JDK_8, JDK_11, JDK_17, JDK_21, JDK_25};

fn main() {
    let (releases, parts): (Vec<_>, Vec<_>) = std::env::args()
        .skip(1)
        .filter(|arg| !arg.starts_with('-'))
        .partition(|arg| arg.parse::<u32>().is_ok());
    for word in releases.iter().chain(&parts) {
        let known = [
            "launcher",
            "scaling",
            "start",
            "services",
            "computing",
            "builds",
            "choosing",
            "costs",
            "8",
            "11",
            "17",
            "21",
            "25",
        ];
        assert!(known.contains(&word.as_str()), "{word} is not one of {known:?}");
    }
    let wants =
        |chosen: &[String], name: &str| chosen.is_empty() || chosen.iter().any(|part| part == name);
    if wants(&parts, "launcher") {
        [&JDK_8, &JDK_25].into_iter().for_each(launcher::speed);
    }
    if wants(&parts, "scaling") {
        launcher::scaling(&JDK_25);
    }
    for jdk in [&JDK_8, &JDK_11, &JDK_17, &JDK_21, &JDK_25] {
        if wants(&parts, "start") && wants(&releases, &jdk.feature.to_string()) {
            start::programs(jdk);
        }
    }
    for jdk in [&JDK_21, &JDK_25] {
        if wants(&parts, "services") && wants(&releases, &jdk.feature.to_string()) {
            services::time_to_ready(jdk);
        }
    }
    for jdk in [&JDK_17, &JDK_21, &JDK_25]
        .into_iter()
        .filter(|jdk| wants(&releases, &jdk.feature.to_string()))
    {
        if wants(&parts, "computing") {
            computing::speed(jdk);
        }
        if wants(&parts, "builds") {
            builds::loops(jdk);
        }
    }
    if wants(&parts, "choosing") {
        choosing::cost();
    }
    if wants(&parts, "costs") {
        start::costs(&JDK_25);
    }
}
