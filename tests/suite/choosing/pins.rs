//! The values and the files that version managers write, and whose files count.

use serde_json::Value;

use super::Machine;
use crate::site::{Run, assert_has, is_root};
use crate::support::jdk::{JDK_8, JDK_11, JDK_17, JDK_21, JDK_25, Side};
use crate::support::write;

#[test]
fn a_value_leads_where_its_own_tool_would() {
    let machine = Machine::with(&[&JDK_8, &JDK_11, &JDK_21]);
    // Later than any JDK that the machine itself may have.
    for (name, release, jdk) in
        [("temurin-90", 90, &JDK_17), ("long", 93, &JDK_11), ("new", 94, &JDK_25)]
    {
        let home =
            jdk.home_in(&jdk.linked_copy(Side::Stock, machine.0.path(&format!(".jdks/{name}"))));
        let _ = std::fs::remove_file(home.join("release"));
        write(home.join("release"), format!("JAVA_VERSION=\"{release}\""));
    }
    for (file, text, jdk) in [
        (".tool-versions", "java latest", &JDK_25),
        (".tool-versions", "java lts", &JDK_11),
        (".tool-versions", "java temurin", &JDK_17),
        (".tool-versions", "java 21 path:/opt/jdk ref:main", &JDK_21),
        (".java-version", "temurin-v21.0.7", &JDK_21),
        (".java-version", "jdk8u432-b06", &JDK_8),
        (".java-version", "jdk1.8.0_332", &JDK_8),
        (".java-version", "openjdk 11", &JDK_11),
        (".sdkmanrc", "java=8.0.472-zulu\njava=21.0.5-tem", &JDK_21),
        ("mise.toml", "[tools]\njava = 'temurin-21'", &JDK_21),
        (".mise.toml", "[tools]\r\njava = ['12', { version = '8' }]\r\n", &JDK_8),
        (".config/mise/config.toml", "tools.java = '11'", &JDK_11),
    ] {
        machine.pin(&format!("project/{file}"), text);
        machine.assert_runs("cd project; java", jdk);
        machine.shell("rm -r project").prints();
    }
}

#[test]
fn a_jdk_of_that_very_name_comes_first() {
    for (file, line, folder, name, jdk) in [
        (".sdkmanrc", "java=", ".sdkman/candidates/java", "23.1.5.fx-nik", &JDK_21),
        (".sdkmanrc", "java=", ".sdkman/candidates/java", "17.0.1-mine", &JDK_11),
        (".tool-versions", "java ", ".asdf/installs/java", "graalvm-19.2.1", &JDK_8),
        (".java-version", "", ".jenv/versions", "mobile", &JDK_11),
        (".java-version", "", ".jenv/versions", "current", &JDK_8),
    ] {
        let machine = Machine::with(&[&JDK_25]);
        machine.link(".sdkman/candidates/java/current", &JDK_25, Side::Stock);
        machine.link(&format!("{folder}/{name}"), jdk, Side::Stock);
        machine.pin(&format!("project/{file}"), &format!("{line}{name}"));
        machine.assert_runs("cd project; java", jdk);
    }
    // Its number is not that of a Java, so no Java 25 is taken for it.
    let machine = Machine::with(&[&JDK_25]);
    machine.pin(".sdkmanrc", "java=25.0.1.fx-nik");
    assert_has(&machine.outcome("java -version"), "no installed JDK fits");
}

#[test]
fn the_error_says_how_to_install_the_jdk() {
    for (file, text, advice) in [
        (".sdkmanrc", "java=12.0.2-tem", "run: sdk install java 12.0.2-tem\n"),
        (".tool-versions", "java zulu-12.3.11 ref:x", "run: asdf install java zulu-12.3.11\n"),
        (".tool-versions", "java zulu-12", "run: asdf install java latest:zulu-12\n"),
        ("mise.toml", "tools.java = '12'", "run: mise install java@12\n"),
        (".java-version", "mobile", "run: jenv add "),
    ] {
        let machine = Machine::new();
        machine.pin(&format!("project/{file}"), text);
        let failure = machine.outcome("cd project; java -version");
        assert_has(&failure, "status: 1");
        assert_has(&failure, advice);
    }
}

#[test]
fn the_owner_of_a_pin_counts_and_its_mode_does_not() {
    let machine = Machine::with(&[&JDK_11, &JDK_21]);
    machine.pin(".java-version", "11");
    machine.assert_runs("umask 0; mkdir ci; cd ci; echo 21 >.java-version; java", &JDK_21);

    let sudo = if is_root() { "" } else { "sudo" };
    machine.shell(&format!("{sudo} chown 65534 ci/.java-version")).prints();
    let outcome = machine.outcome("cd ci; java -version");
    assert_has(&outcome, "version \"11.");
    assert_eq!(
        outcome.matches("/ci/.java-version is ignored: it belongs to user 65534").count(),
        1
    );
}

#[test]
fn an_open_jdk_counts_only_if_a_variable_names_it() {
    let machine = Machine::new();
    write(machine.0.path(".jdks/notes"), "");
    JDK_21.linked_copy(Side::Stock, machine.0.path(".jdks/21"));
    machine.shell("find .jdks -type d -exec chmod 777 {} +").prints();
    machine.pin(".java-version", "21");
    machine.assert_runs("JAVA_HOME_21_X64=$PWD/.jdks/21/lib/jvm java", &JDK_21);
    let failure = machine.outcome("java -version");
    assert_has(&failure, "/.jdks/21/lib/jvm is passed over, since another user can change");

    machine.pin(".java-version", "17");
    assert_has(&machine.shell("jli which").prints(), "/.jdks/21/lib/jvm is passed over");
    let which: Value = serde_json::from_str(&machine.shell("jli which --json").prints()).unwrap();
    assert_eq!(which["release"], JDK_17.feature);
}
