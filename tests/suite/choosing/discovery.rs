//! Where JDKs are found, and which are passed over.

use serde_json::Value;

use super::Machine;
use crate::site::{Run, assert_has, is_root};
use crate::support::jdk::{JDK_8, JDK_11, JDK_17, JDK_21, JDK_25, Side};
use crate::support::write;

fn listed(machine: &Machine, variables: &str) -> Vec<u64> {
    let status = format!("{variables} jli status --json 2>/dev/null");
    let all: Vec<Value> = serde_json::from_str(&machine.shell(&status).prints()).unwrap();
    let is_own = |jdk: &&Value| {
        jdk["home"].as_str().unwrap().starts_with(crate::support::SCRATCH.to_str().unwrap())
    };
    all.iter().filter(is_own).map(|jdk| jdk["release"].as_u64().unwrap()).collect()
}

#[test]
fn each_managers_folder_is_searched() {
    for (place, variables) in [
        (".sdkman/candidates/java/21.0.5-tem", ""),
        ("sdk/candidates/java/current", "SDKMAN_DIR=$PWD/sdk"),
        (".asdf/installs/java/temurin-21.0.5+11.0.LTS", ""),
        (".local/share/mise/installs/java/21", ""),
        ("data/mise/installs/java/21", "XDG_DATA_HOME=$PWD/data"),
        ("installs/java/21", "MISE_INSTALLS_DIR=$PWD/installs"),
        ("jabba/jdk/21", "JABBA_HOME=$PWD/jabba"),
        (".jenv/versions/21.0", ""),
        (".jdks/corretto-21.0.5", ""),
        (".jbang/cache/jdks/21", ""),
        ("runner/x64", "JAVA_HOME_21_X64=$PWD/runner/x64"),
    ] {
        let machine = Machine::new();
        machine.link(place, &JDK_21, Side::Stock);
        machine.link(&format!("{place}-again"), &JDK_21, Side::Stock);
        assert_eq!(listed(&machine, variables), [17, 21], "{place}");
    }
}

#[test]
fn gradles_jdk_counts_once_it_is_ready() {
    let machine = Machine::new();
    write(machine.0.path(".gradle/jdks/lock"), "");
    let unpacked = JDK_11
        .linked_copy(Side::Stock, machine.0.path(".gradle/jdks/eclipse_adoptium-11-amd64-linux.2"));
    assert_eq!(listed(&machine, ""), [17]);
    write(unpacked.join(".ready"), "");
    assert_eq!(listed(&machine, ""), [17, 11]);
}

#[test]
fn a_broken_foreign_or_open_jdk_is_passed_over() {
    let sudo = if is_root() { "" } else { "sudo" };
    for damage in [
        "",
        "rm lib/server/libjvm.so",
        "rm lib/modules",
        "rm bin/java; printf '#!/bin/sh\\n' >bin/java; chmod +x bin/java",
        "cp bin/java x; printf '\\267' | dd of=x bs=1 seek=18 conv=notrunc status=none; mv x bin/java",
        "rm release bin/java lib/server/libjvm.so; cp /bin/true bin/java; cp /bin/true lib/server/libjvm.so",
        "chmod o+w bin",
        "chmod o+w ../../..",
        &format!("chmod g+w lib/server; {sudo} chgrp 65534 lib/server"),
        &format!("{sudo} chown 65534 ."),
    ] {
        let machine = Machine::new();
        write(machine.0.path(".jdks/notes"), "");
        JDK_21.linked_copy(Side::Stock, machine.0.path(".jdks/21"));
        machine.shell(&format!("cd .jdks/21/lib/jvm; {damage}")).prints();
        assert_eq!(listed(&machine, "").contains(&21), damage.is_empty(), "{damage}");
        assert_eq!(
            machine.outcome("JLI_JDK=21 java -version").contains("status: 0"),
            damage.is_empty(),
            "{damage}"
        );
    }
}

#[test]
fn every_real_value_leads_to_its_release() {
    let machine = Machine::with(&[&JDK_8, &JDK_11, &JDK_21, &JDK_25]);
    for (file, texts, jdk) in [
        (".java-version", "oracle64-1.8.0.152,openjdk64-1.8.0.252\n,jdk8\n,1.8", &JDK_8),
        (".java-version", "temurin-17.0.7+7\n,17.0.15+6\n,system,17+", &JDK_17),
        (
            ".java-version",
            "graalvm-community-21.0.2,21.0.5+11.0.LTS,\u{feff}# ours\r\n\r\n21\r\n,18+",
            &JDK_21,
        ),
        (".sdkmanrc", "java=8.0.262.fx-librca", &JDK_8),
        (".sdkmanrc", "maven=3.9.9\njava = 11.0.7.hs-adpt # old\n", &JDK_11),
        (".tool-versions", "java corretto-8.452.09.1,java liberica-8u452+11", &JDK_8),
        (".tool-versions", "java graalvm-21.3.0+java11,java 12 11", &JDK_11),
        (".tool-versions", "java zulu-17.54.21,java graalvm-22.3.3+java17,nodejs 21", &JDK_17),
        (".tool-versions", "java jetbrains-21.0.8b1138.52", &JDK_21),
        (
            ".tool-versions",
            "java semeru-openj9-25.0.2+10_openj9-0.57.0,java mandrel-25.0.4.0-Final+java25",
            &JDK_25,
        ),
    ] {
        for text in texts.split(',') {
            machine.pin(&format!("project/{file}"), text);
            // The machine's own 17 is as good as ours where a vendor or update is preferred.
            let which: Value =
                serde_json::from_str(&machine.shell("cd project; jli which --json").prints())
                    .unwrap();
            assert_eq!(which["release"], jdk.feature, "{text}");
            let stock = std::process::Command::new(which["java"].as_str().unwrap())
                .arg("-version")
                .env_clear()
                .outcome();
            assert_eq!(
                machine.outcome("mkdir -p project/deep; cd project/deep; java -version"),
                stock,
                "{text}"
            );
        }
        machine.shell("rm -r project").prints();
    }
}

#[test]
fn the_vendor_is_preferred() {
    let machine = Machine::with(&[&JDK_21]);
    let copy = JDK_21.linked_copy(Side::Stock, machine.0.path(".jdks/other")).join("lib/jvm");
    std::fs::remove_file(copy.join("release")).unwrap();
    write(copy.join("release"), "IMPLEMENTOR=\"Eclipse Adoptium\"\nJAVA_VERSION=\"21.0.1\"\n");
    assert_has(&machine.shell("JLI_JDK=21.0.5-tem jli which").prints(), ".jdks/other/");
    assert_has(&machine.shell("JLI_JDK=21 jli which").prints(), "STOCK/");
}
