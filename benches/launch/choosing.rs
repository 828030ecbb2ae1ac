//! What `JLI_JDK=auto` adds to a launch, among 20 installed JDKs.

use crate::measure::{Run, medians, timed};
use crate::support::jdk::{JDK_8, JDK_11, JDK_17, JDK_21, JDK_25, Jdk, Side};
use crate::support::{fixtures, temporary_folder, write};

pub fn cost() {
    let folder = temporary_folder();
    let work = folder.path();
    write(work.join(".jdks/notes"), "");
    for (index, jdk) in [&JDK_8, &JDK_11, &JDK_21, &JDK_25].into_iter().cycle().take(20).enumerate()
    {
        jdk.linked_copy(Side::Stock, work.join(format!(".jdks/{index}")));
    }
    // A VM that only prints keeps the noise of a real start out of the difference.
    let run = |jdk: &'static Jdk, side, setting, pin: &'static str| -> Run {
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
            run(&JDK_17, Side::Ours, "own", ""),
            run(&JDK_17, Side::Ours, "auto", ""),
            run(&JDK_17, Side::Ours, "auto", "17"),
            run(&JDK_17, Side::Ours, "auto", "temurin-17.0.1"),
            run(&JDK_21, Side::Stock, "own", ""),
            run(&JDK_17, Side::Ours, "auto", "21"),
        ],
    );
    println!("\nJLI_JDK=auto adds, in ms:");
    for (what, added) in [
        ("no pin", times[1] - times[0]),
        ("a pin that fits", times[2] - times[0]),
        ("a pin that prefers an absent build", times[3] - times[0]),
        ("a hand-over", times[5] - times[4]),
    ] {
        println!("  {what:36}{added:6.2}");
    }
}
