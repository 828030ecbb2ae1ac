//! What `JLI_JDK=auto` adds to a launch, among 20 installed JDKs.

use crate::measure::{Run, medians, timed};
use crate::page::Table;
use crate::support::jdk::{JDK_8, JDK_11, JDK_17, JDK_21, JDK_25, Jdk, Side};
use crate::support::{fixtures, temporary_folder, write};
use crate::{Part, Selection};

pub const PART: Part = Part {
    name: "choosing",
    title: "Choosing a JDK",
    method: "\
With 20 other JDKs installed, `JLI_JDK=auto` adds this to a launch on a fake VM, in 300 rounds. The last two rows must examine every JDK. Some of
these have no `release` file, which makes them slower to examine.",
    oldest_java: 8,
    measure,
};

fn measure(default: &'static Jdk, _: &Selection) -> Vec<Table> {
    let folder = temporary_folder();
    let work = folder.path();
    write(work.join(".jdks/notes"), "");
    let mut others = vec![&JDK_21, &JDK_17, &JDK_8, &JDK_11, &JDK_25];
    others.retain(|other| other.feature != default.feature);
    for (index, jdk) in others.iter().cycle().take(20).enumerate() {
        jdk.linked_copy(Side::Stock, work.join(format!(".jdks/{index}")));
    }
    // A VM that only prints keeps the noise of a real start out of the difference.
    let run = |jdk: &'static Jdk, side, setting, pin: &str| -> Run {
        let project = work.join(format!("project{pin}"));
        write(project.join(".java-version"), pin);
        Box::new(move || {
            let mut java = jdk.command(side, "java");
            java.arg("-jar").arg(fixtures::FOLDER.join("jars/hello.jar")).current_dir(&project);
            java.env("HOME", work)
                .env("JLI_JDK", setting)
                .env("JDK_ALTERNATE_VM", fixtures::FOLDER.join("fake"));
            let (seconds, output) = timed(&mut java);
            assert!(String::from_utf8_lossy(&output.stdout).contains("hello.jar"), "{output:?}");
            seconds * 1000.0
        })
    };
    let times = medians(
        300,
        &[
            run(default, Side::Ours, "own", ""),
            run(default, Side::Ours, "auto", ""),
            run(default, Side::Ours, "auto", &default.feature.to_string()),
            run(default, Side::Ours, "auto", &format!("temurin-{}.0.1", default.feature)),
            run(others[0], Side::Stock, "own", ""),
            run(default, Side::Ours, "auto", &others[0].feature.to_string()),
        ],
    );
    let mut table = Table::new(&["Launch", "Added, ms"]);
    for (what, added) in [
        ("no pin", times[1] - times[0]),
        ("a pin that fits", times[2] - times[0]),
        ("a pin that prefers an absent build", times[3] - times[0]),
        ("a hand-over", times[5] - times[4]),
    ] {
        table.add_row(&[&what], &[format!("{added:.2}")]);
    }
    vec![table]
}
