//! `--all` and `jli refresh`, in a root of their own.

use std::fs;

use crate::own_root;
use crate::site::{Run, assert_has};
use crate::support::jdk::{JDK_8, JDK_25};
use crate::support::{RELEASE, temporary_folder, write};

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
fn a_refresh_that_is_rolled_back_can_be_repeated() {
    let root = Root::new();
    let (library, java) = (format!("{NEW}/lib/libjli.so"), format!("{NEW}/bin/java"));
    let stock = fs::read(root.0.path().join(&library)).unwrap();
    root.jli(&format!("install {NEW}"));
    root.replace(&library, &stock);
    // A java that passes the first trial, which preloads the library, and fails the second.
    let path = |name: &str| root.0.path().join(name);
    fs::rename(path(&java), path("java")).unwrap();
    write(
        path("java.c"),
        "char *getenv(const char *); int main(void) { return !getenv(\"LD_PRELOAD\"); }",
    );
    std::process::Command::new("cc").arg(path("java.c")).arg("-o").arg(path(&java)).prints();
    let report = root.jli("refresh");
    for text in ["stays on stock", "rolled back", "status: 1"] {
        assert_has(&report, text);
    }
    assert!(fs::read(path(&library)).unwrap() == stock);
    fs::rename(path("java"), path(&java)).unwrap();
    assert_has(&root.jli("refresh"), "installed libjli");
}
