//! `JLI_START`, on real services: the time until they are up.

use crate::measure::{Run, medians};
use crate::support::jdk::{Jdk, Side};
use crate::support::services::{FAT_JAR, FOLDERS_FIRST, TOMCAT_WITH_AGENT, workplace};

pub fn time_to_ready(jdk: &Jdk) {
    println!(
        "\nJDK {}: stock's ms to ready, speed over stock, and classes from the archive",
        jdk.name
    );
    println!("  {:20}{:>9}{:>9}{:>9}", "", "cached", "quick", "share");
    let folder = workplace(jdk);
    let work = folder.path();
    for service in [&FOLDERS_FIRST, &FAT_JAR, &TOMCAT_WITH_AGENT] {
        service.warm(jdk, work);
        let share = service.share_from_archive(jdk, work);
        let run = |side, mode| -> Run {
            Box::new(move || {
                let mut command = service.command(&[], jdk, side, work);
                command.env("JLI_START", mode).env("JLI_CACHE_DIR", work.join("cache"));
                service.seconds_to_ready(command)
            })
        };
        let runs = [run(Side::Stock, "stock"), run(Side::Ours, "cached"), run(Side::Ours, "quick")];
        let times = medians(9, &runs);
        println!(
            "  {:14}{:6.0}{:9.2}{:9.2}{:8.0}%",
            service.name,
            times[0] * 1000.0,
            times[0] / times[1],
            times[0] / times[2],
            share * 100.0
        );
    }
}
