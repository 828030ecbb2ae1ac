//! `--all` and `jli refresh`, in a root of their own.

use std::fs;

use crate::own_root;
use crate::site::{Run, assert_has};
use crate::support::jdk::{JDK_8, JDK_25};
use crate::support::{RELEASE, temporary_folder, write};

const OLD: &str = "usr/lib/jvm/old";
const NEW: &str = "usr/lib/jvm/new/lib/jvm";

struct Root(tempfile::TempDir);

impl Root {
    fn new() -> Self {
        let root = temporary_folder();
        for (name, jdk) in [("old", &JDK_8), ("new", &JDK_25), ("locked", &JDK_25)] {
            own_root::add_jdk(root.path(), name, jdk);
        }
        for file in ["jli", "libjli.so"] {
            fs::copy(RELEASE.join(file), root.path().join(file)).unwrap();
        }
        Self(root)
    }

    fn jli(&self, args: &str) -> String {
        let locked = "usr/lib/jvm/locked";
        let script = format!("mount --bind -o ro {locked} {locked}; chroot . /jli {args}");
        own_root::command(self.0.path(), &["sh", "-ec", &script]).outcome()
    }

    fn replace(&self, file: &str, content: &[u8]) {
        fs::remove_file(self.0.path().join(file)).unwrap();
        write(self.0.path().join(file), content);
    }

    fn copies_of_ours(&self) -> usize {
        self.jli("status").matches("libjli.so: jli ").count()
    }
}

#[test]
fn all_means_each_jdk_that_may_be_written() {
    let root = Root::new();
    let report = root.jli("install --all --set JLI_HINTS=off");
    for text in
        ["as /usr/lib/jvm/old/", "as /usr/lib/jvm/new/", "skipped /usr/lib/jvm/locked", "status: 0"]
    {
        assert_has(&report, text);
    }
    assert_has(&root.jli("status --check usr/lib/jvm/old"), "status: 0");
    assert_has(&root.jli("uninstall --all"), "status: 0");
    assert_eq!(root.copies_of_ours(), 0);

    // The first JDK's failure does not stop the second.
    root.replace(&format!("{NEW}/release"), b"JAVA_VERSION=\"99\"");
    let report = root.jli("install --all");
    for text in ["is JDK 99", "as /usr/lib/jvm/old/", "failed in 1 of 3", "status: 1"] {
        assert_has(&report, text);
    }
}

#[test]
fn refreshing_touches_only_the_copies_that_were_installed() {
    let root = Root::new();
    assert_has(&root.jli("refresh"), "status: 0");
    assert_eq!(root.copies_of_ours(), 0);
    root.jli("install usr/lib/jvm/old/jre");
    let installed = root.copies_of_ours();
    assert!(installed > 0);
    assert_has(&root.jli("refresh"), "already has");
    assert_eq!(root.copies_of_ours(), installed);
    assert_has(&root.jli("status --check usr/lib/jvm/old"), "status: 1");
}

#[test]
fn a_jdk_outside_the_searched_places_is_not_forgotten() {
    let root = Root::new();
    let path = |name: &str| root.0.path().join(name);
    fs::rename(path("usr/lib/jvm/new"), path("else where")).unwrap();
    let library = path("else where/lib/jvm/bin/libjli.so");
    let make_outdated =
        || write(&library, [fs::read(&library).unwrap(), "earlier".into()].concat());
    root.jli("install 'else where'");
    make_outdated();
    assert_has(&root.jli("refresh"), "as /else where/lib/jvm/bin/libjli.so");
    assert_has(&root.jli("status"), "/else where/lib/jvm (JDK 25)");

    // Earlier releases kept no list.
    fs::remove_file(path("var/lib/jli/installations")).unwrap();
    make_outdated();
    assert_has(&root.jli("refresh 'else where'"), "installed libjli");
    assert_has(&root.jli(&format!("refresh {OLD}")), "does not have this library");
    root.jli("uninstall --all");
    assert!(!library.exists() && !path("var/lib/jli/installations").exists());

    root.jli("install 'else where'");
    crate::support::remove_tree(&path("else where"));
    assert_has(&root.jli("refresh"), "/else where/lib/jvm is gone");
    assert!(!root.jli("refresh").contains("gone"));
}

#[test]
fn later_jdks_are_included_only_on_request() {
    let root = Root::new();
    let appears = |name: &str| {
        own_root::add_jdk(root.0.path(), name, &JDK_25);
        assert_has(&root.jli("refresh"), "status: 0");
        root.0.path().join(format!("usr/lib/jvm/{name}/lib/jvm/bin/libjli.so")).exists()
    };
    root.jli("install --all");
    assert!(!appears("first"));
    root.jli("install --all --also-future --set JLI_HINTS=off");
    root.jli(&format!("uninstall {NEW}"));
    assert!(appears("second"));
    assert_has(&root.jli("status usr/lib/jvm/second"), "JLI_HINTS=off");
    assert_has(&root.jli(&format!("status {NEW}")), "libjli.so: stock\n");

    // One that `install` would refuse is named, and fails no update.
    own_root::add_jdk(root.0.path(), "untested", &JDK_25);
    root.replace("usr/lib/jvm/untested/lib/jvm/release", b"JAVA_VERSION=\"99\"");
    let report = root.jli("refresh");
    assert!(
        report.contains("untested/lib/jvm stays on stock") && report.contains("status: 0"),
        "{report}"
    );

    assert_has(&root.jli("uninstall --all"), "no longer");
    assert!(!appears("third"));
    assert_eq!(root.copies_of_ours(), 0);
}

#[test]
fn a_refresh_that_is_rolled_back_can_be_repeated() {
    let root = Root::new();
    let (library, java) = (format!("{OLD}/lib/libjli.so"), format!("{OLD}/bin/java"));
    let stock = fs::read(root.0.path().join(&library)).unwrap();
    root.jli(&format!("install {OLD}"));
    root.replace(&library, &stock);
    // A java that passes the first trial, which preloads the library, and fails the second.
    let path = |name: &str| root.0.path().join(name);
    fs::rename(path(&java), path(&format!("{java}.real"))).unwrap();
    let source = r#"
        #include <stdlib.h>
        #include <unistd.h>
        int main(int count, char **args) { return !count || !getenv("LD_PRELOAD") || execv(REAL, args); }"#;
    write(path("java.c"), source);
    let mut cc = std::process::Command::new("cc");
    cc.arg(format!("-DREAL=\"/{java}.real\""))
        .arg(path("java.c"))
        .arg("-o")
        .arg(path(&java))
        .prints();
    let report = root.jli("refresh");
    for text in ["is on stock", "rolled back", "status: 1"] {
        assert_has(&report, text);
    }
    assert!(fs::read(path(&library)).unwrap() == stock);
    fs::rename(path(&format!("{java}.real")), path(&java)).unwrap();
    assert_has(&root.jli("refresh"), "installed libjli");
}

#[test]
fn an_update_that_install_would_refuse_takes_the_library_out() {
    for (addition, refusal) in
        [("JAVA_VERSION=\"99\"", "is JDK 99"), ("IMPLEMENTOR=\"SAP SE\"", "is a SapMachine")]
    {
        let root = Root::new();
        let release = format!("{NEW}/release");
        let original = fs::read_to_string(root.0.path().join(&release)).unwrap();
        root.jli(&format!("install {NEW} --set JLI_HINTS=off"));
        root.replace(&release, format!("{original}{addition}\n").as_bytes());
        let report = root.jli("refresh");
        for text in ["is on stock", "has been taken out", refusal, "status: 1"] {
            assert_has(&report, text);
        }
        assert!(!root.0.path().join(NEW).join("bin/libjli.so").exists());
        assert_has(&root.jli("status"), "since jli refresh took ours out");

        // What the user has accepted stays so, and so do the settings.
        assert_has(&root.jli("refresh --allow-untested"), "installed libjli");
        assert_has(&root.jli("refresh"), "already has");
        assert_has(&root.jli("status"), "added beside stock\n    JLI_HINTS=off");
    }
}

#[test]
fn a_library_whose_package_is_gone_stays_away() {
    let root = Root::new();
    root.jli(&format!("install {OLD}"));
    let library = root.0.path().join(OLD).join("jre/lib/amd64/jli/libjli.so");
    fs::remove_file(&library).unwrap();
    assert_has(&root.jli("refresh"), "status: 0");
    assert!(!library.exists());
    root.jli("uninstall --all");
    assert_eq!(fs::read_dir(library.parent().unwrap()).unwrap().count(), 0);
}

#[test]
fn what_is_left_of_a_removed_jdk_is_cleaned() {
    for args in ["--all", "usr/lib/jvm/old; chroot . /jli uninstall usr/lib/jvm/new"] {
        let root = Root::new();
        root.jli("install --all --set JLI_HINTS=off");
        let ours = "-name stock-libjli.so -o -name jli.conf -o -path '*/bin/libjli.so'";
        let removal = format!(
            r"cd usr/lib/jvm; find old new -depth \( {ours} \) -o -delete 2>/dev/null; echo mine >old/notes"
        );
        let mut shell = std::process::Command::new("sh");
        shell.current_dir(root.0.path()).arg("-c");
        shell.arg(removal + "; ls new/lib/jvm/bin").prints();
        let report = root.jli(&format!("uninstall {args}"));
        assert_eq!(report.matches("whose JDK is gone").count(), 2, "{report}");
        let mut find = std::process::Command::new("find");
        let left = find.args([OLD, NEW]).current_dir(root.0.path()).output().unwrap().stdout;
        assert_eq!(String::from_utf8(left).unwrap(), format!("{OLD}\n{OLD}/notes\n"));
    }
}

/// The mapped root sees the files of any other user as those of `nobody`.
#[test]
fn a_jdk_that_another_user_can_change_is_named_and_not_started() {
    let sudo = if crate::site::is_root() { "" } else { "sudo" };
    for file in ["", "/lib/jvm.cfg"] {
        let root = Root::new();
        root.jli("install --all");
        let cfg = format!("{NEW}/lib/jvm.cfg");
        root.replace(&cfg, &fs::read(root.0.path().join(&cfg)).unwrap());
        let mut shell = std::process::Command::new("sh");
        let script = format!("{sudo} chown 65534 {NEW}{file}");
        shell.args(["-c", &script]).current_dir(root.0.path()).prints();
        let reason = format!("left out /{NEW}, since another user can change /{NEW}{file}.");
        let mut commands = vec![("refresh", "refresh"), ("uninstall --all", "uninstall")];
        commands.extend(file.is_empty().then_some(("status --check", "status")));
        for (args, instead) in commands {
            let report = root.jli(args);
            for text in [&reason, &format!("jli {instead} /{NEW}\n"), "status: 1"] {
                assert_has(&report, text);
            }
        }
        assert_has(&root.jli("install --all"), &reason);
        assert_has(&root.jli(&format!("uninstall {NEW}")), "removed");
    }
}
