//! `jli cache explain` and `jli cache list`.

use serde_json::Value;

use crate::site::{APP, Run, Site, assert_has, fixture};
use crate::support::jdk::{Jdk, Side};
use crate::support::{cache, write};

fn a_miss_fails_and_names_its_cause(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let explain = |args: &str| site.words(&format!("jli cache explain -- java {args}")).outcome();
    let cold = explain(APP);
    assert!(cold.contains("status: 1") && cold.contains("miss: there is no archive yet"), "{cold}");
    assert!(!cold.contains("came from") && site.explain(APP)["share"] == 0.0, "{cold}");
    assert!(cache::entries(&site.cache()).is_empty());

    site.learn(APP);
    let warm = explain(APP);
    assert!(warm.contains("status: 0") && warm.contains("came from the archive"), "{warm}");
    assert_has(
        &explain(&format!("-XX:-UseCompressedOops {APP}")),
        "object layout of -XX:-UseCompressedOops",
    );
    let hidden = explain(&format!("-Dpassword=hunter2 -Djava.security.manager=hunter2 {APP}"));
    let report = hidden.split("[stderr]").next().unwrap();
    assert!(
        report.contains("-Djava.security.manager is not known") && !report.contains("hunter2"),
        "{report}"
    );
    let several = explain(&format!(
        "-Xshare:off -XX:StartFlightRecording -XX:+PrintVMOptions -Djdk.new=1 {APP}"
    ));
    for option in [
        "-Xshare:off is",
        "-XX:StartFlightRecording watches",
        "-XX:+PrintVMOptions is",
        "-Djdk.new is",
    ] {
        assert_has(&several, option);
    }
    assert!(!explain(&format!("-Xverify:none {APP}")).contains("not on the class path"));
    assert_has(&explain(&format!("-Xmx63m {APP}")), "the heap is below 64 MiB");
    assert_has(&explain(&format!("-XX:MaxRAM=128m {APP}")), "  hit: ");
    write(site.path("a.jar"), fixture("jars/act-two.jar"));
    assert_has(&explain(APP), "a.jar has changed");
}

fn each_jvm_of_a_command_is_explained(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    site.learn(APP);
    let script = format!("jli cache explain --json -- sh -c 'java {APP}; java -Xmx40g {APP}'");
    let output = site.shell(&script).output().unwrap();
    let all: Vec<Value> = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(Vec::from_iter(all.iter().map(|one| one["hit"] == true)), [true, false]);
    assert_has(all[1]["reason"].as_str().unwrap(), "-Xmx40g");
    assert_eq!(output.status.code(), Some(1));
}

fn the_list_tells_entries_apart(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    write(site.path("b.jar"), fixture("jars/hello.jar"));
    site.warm("-cp a.jar Act version");
    site.warm("-cp a.jar:b.jar Act version");
    assert_has(&site.words("jli cache list").prints(), "jars: a.jar b.jar");
    let all: Vec<Value> =
        serde_json::from_str(&site.words("jli cache list --json").prints()).unwrap();
    let mut class_paths = Vec::from_iter(all.iter().map(|one| one["class_path"].to_string()));
    class_paths.sort();
    assert_eq!(class_paths, [r#"["a.jar","b.jar"]"#, r#"["a.jar"]"#]);
    assert!(all.iter().all(|one| one["state"] == "ready" && one["classes"].as_u64() > Some(1000)));

    let keys = Vec::from_iter(all.iter().map(|one| one["key"].as_str().unwrap()));
    let clear = |keys: &str| site.words(&format!("jli cache clear {keys}")).outcome();
    assert_has(&clear(&format!("{} absent", keys[0])), "no entry has the key 'absent'");
    assert_has(&clear(&keys[0][..4]), "2 entries have a key");
    assert_eq!(site.settle().len(), 2);
    assert_has(&clear(&keys[0][..28]), "exit status: 0");
    assert_eq!(Vec::from_iter(site.settle().iter().map(|entry| entry.key())), [keys[1]]);
}

/// Like that of kotlinc, this loader gives its classes no code source.
fn the_classes_of_an_own_loader_are_not_taken_for_lambdas(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let script = r#"
        echo 'public class Own extends ClassLoader { public static void main(String[] a) throws Exception {
            byte[] file = java.nio.file.Files.readAllBytes(java.nio.file.Path.of("Own.class"));
            for (int count = 0; count < 77; count++) new Own().defineClass("Own", file, 0, file.length); } }' >Own.java
        javac Own.java"#;
    site.shell(script).env("JLI_START", "stock").prints();
    let largest = &site.explain("Own")["left_out"][0];
    assert!(
        largest["classes"] == 77 && largest["reason"].to_string().contains("own defines"),
        "{largest}"
    );
}

#[test]
#[should_panic(expected = "no class comes from")]
fn a_source_that_was_never_loaded_does_not_count_as_archived() {
    let site = Site::new(&crate::support::jdk::JDK_21);
    site.warm(APP);
    site.assert_archived("absent.jar", APP);
}

fn the_command_is_explained_as_it_is(jdk: &'static Jdk) {
    let mut site = Site::with_own_jdk(jdk, Side::Stock);
    site.warm(APP);
    let fails_with = |site: &Site, script: &str, cause: &str| {
        let result = site.shell(script).outcome();
        assert!(result.contains("exit status: 1") && result.contains(cause), "{result}");
    };
    let explain = format!("jli cache explain -- java {APP}");
    fails_with(&site, &explain, "libjli.so is the stock library");
    assert_has(&site.shell(&format!("jli run -- {explain}")).outcome(), "exit status: 0");
    let stock_java = site.home.join("bin/java");
    site.home = jdk.home(Side::Ours);
    site.warm(APP);
    fails_with(&site, &format!("unset JLI_START; {explain}"), "JLI_START is not set");
    let mixed = format!("sh -c 'java {APP}; sleep 99 | {} -jar a.jar wait'", stock_java.display());
    fails_with(
        &site,
        &format!("jli cache explain --until waiting -- {mixed}"),
        "is the stock library",
    );
    fails_with(
        &site,
        &format!("jli cache explain -- java -XX:+UseZGC {APP}"),
        "-XX:+UseZGC; warm with that option",
    );

    let with_share =
        |least| format!("jli cache explain --min-share {least} -- java -jar a.jar options");
    assert_has(&site.shell(&with_share(50)).outcome(), "exit status: 0");
    fails_with(&site, &with_share(99), "less than 99%");
    for action in ["warm", "explain"] {
        let script =
            format!("jli cache {action} --until never --for 0.5 -- sh -c 'java {APP}; sleep 99'");
        fails_with(&site, &script, "nothing has matched never");
    }
}

fn a_signal_stops_the_command_and_leaves_nothing(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    write(site.path("tmp/kept"), "");
    for (action, signal, status) in [("warm", "INT", 130), ("explain", "TERM", 143)] {
        let mut command = site.shell(&format!("exec jli cache {action} -- sh -c 'sleep 99 | java -jar a.jar wait & echo $! >pid; wait' 2>&1"));
        let mut running = command.env("TMPDIR", site.path("tmp")).start_waiting();
        site.shell(&format!("kill -{signal} {}", running.id())).prints();
        assert_eq!(running.wait().unwrap().code(), Some(status));
        assert_eq!(
            site.shell(
                "ls tmp; grep -s jar /proc/$(cat pid)/cmdline || ls -d a.jar cache 2>/dev/null || :"
            )
            .prints(),
            "kept\na.jar\n"
        );
    }
}

on_jdks! {
    a_signal_stops_the_command_and_leaves_nothing: JDK_21;
    the_command_is_explained_as_it_is: JDK_21;
    a_miss_fails_and_names_its_cause: JDK_21;
    each_jvm_of_a_command_is_explained: JDK_11, JDK_25;
    the_classes_of_an_own_loader_are_not_taken_for_lambdas: JDK_11, JDK_25;
    the_list_tells_entries_apart: JDK_17;
}
