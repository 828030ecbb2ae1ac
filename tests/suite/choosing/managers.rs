//! A choice that the user has made through a version manager is never overruled.

use serde_json::{Value, json};

use super::Machine;
use crate::site::{Run, assert_has};
use crate::support::jdk::{JDK_11, JDK_17, JDK_21, Side};

#[test]
fn a_jdk_that_is_reached_through_a_managers_folder_stays() {
    for (place, variables, is_chosen) in [
        (".local/share/mise/installs/java/17", "", true),
        ("data/installs/java/17", "MISE_DATA_DIR=$PWD/data", true),
        (".asdf/installs/java/temurin-17.0.18", "", true),
        (".jenv/versions/17", "", true),
        (".sdkman/candidates/java/17.0.18-tem", "", true),
        (".sdkman/candidates/java/current", "", false),
        (".jdks/17", "", false),
    ] {
        let machine = Machine::with(&[&JDK_11, &JDK_21]);
        machine.link(place, &JDK_17, Side::Ours);
        machine.pin(".java-version", "21");
        let through =
            format!("export {variables} JAVA_HOME=$PWD/{place} PATH=$PWD/{place}/bin:$PATH;");
        let expected = if is_chosen { &JDK_17 } else { &JDK_21 };
        machine.assert_runs(&format!("{through} java"), expected);
        machine.assert_runs(&format!("{through} $JAVA_HOME/bin/java"), expected);
        machine.assert_runs(&format!("{through} JLI_JDK=11 java"), &JDK_11);
        let which = machine.shell(&format!("{through} jli which")).prints();
        assert_has(&which, &format!("(Java {})", expected.feature));
        assert_eq!(which.contains(".java-version is passed over, since"), is_chosen, "{which}");
    }
}

#[test]
fn a_managers_choice_holds_even_for_a_class_that_is_too_new() {
    let machine = Machine::with(&[&JDK_21]);
    machine.link(".jenv/versions/17", &JDK_17, Side::Ours);
    machine.pin("New.java", "class New { public static void main(String[] a) {} }");
    machine.shell("JLI_JDK=21 javac New.java; java New").prints();
    assert_has(&machine.outcome(".jenv/versions/17/bin/java New"), "UnsupportedClassVersionError");
}

#[test]
fn a_managers_variable_comes_before_the_files() {
    let machine = Machine::with(&[&JDK_11, &JDK_21]);
    machine.pin(".java-version", "21");
    for name in ["MISE_JAVA_VERSION", "ASDF_JAVA_VERSION", "JENV_VERSION"] {
        machine.assert_runs(&format!("{name}=11 java"), &JDK_11);
        machine.assert_runs(&format!("{name}=system java"), &JDK_17);
        machine.assert_runs(&format!("{name}= java"), &JDK_21);
        assert_has(
            &machine.outcome(&format!("{name}=12 java -version")),
            &format!("Error: {name} asks for 12"),
        );
    }
    let outcome = machine.outcome("ASDF_JAVA_VERSION=path:/opt/jdk java -version");
    assert_has(&outcome, "run: asdf exec COMMAND\nopenjdk version \"17.");
}

#[test]
fn a_global_file_is_no_pin() {
    let toml = "tools.java = '21'";
    for (file, text, before) in [
        (".tool-versions", "java 21", ""),
        (".config/mise/config.toml", toml, ""),
        (".config/mise/config.toml", toml, "cd .config/mise;"),
        (".config/mise/conf.d/java.toml", toml, ""),
        ("xdg/mise/config.toml", toml, "cd xdg; XDG_CONFIG_HOME=$PWD"),
        ("mise.toml", toml, "MISE_GLOBAL_CONFIG_FILE=$PWD/mise.toml"),
    ] {
        let machine = Machine::with(&[&JDK_21]);
        machine.pin(file, text);
        machine.assert_runs(&format!("{before} java"), &JDK_17);
        let which = machine.shell(&format!("{before} jli which")).prints();
        assert_has(
            &which,
            &format!("{file} is passed over, since it is a manager's global default"),
        );
    }
}

#[test]
fn which_names_each_pin_that_has_had_no_say() {
    let machine = Machine::with(&[&JDK_11, &JDK_21]);
    machine.pin("project/mise.toml", "tools.java = '21'");
    machine.pin("project/.sdkmanrc", "java=11");
    let which: Value =
        serde_json::from_str(&machine.shell("cd project; jli which --json").prints()).unwrap();
    let project = machine.0.path("project").display().to_string();
    let expected = json!([{"name": format!("{project}/.sdkmanrc"), "reason": format!("{project}/mise.toml comes first")}]);
    assert_eq!((&which["release"], &which["passed_over"]), (&json!(21), &expected));
}
