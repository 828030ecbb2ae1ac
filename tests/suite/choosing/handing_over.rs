//! Which launches go to another JDK, and what arrives there.

use super::Machine;
use crate::site::{Run, assert_has, fixture};
use crate::support::jdk::{JDK_8, JDK_11, JDK_17, JDK_21, JDK_25, Side};
use crate::support::{RELEASE, fixtures, write};

const SHOW: &str = r#"public class Show { public static void main(String[] a) {
    System.out.println(System.getProperty("java.specification.version") + java.util.Arrays.asList(a)
        + java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments()
        + java.lang.management.ManagementFactory.getRuntimeMXBean().getName().equals(System.getenv("NAME"))
        + " " + System.getenv("JAVA_HOME") + " " + System.getenv("PATH").split(":")[0]); } }"#;

/// With the class `Show`, compiled for `release`.
fn with_class(release: u32) -> Machine {
    let machine = Machine::with(&[&JDK_8, &JDK_11, &JDK_21, &JDK_25]);
    write(machine.0.path("Show.java"), SHOW);
    let script = format!(
        "JLI_JDK=25 javac -Xlint:-options --release {release} Show.java; jar cfe show.jar Show Show.class"
    );
    machine.shell(&script).prints();
    machine
}

#[test]
fn the_process_its_arguments_and_its_options_stay() {
    let machine = with_class(8);
    machine.pin("file", "-Dfile=1 Show 'in file'");
    let launch = |request, args| {
        let script = format!(
            "export NAME=$$@$(hostname) JDK_JAVA_OPTIONS=-Dvariable=1; JLI_JDK={request} exec java {args} @kept ''"
        );
        machine.outcome(&script)
    };
    let home = JDK_21.home(Side::Stock).display().to_string();
    let expected = format!(
        "[exit status: 0]\n[stdout]\n21[in file, @kept, ][-Dvariable=1, -Da=1, -Dfile=1]true {home} {home}/bin\n\
         [stderr]\nNOTE: Picked up JDK_JAVA_OPTIONS: -Dvariable=1\n"
    );
    assert_eq!(launch("21", "-Da=1 @file"), expected);
    assert_eq!(launch("21", "@<(echo -Da=1) @file"), expected);
    assert_has(&launch("8", "-Da=1 @file"), "1.8[in file, @kept, ][-Da=1, -Dfile=1]true");
    let staying = launch("17", "@file");
    assert!(
        staying.contains("\n17[in file,") && staying.matches("Picked up").count() == 1,
        "{staying}"
    );
}

#[test]
fn jdk_8_hands_over_before_it_judges_the_options() {
    let mut machine = with_class(21);
    machine.0.home = JDK_8.home(Side::Ours);
    assert_has(
        &machine.outcome("java --add-opens java.base/java.lang=ALL-UNNAMED -jar show.jar"),
        "\n21[][--add-opens",
    );
    machine.assert_runs("JLI_JDK=11 $JAVA_HOME/jre/bin/java", &JDK_11);
}

#[test]
fn a_class_that_is_too_new_runs_on_the_lowest_release_that_fits() {
    let machine = with_class(18);
    for args in ["Show", "-jar show.jar", "-cp absent:a.jar:show.jar Show", "--class-path='*' Show"]
    {
        assert_has(&machine.outcome(&format!("java {args}")), "\n21[][]");
    }
    assert_eq!(machine.shell("java -jar a.jar version").prints(), "version one\n");
    machine.pin(".java-version", "17");
    assert_has(&machine.outcome("java Show"), "UnsupportedClassVersionError");
}

#[test]
fn by_default_only_the_hints_change() {
    let machine = with_class(18);
    machine.pin(".java-version", "25");
    machine.assert_runs("unset JLI_JDK; java", &JDK_17);
    let java_of =
        |jdk: &crate::support::jdk::Jdk| format!("{}/bin/java", jdk.home(Side::Stock).display());
    let failure = machine.outcome("unset JLI_JDK; java Show");
    assert_has(
        &failure,
        &format!(
            "this ran on Java 17 in '{}', and Java 25 fits: {}\n",
            machine.0.home.display(),
            java_of(&JDK_25)
        ),
    );
    assert_has(&failure, ".java-version asks for 25, which was not followed");
    let failure = machine.outcome(
        "unset JLI_JDK; rm .java-version; java -XX:+UseConcMarkSweepGC -jar a.jar version",
    );
    assert_has(&failure, &format!("Java 11 fits: {}\n", java_of(&JDK_11)));
    assert_has(
        &machine.outcome("unset JLI_JDK; java -XX:+UseConcMarkSweepGC Show"),
        "no installed JDK was found that fits",
    );

    let traced = "unset JLI_JDK; strace -f -o trace -e trace=%file java -jar a.jar version; grep -c -e java-version -e '/[.]jdks' trace || :";
    assert_eq!(machine.shell(traced).prints(), "version one\n0\n");
}

#[test]
fn only_the_default_java_is_redirected() {
    let machine = Machine::with(&[&JDK_21]);
    machine.pin(".java-version", "21");
    let other = JDK_11.home(Side::Ours).display().to_string();
    machine.assert_runs(&format!("{other}/bin/java"), &JDK_11);
    machine.assert_runs(&format!("JAVA_HOME={other} {other}/bin/java"), &JDK_21);
    machine.assert_runs(&format!("PATH={other}/bin java"), &JDK_21);
    assert_has(&machine.outcome("javac -version"), "javac 21.");
    assert_has(&machine.outcome("jli host $JAVA_HOME/lib/libjli.so -version"), "\"17.");
}

#[test]
fn what_cannot_be_followed_is_an_error() {
    let machine = Machine::with(&[&JDK_8, &JDK_21]);
    let fails = |script: &str, texts: &[&str]| {
        let result = machine.outcome(script);
        assert_has(&result, "exit status: 1");
        texts.iter().for_each(|text| assert_has(&result, text));
    };
    machine.pin(".sdkmanrc", "java=12.0.2-open");
    for command in ["java -version", "jli which", "jli run --jdk auto -- true"] {
        fails(command, &["/.sdkmanrc asks for 12.0.2-open", "(Java 21)", "(Java 17)"]);
    }
    fails("JLI_JDK=8 jshell", &["JLI_JDK asks for 8", "(Java 8), without jshell"]);
    machine.pin(".java-version", &format!("\n{}\n", JDK_21.home(Side::Stock).display()));
    fails("java -version", &["line 2 of", "/.java-version"]);
    machine.assert_runs("JLI_JDK=21 java", &JDK_21);
}

#[test]
fn two_jdks_that_name_each_other_do_not_loop() {
    let mut machine = Machine::new();
    write(machine.0.path(".jdks/notes"), "");
    for (jdk, other) in [(&JDK_21, 25), (&JDK_25, 21)] {
        machine.0.home = jdk
            .linked_copy(Side::Ours, machine.0.path(&format!(".jdks/{}", jdk.name)))
            .join("lib/jvm");
        write(machine.0.home.join("lib/jli.conf"), format!("JLI_JDK={other}\n"));
    }
    machine.assert_runs("unset JLI_JDK; timeout 60 java", &JDK_21);
}

#[test]
fn any_command_runs_with_the_jdk_as_its_default() {
    let mut machine = Machine::with(&[&JDK_11, &JDK_21]);
    machine.0.home = JDK_17.home(Side::Stock);
    machine.pin(".java-version", "21");
    assert_has(&machine.shell("jli which").prints(), "on the stock library");
    assert_has(&machine.shell("jli run -- jli which").prints(), ".java-version asks for 21");
    machine.assert_runs("jli run --jdk auto -- java", &JDK_21);
    machine.assert_runs("jli run --jdk 11 -- sh -c 'exec $JAVA_HOME/bin/java $0'", &JDK_11);
    write(machine.0.path("Act.class"), fixture("classes/Act.class"));
    assert_eq!(
        machine.shell("jli run --jdk 11 -- java Act library").prints(),
        format!("{}/libjli.so\n", RELEASE.display())
    );
}

#[test]
fn a_chosen_stock_jdk_gets_our_library_and_shows_no_trace_of_that() {
    let machine = Machine::with(&[&JDK_8, &JDK_21]);
    let ours = format!("{}\n", machine.0.library().display());
    let probe = format!("-cp {}/classes Probe | grep ^environment", fixtures::FOLDER.display());
    for (jdk, lib) in [(&JDK_8, "lib/amd64"), (&JDK_21, "lib")] {
        machine.pin(".java-version", &jdk.feature.to_string());
        let home = jdk.home(Side::Stock).display().to_string();
        let causing_a_re_exec =
            format!("LD_LIBRARY_PATH={}/fake/{lib}/server", fixtures::FOLDER.display());
        for variables in ["", "LD_PRELOAD=", "LD_PRELOAD=libm.so.6", &causing_a_re_exec] {
            let run = |java: &str, args: &str| machine.shell(&format!("{variables} {java} {args}"));
            assert_eq!(run("java", "-jar a.jar library").prints(), ours, "{variables}");
            let direct =
                format!("JAVA_HOME={home} PATH={home}/bin:$PATH /usr/bin/env {home}/bin/java");
            assert_eq!(run("/usr/bin/env java", &probe).prints(), run(&direct, &probe).prints());
            for failing in ["-jar absent", "Absent", "-Xnonsense", "-Xms2g -Xmx1g Absent"] {
                let failure = run("java", failing).outcome();
                let hint =
                    format!("{}/.java-version asks for {}, so", machine.0.name(), jdk.feature);
                assert_eq!(failure.matches(&hint).count(), 1, "{failure}");
                assert_has(&failure, "set JLI_JDK=own");
            }
        }
    }
    assert!(!machine.outcome("java -jar a.jar exit 1").contains("hint"));
}

#[test]
fn a_jdk_that_install_would_refuse_keeps_its_own_library() {
    let machine = Machine::new();
    write(machine.0.path(".jdks/notes"), "");
    let home = JDK_21.linked_copy(Side::Stock, machine.0.path(".jdks/21")).join("lib/jvm");
    std::fs::remove_file(home.join("release")).unwrap();
    write(home.join("release"), "IMPLEMENTOR=\"SAP SE\"\nJAVA_VERSION=\"21.0.1\"\n");
    let loaded = machine.shell("JLI_JDK=21 java -jar a.jar library").prints();
    assert_eq!(loaded, format!("{}/lib/libjli.so\n", home.display()));
    let probe = format!("JLI_JDK=21 java -cp {}/classes Probe", fixtures::FOLDER.display());
    assert!(!machine.shell(&probe).prints().contains("_JLI"));
}

#[test]
fn an_unset_path_stays_unset() {
    let machine = Machine::with(&[&JDK_21]);
    let script = format!(
        "JLI_JDK=21 env -u PATH $JAVA_HOME/bin/java -cp {}/classes Probe | grep ^environment",
        fixtures::FOLDER.display()
    );
    let environment = machine.shell(&script).prints();
    assert_has(&environment, &format!("JAVA_HOME={}", JDK_21.home(Side::Stock).display()));
    assert!(!environment.contains("PATH="), "{environment}");
}

#[test]
fn a_terminal_is_told_of_a_hand_over() {
    let machine = Machine::with(&[&JDK_21]);
    let in_terminal = |variables: &str| {
        machine
            .shell(&format!("{variables} script -qec 'java -jar a.jar version' /dev/null"))
            .prints()
    };
    assert_eq!(in_terminal("JLI_JDK=17"), "version one\r\n");
    assert_eq!(in_terminal("JLI_JDK=21 JLI_HINTS=off"), "version one\r\n");
    let home = JDK_21.home(Side::Stock);
    assert_eq!(
        in_terminal("JLI_JDK=21"),
        format!(
            "note: running on {} (Java 21), since JLI_JDK asks for 21\r\nversion one\r\n",
            home.display()
        )
    );
}
