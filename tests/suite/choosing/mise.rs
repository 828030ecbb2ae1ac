//! Projects of mise, against the real one. The Java that runs is the one that `mise exec` gives, or else the
//! default one with a warning.

use super::Machine;
use crate::site::{Run, assert_has};
use crate::support::fetch;
use crate::support::jdk::{JDK_8, JDK_11, JDK_17, JDK_21, JDK_25, Side};

/// Shell code that makes a project in the working directory. `pin FILE VALUE` writes a file with that Java.
const FOLLOWED: &[&str] = &[
    "pin mise.toml '\"21\"'",
    "pin .mise.toml '\"21.0.10\"'",
    "pin mise/config.toml '\"temurin-11\"'",
    "pin .mise/config.toml '\"latest\"'",
    "pin .config/mise.toml '{ version = \"21\" }'",
    "pin .config/mise/config.toml '[\"21\", \"25\"]'",
    "pin mise.toml '[\"12\", \"25\"]'",
    // The default Java is another build of 17.
    "pin mise.toml '\"17\"'",
    "pin mise.toml '\"mine\"'",
    "pin mise.toml '\"lts\"'",
    "pin mise.toml '\"21\"'; mkdir -p a/b; cd a/b",
    "pin mise.toml '\"21\"'; pin a/mise.toml '\"25\"'; cd a",
    "pin mise.toml '\"21\"'; mkdir a; cd a; echo 'tools = {}' >mise.toml",
    "pin mise.toml '\"21\"'; pin mise.local.toml '\"25\"'",
    "pin .mise.local.toml '\"21\"'; pin mise.local.toml '\"25\"'",
    "pin .mise.toml '\"21\"'; pin mise.local.toml '\"25\"'",
    "pin .mise.toml '\"21\"'; pin mise.toml '\"25\"'",
    "pin mise.toml '\"21\"'; pin .mise/config.toml '\"25\"'",
    "pin mise/config.toml '\"21\"'; pin .mise/config.toml '\"25\"'",
    "pin mise/config.toml '\"21\"'; pin .config/mise.toml '\"25\"'",
    "pin .config/mise/config.toml '\"21\"'; pin .config/mise.toml '\"25\"'",
    "pin .config/mise/config.toml '\"21\"'; echo java 25 >.tool-versions",
    "pin mise.toml '\"21\"'; echo 25 >.java-version",
    "pin mise.toml '\"21\"'; echo java=25 >.sdkmanrc",
    "echo java 21 >.tool-versions; echo 25 >.java-version",
    "printf 'java 21 # ours\\r\\n' >.tool-versions",
    "pin mise.toml '\"21\"'; pin mise.test.toml '\"25\"'",
    "pin mise.toml '\"21\"'; pin mise/config.test.toml '\"25\"'",
    "pin mise.toml '\"21\"'; export MISE_ENV=test",
    "pin mise.toml '\"21\"'; export MISE_JAVA_VERSION=25",
    "pin mise.toml '\"21\"'; pin ~/.config/mise/config.toml '\"25\"'",
    "pin ~/mise.toml '\"21\"'",
];

const LEFT_TO_MISE: &[&str] = &[
    "pin mise.toml '\"{{vars.jdk}}\"'; echo 'vars.jdk = \"21\"' >>mise.toml",
    "echo 'java {{20+1}}' >.tool-versions",
    "printf 'java 21\\njava 25\\n' >.tool-versions",
    "pin mise.toml '\"work\"'; echo 'tool_alias.java.versions.work = \"21\"' >>mise.toml",
    "pin mise.toml '\"21\"'; echo 'tool_alias.java.versions.21 = \"25\"' >>mise.toml",
    "echo 'tool_alias.java.versions.21 = \"25\"' >mise.toml; pin a/mise.toml '\"21\"'; cd a",
    "pin mise.toml '\"21\"'; mkdir -p ~/.config/mise; echo 'alias.java.versions.21 = \"25\"' >~/.config/mise/config.toml",
    "pin mise.toml \"'path:$HOME/.jdks/21.0.10'\"",
    "pin mise.toml '\"sub-4:25\"'",
    "pin mise.toml '\"prefix:21\"'",
    "pin mise.toml '\"temurin\"'",
    "pin mise.toml '\"11\"'",
    "pin mise.toml '{ version = \"21\", os = [\"macos\"] }'",
    "pin mise.toml '\"21\"'; pin mise.test.toml '\"25\"'; export MISE_ENV=test",
    "pin .config/mise/config.test.toml '\"25\"'; export MISE_ENV=test",
    "pin mise.toml '\"21\"'; pin mise.test.toml '\"25\"'; echo 'env = [\"test\"]' >.miserc.toml",
    "pin .config/mise/conf.d/java.toml '\"21\"'; echo 25 >.java-version",
    "pin mise/config.toml '\"21\"'; pin mise/config.local.toml '\"25\"'",
    "pin .config/mise/mise.toml '\"21\"'",
    "pin .rtx.toml '\"21\"'",
    "pin mise.toml '\"21\"'; echo 'settings.disable_tools = [\"java\"]' >>mise.toml",
    "pin mise.toml '\"21\"'; mkdir a; export MISE_CEILING_PATHS=$PWD; cd a",
    "pin mise.toml '\"21\"'; printf '[[tools.java]]\\nversion = \"21.0.10\"\\n' >mise.lock",
    "pin mise.toml '\"21'",
];

const PRELUDE: &str = r#"
export MISE_OFFLINE=1 MISE_EXEC_AUTO_INSTALL=0 MISE_TRUSTED_CONFIG_PATHS=$HOME
pin() { mkdir -p "$(dirname "$1")"; echo "tools.java = $2" >"$1"; }
rm -rf project mise.toml .config; mkdir project; cd project
"#;
/// Prints the home of the JDK that runs.
const JAVA: &str = "java -XshowSettings:properties -version 2>$HOME/said; sed -n 's/^ *java.home = //p' $HOME/said";

/// With these JDKs in mise's folder. One of them is the default Java itself, on our library.
fn with_mise() -> (Machine, String) {
    let machine = Machine::with(&[&JDK_21]);
    let mise = format!("{}/bin/mise", fetch("mise").display());
    for (name, jdk, side) in [
        ("mine", &JDK_8, Side::Stock),
        ("temurin-11.0.30", &JDK_11, Side::Ours),
        ("17.0.18", &JDK_17, Side::Stock),
        ("21.0.10", &JDK_21, Side::Stock),
        ("25.0.2", &JDK_25, Side::Stock),
    ] {
        machine
            .shell(&format!("{PRELUDE} {mise} link java@{name} {}", jdk.home(side).display()))
            .prints();
    }
    (machine, mise)
}

fn said(machine: &Machine) -> String {
    std::fs::read_to_string(machine.0.path("said")).unwrap()
}

#[test]
fn a_plain_project_runs_on_the_jdk_that_mise_gives() {
    let (machine, mise) = with_mise();
    for layout in FOLLOWED {
        let run =
            |prefix: &str| machine.shell(&format!("{PRELUDE} {layout}; {prefix} {JAVA}")).prints();
        let expected = run(&format!("JLI_JDK=own {mise} exec --"));
        assert!(
            !expected.contains(machine.0.home.to_str().unwrap()),
            "mise has no Java for {layout}"
        );
        assert_eq!(run(""), expected, "{layout}");
        assert!(!said(&machine).contains("Warning"), "{layout}");
    }
}

#[test]
fn any_other_project_runs_on_the_default_java_with_one_warning() {
    let (machine, _) = with_mise();
    for layout in LEFT_TO_MISE {
        let home = machine.shell(&format!("{PRELUDE} {layout}; {JAVA}")).prints();
        assert_eq!(home.trim_end(), machine.0.home.to_str().unwrap(), "{layout}");
        let said = said(&machine);
        assert_eq!(said.matches("Warning").count(), 1, "{layout}");
        assert_has(&said, &format!("Warning: {}/project/", machine.0.name()));
        assert_has(&said, "run: mise exec -- COMMAND\n");
    }
}

#[test]
fn what_mise_starts_is_not_handed_over() {
    let (machine, mise) = with_mise();
    let expected = format!("{}\n", JDK_11.home(Side::Ours).display());
    for (layout, command) in [
        ("pin mise.toml '\"21\"'", "exec java@temurin-11 --"),
        ("echo 21 >.java-version", "exec java@temurin-11 --"),
        (
            "pin mise.toml '\"{{vars.jdk}}\"'; echo 'vars.jdk = \"temurin-11\"' >>mise.toml",
            "exec --",
        ),
    ] {
        assert_eq!(
            machine.shell(&format!("{PRELUDE} {layout}; {mise} {command} {JAVA}")).prints(),
            expected
        );
        assert!(!said(&machine).contains("Warning"), "{layout}");
    }
}
