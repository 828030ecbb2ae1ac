//! `JLI_START`, on real services: the time until they are up.

use crate::measure::{Ratio, Run, milliseconds, samples};
use crate::page::Table;
use crate::support::jdk::{Jdk, Side};
use crate::support::services::{FAT_JAR, FOLDERS_FIRST, TOMCAT_WITH_AGENT, workplace};
use crate::{Part, Selection};

pub const PART: Part = Part {
    name: "services",
    title: "Services",
    method: "\
This is the time until a service says that it is up, after `jli cache warm`, in 4 rounds. The Spring Boot application is the language server in
npm's `@pivotal-tools/theia-spring-boot` 1.13.0, run with folders first (`resources:classes:libs/*`) and as a fat jar. Tomcat is Debian's 10 with its
examples, and an agent that sees every class. \"Share\" is the part of the loaded classes that came from the archive.

The classes of a program's own loaders are not archived, so a fat jar gains far less than the same program unpacked. A launch with an agent
gets no archive, so Tomcat gains from late profiling alone.",
    oldest_java: 8,
    measure,
};

const ROUNDS: usize = 4;

fn measure(jdk: &Jdk, _: &Selection) -> Vec<Table> {
    let mut table =
        Table::new(&["Service", "Stock, ms", "Share", "`cached`", "`auto`", "No cache", "`quick`"]);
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
                service.until_ready(command).0
            })
        };
        let runs = [
            run(Side::Stock, "stock", "cache"),
            run(Side::Ours, "cached", "cache"),
            run(Side::Ours, "auto", "cache"),
            run(Side::Ours, "auto", "/dev/null"),
            run(Side::Ours, "quick", "cache"),
        ];
        let times = samples(ROUNDS, &runs);
        let ratios = Vec::from_iter(times[1..].iter().map(|time| Ratio::of(&times[0], time)));
        table.add_row(&[&service.name, &milliseconds(&times[0]), &share], &ratios);
    }
    vec![table]
}
