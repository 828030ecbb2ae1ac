//! The library that is added beside the executables, and moving between the two ways.

use std::fs;

use serde_json::Value;

use super::failures::fail_and_repeat;
use crate::site::{Run, Site, assert_has, is_root};
use crate::support::jdk::Jdk;

impl Site {
    /// The only library in the JSON of `status`.
    fn described(&self) -> Value {
        let mut all: Value =
            serde_json::from_str(&self.words("jli status --json jdk").prints()).unwrap();
        assert_eq!(all[0]["libraries"].as_array().unwrap().len(), 1, "{all:#}");
        all[0]["libraries"][0].take()
    }

    /// The JDK's files that are new or have changed, and how many are no longer as in `before`.
    pub(super) fn changes_since(&self, before: &str) -> (Vec<String>, usize) {
        let (now, home) = (self.files(), self.home.strip_prefix(self.name()).unwrap());
        let name = |line: &str| line.split(' ').next().unwrap().replace(home.to_str().unwrap(), "");
        let new = now.lines().filter(|line| !before.contains(line)).map(name);
        (new.collect(), before.lines().filter(|line| !now.contains(line)).count())
    }
}

fn one_file_is_added_and_no_other_changes(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    let before = site.files();
    site.jli("install jdk");
    assert_eq!(site.changes_since(&before), (vec!["/bin/libjli.so".into()], 0));
    assert_has(&site.java("-jar absent").outcome(), "hint: ");
    site.jli("install jdk --set JLI_HINTS=off");
    assert_eq!(site.changes_since(&before).0, ["/bin/libjli.so", "/lib/jli.conf"]);
    assert!(!site.java("-jar absent").outcome().contains("hint: "));
    let expected = serde_json::json!({
        "path": site.home.join("bin/libjli.so"),
        "library": "jli",
        "version": env!("CARGO_PKG_VERSION"),
        "way": "beside",
        "backup": null,
        "settings": {"JLI_HINTS": "off"},
    });
    assert_eq!(site.described(), expected);
    assert_has(&site.jli("status --check jdk"), "added beside stock");
}

fn each_executable_has_a_say(jdk: &'static Jdk) {
    let sudo = if is_root() { "" } else { "sudo" };
    for (change, way) in [
        ("patchelf --set-rpath '$ORIGIN:$ORIGIN/../lib' jar", "beside"),
        ("patchelf --force-rpath --set-rpath '$ORIGIN/../lib:$ORIGIN' jar", "replaced"),
        ("chmod u+s jar", "replaced"),
        (&format!("{sudo} /sbin/setcap cap_net_bind_service=ep jar"), "replaced"),
        ("ln -s ../lib/libjli.so .", "replaced"),
    ] {
        let site = Site::for_installing(jdk);
        site.shell(&format!("cd $JAVA_HOME/bin; cp jar new; mv new jar; {change}")).prints();
        let before = site.files();
        site.jli("install jdk");
        assert_eq!(site.described()["way"], way, "{change}");
        assert!(site.is_on_ours(site.home.join("bin/java")), "{change}");
        site.jli("uninstall jdk");
        assert!(site.files() == before, "{change}");
    }
}

fn the_releases_number_has_no_say(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    let script = r#"cd $JAVA_HOME/bin; for file in *; do
        patchelf --print-needed $file 2>/dev/null | grep -q libjli || continue
        patchelf --force-rpath --set-rpath "\$ORIGIN:$(patchelf --print-rpath $file)" --output new $file
        chmod +x new; mv new $file; done"#;
    site.shell(script).prints();
    site.jli("install jdk --set JLI_HINTS=off");
    assert_eq!(site.described()["way"], "beside");
    assert!(
        site.is_on_ours(site.home.join("bin/java"))
            && !site.java("-jar absent").outcome().contains("hint")
    );
}

/// A RUNPATH comes after the search path, which the second execution points at the JDK's own library.
fn a_second_execution_stays_on_our_library(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    let script = r#"cd $JAVA_HOME/bin; patchelf --set-rpath "$(patchelf --print-rpath java)" --output new java
        chmod +x new; mv new java; readelf -d java | grep -c RUNPATH"#;
    site.shell(script).prints();
    let other_vm = crate::support::fixtures::FOLDER.join("fake/lib/server");
    let environment = || {
        let mut java = site.java("-cp");
        java.arg(crate::support::fixtures::FOLDER.join("classes")).arg("Probe");
        let probed = java.env("LD_LIBRARY_PATH", &other_vm).prints();
        Vec::from_iter(probed.lines().filter(|line| line.starts_with("env")).map(String::from))
    };
    let on_stock = environment();
    assert_has(&on_stock.concat(), &format!("LD_LIBRARY_PATH={}/lib/server", site.home.display()));
    site.jli("install jdk");
    assert_eq!(environment(), on_stock);
    let loaded = site.java("-jar a.jar library").env("LD_LIBRARY_PATH", &other_vm).prints();
    assert_eq!(loaded, format!("{}/bin/libjli.so\n", site.home.display()));
}

fn a_later_capability_leads_to_replacing(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    site.jli("install jdk --set JLI_HINTS=off");
    site.force_replacing();
    assert_has(&site.words("jli status --check jdk").outcome(), "status: 1");
    site.jli("install jdk");
    assert_eq!(site.described()["way"], "replaced");
    assert!(!site.home.join("bin/libjli.so").exists());
    assert_has(&site.jli("uninstall jdk"), "JLI_HINTS=off");
    assert!(!site.home.join("lib/jli.conf").exists());
}

/// `replace` makes an installation of the other way. The move is killed at each step.
pub fn moves_beside(site: &Site, replace: impl Fn(), command: &str) {
    site.replace("lib/jli.conf", "# mine\n");
    let before = site.files();
    for call in ["write", "rename", "unlink"] {
        for step in 1.. {
            replace();
            assert!(site.home.join("lib/stock-libjli.so").exists());
            let was_killed = fail_and_repeat(site, &format!("{call}:signal=KILL"), step, command);
            let changed = ["/bin/libjli.so", "/lib/jli.conf", "/lib/stock-jli.conf"];
            assert_eq!(site.changes_since(&before), (changed.map(String::from).into(), 1));
            let settings = fs::read_to_string(site.home.join("lib/jli.conf")).unwrap();
            assert_eq!(settings, "# mine\nJLI_HINTS=off\n");
            assert_eq!(site.described()["version"], env!("CARGO_PKG_VERSION"));
            site.jli("uninstall jdk");
            assert!(site.files() == before, "{call} at step {step}");
            if !was_killed {
                assert!(step > 1 || call == "unlink", "{call} never happened");
                break;
            }
        }
    }
}

fn a_replaced_library_moves_beside(jdk: &'static Jdk) {
    let site = Site::for_installing(jdk);
    let replace = || {
        site.force_replacing();
        site.shell("jli install jdk --set JLI_HINTS=off; rm $JAVA_HOME/bin/privileged").prints();
    };
    moves_beside(&site, replace, "install jdk");
}

on_jdks! {
    one_file_is_added_and_no_other_changes: JDK_17, JDK_17_DEBIAN, JDK_21, JDK_25, JDK_25_LINKABLE;
    each_executable_has_a_say: JDK_17_DEBIAN;
    the_releases_number_has_no_say: JDK_11;
    a_second_execution_stays_on_our_library: JDK_17_DEBIAN;
    a_later_capability_leads_to_replacing: JDK_25;
    a_replaced_library_moves_beside: JDK_25;
}
