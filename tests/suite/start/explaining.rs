//! `jli cache explain` and `jli cache list`.

use serde_json::Value;

use crate::site::{APP, Run, Site, assert_has, fixture};
use crate::support::jdk::Jdk;
use crate::support::{cache, write};

fn a_miss_fails_and_names_its_cause(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let explain = |args: &str| site.words(&format!("jli cache explain -- java {args}")).outcome();
    let cold = explain(APP);
    assert!(cold.contains("status: 1") && cold.contains("miss: there is no archive yet"), "{cold}");
    assert!(cache::entries(&site.cache()).is_empty());

    site.learn(APP);
    let warm = explain(APP);
    assert!(warm.contains("status: 0") && warm.contains("came from an archive"), "{warm}");
    assert_has(
        &explain(&format!("-XX:-UseCompressedOops {APP}")),
        "in object layout: -XX:-UseCompressedOops",
    );
    let hidden = explain(&format!("-Dpassword=hunter2 -Djava.security.manager=hunter2 {APP}"));
    let report = hidden.split("[stderr]").next().unwrap();
    assert!(
        report.contains("-Djava.security.manager wins") && !report.contains("hunter2"),
        "{report}"
    );
    write(site.path("a.jar"), fixture("jars/hello.jar"));
    assert_has(&explain("-jar a.jar"), "a.jar has changed");
}

fn each_jvm_of_a_command_is_explained(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    site.learn(APP);
    let script =
        format!("jli cache explain --json -- sh -c 'java {APP}; java -cp a.jar Act version'");
    let output = site.shell(&script).output().unwrap();
    let all: Vec<Value> = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(Vec::from_iter(all.iter().map(|one| one["hit"] == true)), [true, false]);
    assert_eq!(all[1]["nearest"]["key"], all[0]["key"]);
    assert_eq!(output.status.code(), Some(1));
}

fn the_list_tells_entries_apart(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    site.learn("-cp a.jar Act version");
    site.learn("-cp a.jar:b.jar Act version");
    assert_has(&site.words("jli cache list").prints(), "class path: entry 2 is b.jar");
    let all: Vec<Value> =
        serde_json::from_str(&site.words("jli cache list --json").prints()).unwrap();
    let mut class_paths = Vec::from_iter(all.iter().map(|one| one["class_path"].to_string()));
    class_paths.sort();
    assert_eq!(class_paths, [r#"["a.jar","b.jar"]"#, r#"["a.jar"]"#]);
    assert!(all.iter().all(|one| one["state"] == "ready"));
}

on_jdks! {
    a_miss_fails_and_names_its_cause: JDK_21;
    each_jvm_of_a_command_is_explained: JDK_8, JDK_25;
    the_list_tells_entries_apart: JDK_8;
}
