//! A root folder in which package managers and `jli` see no JDK of the machine.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::jdk::{Jdk, Side};

/// Lends the root a shell and a C library, for as long as one command runs.
const LENDING: &str = r#"
    mkdir -p bin dev etc lib/x86_64-linux-gnu lib64 proc tmp var/lib/dpkg var/tmp
    echo root:x:0: >etc/group
    cp /bin/sh bin; cp /lib64/ld-linux-x86-64.so.2 lib64
    for folder in dev lib/x86_64-linux-gnu proc; do mount --rbind "/$folder" "$folder"; done
    exec "$@""#;

/// Runs in `root`, as a user who is mapped to root. `chroot .` enters it.
pub fn command(root: &Path, words: &[&str]) -> Command {
    let mut command = Command::new("unshare");
    command.args(["--map-root-user", "--mount", "sh", "-ec", LENDING, "sh"]).args(words);
    command.env_clear().env("PATH", "/usr/sbin:/usr/bin:/sbin:/bin").current_dir(root);
    command
}

/// Puts a stock JDK into `usr/lib/jvm/NAME`.
pub fn add_jdk(root: &Path, name: &str, jdk: &Jdk) {
    let folder = root.join("usr/lib/jvm");
    fs::create_dir_all(&folder).unwrap();
    jdk.linked_copy(Side::Stock, folder.join(name));
}
