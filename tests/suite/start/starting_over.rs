//! If a jar changes while the VM starts, `java` starts over without the archive. That must not show.

use std::process::Command;

use crate::site::{PAUSE, Run, Site, assert_has, write_dated};
use crate::support::deployed;
use crate::support::jdk::Jdk;
use crate::support::zip::Zip;

const PROGRAM: &str = "-cp app.jar main.Main use=a.A use=a.A$Late";

fn with_two_editions(jdk: &'static Jdk) -> Site {
    let site = Site::new(jdk);
    for mark in ["one", "two"] {
        write_dated(&site.path(mark), &deployed::whole_program(mark, "").bytes());
    }
    site.link("app.jar", "one");
    site.warm(PROGRAM);
    site.warm(&format!("-Xloggc:gc.log {PROGRAM}"));
    site
}

/// Requires stock's outcome and files from a launch during whose start the jar is swapped.
fn equals_stock_with_swap(site: &Site, command: impl Fn(Command) -> Command, args: &str) -> String {
    let args = format!("{PAUSE} {args}");
    let [stock, ours] = [site.stock(&args), site.java(&args)].map(|java| {
        // A launch that has once failed with these very files would not try the archive again.
        site.shell("rm -rf logs; mkdir logs; touch -r two one; ln -sf one app.jar").prints();
        site.while_paused(command(java), "ln -sf two app.jar") + &site.shell("ls logs").prints()
    });
    assert_eq!(ours, stock);
    ours
}

fn a_jar_is_swapped_while_the_vm_starts(jdk: &'static Jdk) {
    let site = with_two_editions(jdk);
    let with_variable = |mut java: Command| {
        java.env("JAVA_TOOL_OPTIONS", "-Dx");
        java
    };
    for (options, expected) in [
        ("-XX:+UseSerialGC -Xlog:gc::none", "Using Serial"),
        ("--add-opens=java.base/no.such=ALL-UNNAMED", "no.such not in java.base"),
        ("-Xlog:gc:file=logs/gc.log", "\ngc.log\n"),
        ("-Dcom.sun.management.config.file=absent", "Config file not found"),
    ] {
        let result = equals_stock_with_swap(&site, with_variable, &format!("{options} {PROGRAM}"));
        assert_has(&result, expected);
        assert!(result.contains("Picked up") && !result.contains("[mark:one,"), "{result}");
    }
}

fn the_launch_does_start_over(jdk: &'static Jdk) {
    let site = with_two_editions(jdk);
    let mut java = site.java(&format!("{PAUSE} {PROGRAM}"));
    java.env("_JAVA_LAUNCHER_DEBUG", "1");
    let trace = site.while_paused(java, "ln -sf two app.jar");
    let (before, after) = trace.split_once("About to EXEC").expect(&trace);
    assert_has(before, "app.jar has changed while the VM started");
    assert!(
        after.contains("the launch has started over") && after.contains("[mark:two,"),
        "{trace}"
    );
}

fn a_manifests_warning_comes_when_it_does_on_stock(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    write_dated(&site.path("main.jar"), &deployed::jar(&deployed::MAIN, "").bytes());
    write_dated(&site.path("lib.jar"), &deployed::jar(&deployed::MARKED, "one").bytes());
    let program =
        "-Djava.util.logging.SimpleFormatter.format=%5$s%n -cp main.jar:odd.jar:lib.jar main.Main";
    for attribute in ["Class-Path: none.jar", "Multi-Release: true"] {
        let odd = Zip::default().with_manifest(format!("A: b\nA: c\n{attribute}\n"));
        write_dated(&site.path("odd.jar"), &odd.bytes());
        site.warm(&format!("{program} use=a.A"));
        assert!(!site.equals_stock(program).contains("Duplicate name"));
        assert_has(&site.equals_stock(&format!("{program} use=a.A")), "Duplicate name");
        site.assert_archived("main.jar", program);
    }
}

fn a_terminal_keeps_its_encoding(jdk: &'static Jdk) {
    let site = with_two_editions(jdk);
    let on_terminal = |java: Command| {
        let words = [java.get_program()].into_iter().chain(java.get_args());
        let line = Vec::from_iter(words.map(|word| format!("'{}'", word.display()))).join(" ");
        let mut script = site.command("script");
        script.args(["-qec", &line, "/dev/null"]);
        script
    };
    let args = format!("{PROGRAM} property=sun.stdout.encoding");
    let result = equals_stock_with_swap(&site, on_terminal, &args);
    assert!(result.contains("encoding: UTF-8") && result.contains("[mark:two,"), "{result}");
}

fn a_path_that_java_cannot_name_is_foreseen(jdk: &'static Jdk) {
    let site = with_two_editions(jdk);
    site.shell("cp a.jar é.jar").prints();
    let args = PROGRAM.replace("app.jar", "é.jar:app.jar");
    for locale in ["C", "absent_LOCALE.UTF-8"] {
        let trace =
            site.java(&args).env("LC_ALL", locale).env("_JAVA_LAUNCHER_DEBUG", "1").outcome();
        assert!(trace.contains("[mark:one,") && !trace.contains("About to EXEC"), "{trace}");
    }
    site.assert_archived("one", &args);
}

on_jdks! {
    a_jar_is_swapped_while_the_vm_starts: JDK_11, JDK_17, JDK_21, JDK_25;
    the_launch_does_start_over: JDK_11, JDK_25;
    a_manifests_warning_comes_when_it_does_on_stock: JDK_17, JDK_25;
    a_terminal_keeps_its_encoding: JDK_17;
    a_path_that_java_cannot_name_is_foreseen: JDK_21;
}
