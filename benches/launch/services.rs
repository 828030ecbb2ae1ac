//! `JLI_START`, on real services: the time until they are up.

use crate::measure::{Ratio, Run, median, print_row, samples};
use crate::support::jdk::{Jdk, Side};
use crate::support::services::{FAT_JAR, FOLDERS_FIRST, TOMCAT_WITH_AGENT, workplace};

pub fn time_to_ready(jdk: &Jdk) {
    println!("\nSpeed over stock until a service is up, and its classes from the archive");
    print_row(
        &[&"JDK", &"Service", &"Stock, ms", &"Share"],
        &["`cached`", "`auto`", "No cache", "`quick`"],
    );
    let folder = workplace(jdk);
    let work = folder.path();
    for service in [&FOLDERS_FIRST, &FAT_JAR, &TOMCAT_WITH_AGENT] {
        if jdk.feature < service.oldest_java {
            continue;
        }
        service.warm(jdk, work);
        let share = format!("{:.0}%", service.share_from_archive(jdk, work) * 100.0);
        let run = |side, mode, cache| -> Run {
            Box::new(move || {
                let mut command = service.command(&[], jdk, side, work);
                command.env("JLI_START", mode).env("JLI_CACHE_DIR", work.join(cache));
                service.seconds_to_ready(command)
            })
        };
        let runs = [
            run(Side::Stock, "stock", "cache"),
            run(Side::Ours, "cached", "cache"),
            run(Side::Ours, "auto", "cache"),
            run(Side::Ours, "auto", "/dev/null"),
            run(Side::Ours, "quick", "cache"),
        ];
        let times = samples(12, &runs);
        let ratios = Vec::from_iter(times[1..].iter().map(|time| Ratio::of(&times[0], time)));
        let stock = format!("{:.0}", median(times[0].clone()) * 1000.0);
        print_row(&[&jdk.feature, &service.name, &stock, &share], &ratios);
    }
}
