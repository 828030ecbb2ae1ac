//! Programs that work on a project without belonging to it: build tools, and language servers.

use super::Machine;
use crate::site::{Run, assert_has};
use crate::support::jdk::{JDK_8, JDK_11, JDK_17, JDK_21, JDK_25, Side};
use crate::support::write;

const SOURCE: &str = r#"public class Tool { public static void main(String[] a) throws Exception {
    if (a.length == 0) System.out.println(System.getProperty("java.specification.version"));
    else new ProcessBuilder(a).directory(new java.io.File("project")).inheritIO().start().waitFor();
} }"#;

/// `toolN.jar` needs Java N. It prints its Java, or runs its arguments in `project`.
fn with_tools() -> Machine {
    let machine = Machine::with(&[&JDK_8, &JDK_11, &JDK_21, &JDK_25]);
    write(machine.0.path("Tool.java"), SOURCE);
    let script = "for n in 8 11 18; do JLI_JDK=25 javac -Xlint:-options --release $n Tool.java
        jar cfe tool$n.jar Tool Tool.class; done; rm Tool.class";
    machine.shell(script).prints();
    machine
}

#[test]
fn a_java_that_a_jvm_starts_by_its_path_stays() {
    let machine = with_tools();
    machine.pin("project/.java-version", "11");
    write(machine.0.path("project/script"), "$JAVA_HOME/bin/java -jar ../tool8.jar; :");
    let started = |command: &str| machine.shell(&format!("java -jar tool8.jar {command}")).prints();
    assert_eq!(started("$JAVA_HOME/bin/java -jar ../tool8.jar"), "17\n");
    assert_eq!(started(r#"sh -c "cd . && $JAVA_HOME/bin/java -jar ../tool8.jar; :""#), "17\n");
    assert_eq!(started("java -jar ../tool8.jar"), "11\n");
    assert_eq!(started("sh script"), "11\n");
    machine.pin("project/.java-version", "12");
    assert_eq!(started("$JAVA_HOME/bin/java -jar ../tool8.jar"), "17\n");
}

#[test]
fn an_outside_program_that_the_pin_refuses_runs_on_a_jdk_that_fits() {
    let machine = with_tools();
    let run = |args: &str| machine.outcome(&format!("cd project; java {args}"));
    for (pin, args, release) in [
        ("8", "-jar ../tool8.jar", "1.8"),
        ("8", "-jar ../tool11.jar", "17"),
        ("8", "-cp ../tool18.jar Tool", "21"),
        ("8", "--add-modules=ALL-DEFAULT -jar ../tool8.jar", "17"),
        ("7", "-jar ../tool11.jar", "17"),
        ("25", "-XX:+UseBiasedLocking -jar ../tool8.jar 2>/dev/null", "17"),
    ] {
        machine.pin("project/.java-version", pin);
        assert_eq!(
            run(args),
            format!("[exit status: 0]\n[stdout]\n{release}\n[stderr]\n"),
            "{args}"
        );
    }

    // A pin in the user's home does not make the editor's extensions its own.
    machine.shell("rm project/.java-version; mkdir .editor; cp tool11.jar .editor").prints();
    machine.pin(".java-version", "8");
    assert_has(&run("-jar ../.editor/tool11.jar"), "\n17\n");
}

#[test]
fn the_projects_own_class_follows_the_pin_and_the_hint_gets_past_it() {
    let machine = with_tools();
    machine.0.shell("rm .jdks/11*").prints();
    machine.pin("project/.java-version", "8");
    let failure = machine.outcome("cd project; cp ../tool11.jar own.jar; java -jar own.jar");
    assert_has(&failure, "UnsupportedClassVersionError");
    assert_has(
        &failure,
        "/project/.java-version asks for 8, so this did not run on the default Java",
    );
    let (_, rest) = failure.split_once(" fits: ").unwrap();
    let proposed = rest.lines().next().unwrap();
    assert_eq!(proposed, format!("JLI_JDK=own {}/bin/java", JDK_17.home(Side::Ours).display()));
    assert_eq!(machine.shell(&format!("cd project; {proposed} -jar own.jar")).prints(), "17\n");
}

#[test]
fn a_tool_that_the_pinned_release_never_had_runs_on_the_default_java() {
    let machine = Machine::with(&[&JDK_8]);
    machine.pin(".java-version", "8");
    assert_has(&machine.outcome("jshell --version"), "jshell 17.");
    assert_has(&machine.outcome("javac -version"), "javac 1.8.");
    machine.pin(".java-version", "12");
    assert_has(&machine.outcome("jshell --version"), "no installed JDK fits");
}

#[test]
fn a_linkage_error_after_a_hand_over_names_the_pin() {
    let machine = Machine::with(&[&JDK_8, &JDK_11, &JDK_21]);
    let main = "public static void main(String[] a)";
    machine.pin("Lib.java", "class Lib { static void run() {} }");
    machine.pin("Late.java", &format!("class Late {{ {main} {{ Lib.run(); }} }}"));
    machine.pin("Early.java", &format!("class Early {{ static {{ Lib.run(); }} {main} {{}} }}"));
    machine.pin(
        "Own.java",
        &format!("class Own {{ {main} {{ throw new IllegalStateException(); }} }}"),
    );
    machine.pin("Api.java", &format!("class Api {{ {main} {{ \"\".indent(1); }} }}"));
    machine
        .shell("javac -Xlint:-options -source 8 -target 8 *.java; JLI_JDK=21 javac Lib.java")
        .prints();
    for release in [8, 11] {
        machine.pin(".java-version", &release.to_string());
        let about_pin = format!(
            ".java-version asks for {release}, so this did not run on the default Java; for that, set JLI_JDK=own\n"
        );
        for class in ["Late", "Early", "Api"] {
            let failure = machine.outcome(&format!("java {class}"));
            let plain = machine.outcome(&format!("JLI_HINTS=off java {class}"));
            assert!(failure.starts_with(&plain) && failure.ends_with(&about_pin), "{failure}");
            let proposed =
                failure.split_once("Java 21 fits: ").map(|(_, rest)| rest.lines().next().unwrap());
            assert_eq!(proposed.is_some(), class != "Api", "{failure}");
            proposed.map(|java| machine.shell(&format!("{java} {class}")).prints());
        }
        assert!(!machine.outcome("java Own").contains("hint"));
    }
    assert!(!machine.outcome("echo 17 >.java-version; java Late").contains("hint"));
}
