//! `jli env` and `jli which`.

use serde_json::Value;

use super::Machine;
use crate::site::{Run, assert_has};
use crate::support::jdk::{JDK_8, JDK_17, JDK_21, Side};
use crate::support::{fetch, write};

#[test]
fn each_shell_gets_the_variables_as_they_are() {
    let machine = Machine::new();
    let odd = r".jdks/it's $(touch x) \ `y` José’s 表";
    write(machine.0.path(".jdks/notes"), "");
    let home = JDK_21.linked_copy(Side::Stock, machine.0.path(odd)).join("lib/jvm");
    machine.pin(".java-version", "21");
    let path = machine.shell("printenv PATH").prints();
    let expected = format!("{0}\n{0}/bin:{path}", home.display());
    // PowerShell puts its own folder on the path, and decodes a program's output by the console's code page.
    let in_powershell = format!(
        "OLD=$PATH DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 POWERSHELL_TELEMETRY_OPTOUT=1 {}/bin/pwsh -NoProfile -Command '\
         $env:PATH = $env:OLD; [Console]::OutputEncoding = [Text.Encoding]::Latin1; \
         jli env --shell powershell | Invoke-Expression; printenv JAVA_HOME PATH'",
        fetch("powershell").display()
    );
    for script in [
        r#"sh -c 'eval "$(jli env)"; eval "$(jli env)"; printenv JAVA_HOME PATH'"#,
        "fish -N -c 'jli env --shell fish | source; printenv JAVA_HOME PATH'",
        &in_powershell,
    ] {
        assert_eq!(machine.shell(script).prints(), expected, "{script}");
    }

    let default = format!("export JAVA_HOME='{}'", JDK_17.home(Side::Ours).display());
    assert_has(&machine.shell("rm .java-version; jli env").prints(), &default);
    assert_has(&machine.outcome("jli env --jdk 12"), "status: 1]\n[stdout]\n[stderr]");
}

#[test]
fn the_jdk_that_env_was_asked_for_runs_whatever_the_pin() {
    let machine = Machine::with(&[&JDK_21]);
    machine.link(".jdks/8", &JDK_8, Side::Ours);
    machine.pin(".java-version", "21");
    machine.assert_runs(r#"eval "$(jli env --jdk 8)"; java"#, &JDK_8);
    machine.assert_runs(
        r#"echo 8 >.java-version; export JLI_JDK=21; eval "$(jli env)"; java"#,
        &JDK_8,
    );
}

#[test]
fn which_sees_through_a_shim_and_names_the_library() {
    let machine = Machine::with(&[&JDK_21]);
    let which = |prefix: &str| -> Value {
        serde_json::from_str(&machine.shell(&format!("{prefix} jli which --json")).prints())
            .unwrap()
    };
    assert_eq!(which("")["library"], "jli");
    assert_eq!(which("JLI_JDK=21")["library"], "stock");

    let home = JDK_8.home(Side::Stock);
    write(
        machine.0.path("shims/java"),
        format!("#!/bin/sh\nexec {}/bin/java \"$@\"", home.display()),
    );
    let behind = which("chmod +x shims/java; PATH=$PWD/shims:$PATH");
    assert_eq!(behind["home"], home.to_str().unwrap());
    let said = machine.shell("PATH=$PWD/shims:$PATH jli which").prints();
    assert_has(
        &said,
        "shims/java, the first java on PATH, leads to it\n  this JDK is on the stock",
    );
}
