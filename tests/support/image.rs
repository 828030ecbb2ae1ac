//! Runtime images that `jlink` makes.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;

use super::jdk::{self, Jdk, Side};
use super::{SCRATCH, succeed};

/// conda-forge's 25 comes without the files that `jlink` needs.
pub fn can_be_made_from(jdk: &Jdk) -> bool {
    (11..25).contains(&jdk.feature)
}

/// The home of a small image. From 17 on, it has `built_in` as options of its own.
pub fn home(jdk: &Jdk, side: Side, built_in: &str) -> PathBuf {
    static MADE: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let name = built_in.replace(|letter: char| !letter.is_alphanumeric(), "");
    let folder = SCRATCH.join(format!("image-{}-{name}", jdk.name));
    let mut made = MADE.lock().unwrap();
    if made.insert(folder.clone()) {
        let mut jlink = jdk.command(Side::Stock, "jlink");
        jlink.arg("--add-modules=java.instrument,java.sql,jdk.attach,jdk.jfr,jdk.management.agent");
        if jdk.feature >= 17 {
            jlink.arg(format!("--add-options={built_in}"));
        }
        let [stock, ours] = [Side::Stock, Side::Ours].map(|side| folder.join(side.name()));
        succeed(jlink.arg("--output").arg(&stock));
        jdk.copy_onto_library(&stock, &ours);
        assert!(jdk::loads_our_library(&mut Command::new(ours.join("bin/java"))));
    }
    folder.join(side.name())
}
