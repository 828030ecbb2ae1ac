//! `make test-programs`: real programs give stock's output, by default and with every setting on.

use std::path::Path;
use std::process::Command;

use regex::Regex;

use crate::normalise::{difference, normalised};
use crate::site::assert_has;
use crate::support::jdk::{JDK_8, JDK_11, JDK_17, JDK_21, JDK_25, Jdk, Side};
use crate::support::programs::{ANT, BENCHMARKED, GRADLE, GRADLE_FOR_8, Program, workplace};
use crate::support::services::{self, FAT_JAR, FOLDERS_FIRST, TOMCAT_WITH_JMX};
use crate::support::{cache, fixtures, temporary_folder, transcript, write};

/// A debugger and the attaching tools, on a VM that waits for its input to end.
const ATTACH: &str = r#"
    mkfifo pipe; trap 'rm -f pipe out' EXIT
    java -cp "$0" Act wait <pipe >out & exec 3>pipe
    until [ -s out ]; do sleep 0.1; done
    jcmd $! VM.version | tail -n +2; jcmd -l | grep -c "^$! Act wait"; jstack $! | grep 'at Act'
    exec 3>&-; wait; rm out
    java -agentlib:jdwp=transport=dt_socket,server=y,address=127.0.0.1:0 -cp "$0" Hello >out &
    until [ -s out ]; do sleep 0.1; done
    rm pipe; mkfifo pipe; : >debugger; jdb -attach "127.0.0.1:$(grep -o '[0-9]*$' out)" <pipe >debugger & exec 3>pipe
    after() { until grep -qF "$1" debugger && [ "$(tail -c 8 debugger)" = 'main[1] ' ]; do sleep 0.1; done; echo "$2" >&3; }
    after 'VM Started' 'stop in Hello.main'; after Deferring cont; after 'Breakpoint hit' cont
    wait; grep -o 'Hello.main(), line=3' debugger; grep hello out
"#;

/// Runs on stock, on ours, and twice with all settings: to record, and with the archives.
fn compare(
    jdk: &Jdk,
    name: &str,
    work: &Path,
    run: impl Fn(Side, &dyn Fn(&mut Command)) -> String,
) {
    let folder = work.join(format!("cache-{name}"));
    let all_on = |command: &mut Command| {
        command
            .envs([("JLI_SYNTAX", "modern"), ("JLI_WILDCARDS", "sorted"), ("JLI_START", "auto")])
            .env("JLI_CACHE_DIR", &folder);
    };
    let stock = run(Side::Stock, &|_| {});
    assert_eq!(difference(&stock, &run(Side::Ours, &|_| {})), None, "{name}");
    for _ in 0..2 {
        assert_eq!(difference(&stock, &run(Side::Ours, &all_on)), None, "{name} with all settings");
        assert_eq!(cache::wait_for_builds(&folder).is_empty(), jdk.feature == 8, "{name}");
    }
}

fn real_programs(jdk: &Jdk) {
    let folder = workplace();
    let work = folder.path();
    for program in
        BENCHMARKED.iter().chain([&ANT, if jdk.feature == 8 { &GRADLE_FOR_8 } else { &GRADLE }])
    {
        compare(jdk, program.name, work, |side, configure| {
            let mut command = program.command(jdk, side, work);
            configure(&mut command);
            let output = command.output().unwrap();
            format!("{}{:?}", normalised(&output), program.result(&output, work))
        });
    }
}

fn attaching_tools(jdk: &Jdk) {
    let folder = temporary_folder();
    let work = folder.path();
    compare(jdk, "attach", work, |side, configure| {
        let mut bash = jdk.command(side, "timeout");
        configure(
            bash.args(["60", "bash", "-c", ATTACH])
                .arg(fixtures::FOLDER.join("classes"))
                .current_dir(work),
        );
        let output = normalised(&bash.output().unwrap());
        assert!(
            output.contains("\n1\n\tat Act.main") && output.contains("line=3\nhello 0"),
            "{output}"
        );
        output
    });
}

#[test]
#[ignore = "slow; run by make test-programs"]
fn jdk_8() {
    real_programs(&JDK_8);
}

#[test]
#[ignore = "slow; run by make test-programs"]
fn jdk_25() {
    real_programs(&JDK_25);
}

fn a_services_classes_come_from_the_archive(jdk: &Jdk) {
    let folder = services::workplace(jdk);
    for (service, least) in [(&FAT_JAR, 0.3), (&FOLDERS_FIRST, 0.85), (&TOMCAT_WITH_JMX, 0.5)] {
        service.warm(jdk, folder.path());
        let share = service.share_from_archive(jdk, folder.path());
        println!("JDK {}, {}: {share:.3}", jdk.name, service.name);
        assert!(share >= least, "JDK {}, {}: {share}", jdk.name, service.name);
    }
}

#[test]
#[ignore = "slow; run by make test-programs"]
fn services() {
    [&JDK_17, &JDK_21, &JDK_25].into_iter().for_each(a_services_classes_come_from_the_archive);
}

/// Its log has the times and the process's number, which differ from run to run.
#[test]
#[ignore = "slow; run by make test-programs"]
fn spring_boot_logs_as_on_stock() {
    let folder = services::workplace(&JDK_25);
    let work = folder.path();
    FOLDERS_FIRST.warm(&JDK_25, work);
    let numbers = Regex::new(r"\b[0-9a-f]*\d[0-9a-f]*\b").unwrap();
    let [stock, ours] = [Side::Stock, Side::Ours].map(|side| {
        let mut command = FOLDERS_FIRST.command(&[], &JDK_25, side, work);
        command.env("JLI_START", "auto").env("JLI_CACHE_DIR", work.join("cache"));
        let (_, log) = FOLDERS_FIRST.until_ready(command);
        numbers.replace_all(&log, "N").into_owned()
    });
    assert_eq!(difference(&stock, &ours), None);
}

#[test]
#[ignore = "slow; run by make test-programs"]
fn attaching() {
    [&JDK_8, &JDK_25].into_iter().for_each(attaching_tools);
}

/// Maven reads `JAVA_HOME`, which version managers leave alone. A toolchain names its JDK on purpose.
#[test]
#[ignore = "slow; run by make test-programs"]
fn builds_follow_a_pin() {
    let folder = workplace();
    let work = folder.path();
    write(work.join(".java-version"), "21\n");
    let toolchain = "java { toolchain { languageVersion = JavaLanguageVersion.of(11) } }
                     run { jvmArgs '-showversion'; doFirst { println \"daemon ${Runtime.version()}\" } }";
    write(
        work.join("build.gradle"),
        std::fs::read_to_string(work.join("build.gradle")).unwrap() + toolchain,
    );
    write(
        work.join("gradle.properties"),
        format!("org.gradle.java.installations.paths={}", JDK_11.home(Side::Ours).display()),
    );
    let run = |program: &Program, more: &[&str]| {
        let mut command = program.command(&JDK_17, Side::Ours, work);
        command.args(more).env("JLI_JDK", "auto").env("JAVA_HOME_21_X64", JDK_21.home(Side::Ours));
        let output = command.output().unwrap();
        program.result(&output, work);
        transcript(&output)
    };
    assert_has(&run(&BENCHMARKED[5], &["-V"]), "21.0.10");
    let printed = run(&GRADLE, &[]);
    assert!(printed.contains("daemon 21.") && printed.contains("version \"11."), "{printed}");
}

/// Gradle's daemon starts the toolchain's `java` in the project's folder, and here that is the default Java.
#[test]
#[ignore = "slow; run by make test-programs"]
fn a_toolchain_that_is_the_default_java_ignores_the_pin() {
    let (project, outside) = (workplace(), temporary_folder());
    let build = project.path().join("build.gradle");
    let toolchain = "java { toolchain { languageVersion = JavaLanguageVersion.of(21) } }
                     run { jvmArgs '-showversion' }";
    write(&build, std::fs::read_to_string(&build).unwrap() + toolchain);
    write(project.path().join(".java-version"), "17\n");
    let mut gradle = GRADLE.command(&JDK_21, Side::Ours, outside.path());
    gradle.arg("-p").arg(project.path());
    gradle.env("JLI_JDK", "auto").env("JAVA_HOME_17_X64", JDK_17.home(Side::Ours));
    let output = gradle.output().unwrap();
    GRADLE.result(&output, project.path());
    assert_has(&transcript(&output), "version \"21.");
}
