//! The `jli` command, on folders that only look like JDKs.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::{folder_with, write};

const JLI: &str = env!("CARGO_BIN_EXE_jli");

/// The status, and both streams as one text.
fn jli(folder: &Path, args: &str) -> (i32, String) {
    // Cargo builds no library for the tests, so the command gets one that only bears the mark.
    let package = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    fs::hard_link(JLI, package.path().join("jli")).unwrap();
    write(&package.path().join("libjli.so"), "@(#)libjli-rs 9.0.0\0");
    let mut jli = Command::new(package.path().join("jli"));
    jli.args(args.split(' ')).current_dir(folder).env_clear();
    let output = jli.env("JLI_CACHE_DIR", folder.join("cache")).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[test]
fn refusals() {
    let folder = folder_with("other/file");
    let native = fs::read(JLI).unwrap();
    let mut for_arm = native.clone();
    for_arm[18] = 183;
    let for_musl = bstr::ByteSlice::replace(native.as_slice(), "libc.so.6", "libc.musl");
    for (home, libjava, version) in [
        ("arm", &for_arm, "17"),
        ("musl", &for_musl, "17"),
        ("10", &native, "10.0.2"),
        ("40", &native, "40"),
    ] {
        write(&folder.path().join(home).join("lib/libjava.so"), libjava);
        write(&folder.path().join(home).join("release"), format!("JAVA_VERSION=\"{version}\""));
    }
    for (args, status, text) in [
        ("install other", 1, "other is not a JDK"),
        ("install absent", 1, "cannot find absent"),
        ("install arm", 1, "-linux-aarch64.tar.gz"),
        ("install musl", 1, "-linux-musl-x86_64.tar.gz"),
        ("install 10 --allow-untested", 1, "JDK 10, which is not supported"),
        ("install 40", 1, "add --allow-untested"),
        ("uninstall 40", 1, "has no libjli.so"),
        ("install 40 --set JLI_START=fast", 2, "stock or cached or quick"),
        ("install 40 --set JLI_STRAT=quick", 2, "one of the names"),
        ("install 40 --set JLI_START", 2, "expected NAME=value"),
        ("install 40 --set JLI_CACHE_DIR=relative", 2, "an absolute path"),
    ] {
        let found = jli(folder.path(), args);
        assert!(found.0 == status && found.1.contains(text), "{args}: {found:?}");
    }
}

/// These are the released formats, of the backup's name, of `jli.conf` and of the JSON.
#[test]
fn status_in_json() {
    let folder = folder_with("lib/libjava.so lib/stock-libjli.so");
    let home = folder.path();
    write(&home.join("release"), "JAVA_VERSION=\"21.0.1\"");
    write(&home.join("lib/libjli.so"), "@(#)libjli-rs 0.1.0\0");
    write(&home.join("lib/jli.conf"), "# mine\r\nJLI_START=quick");
    let library = json!({
        "path": home.join("lib/libjli.so"),
        "library": "jli",
        "version": "0.1.0",
        "way": "replaced",
        "backup": home.join("lib/stock-libjli.so"),
        "settings": {"JLI_START": "quick"},
    });
    let (status, text) = jli(home, "status --json .");
    let found: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(
        (status, found),
        (0, json!([{"home": home, "release": 21, "libraries": [library], "unused": []}]))
    );
}
