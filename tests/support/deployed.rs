//! The program in `tests/java/deployed`, from whose classes tests put deployments together.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use super::jdk::JDK_8;
use super::zip::Zip;
use super::{SCRATCH, fixtures, succeed, write};

/// The main class and its helpers.
pub const MAIN: [&str; 4] = ["main.Main", "main.Nested", "main.Plugins", "main.Weaver"];
/// The classes that carry a mark.
pub const MARKED: [&str; 10] = [
    "a.A",
    "a.A$Face",
    "a.A$Caller",
    "a.A$Late",
    "b.B",
    "b.B$Verified",
    "b.B$Late",
    "c.C",
    "c.C$Kid",
    "c.C$Late",
];

/// How Spring Boot 2, Spring Boot 3 and Tomcat spell the URL of a jar within a jar, after `jar:`.
pub const NESTED_SPELLINGS: [&str; 3] =
    ["file:OUTER!/INNER!/", "nested:OUTER/!INNER!/", "war:file:OUTER*/INNER!/"];

static CLASSES: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = SCRATCH.join("deployed");
    fixtures::compile(&JDK_8, &["deployed"], &folder);
    folder
});

/// Two editions of a signed jar with a part of the package `c`.
pub static SIGNED: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    let tool = |name: &str, args: &str| {
        let mut command = Command::new(JDK_8.original().join("bin").join(name));
        command.args(["-keystore", "keys", "-storepass", "for-tests"]);
        succeed(command.args(args.split(' ')).current_dir(&*CLASSES));
    };
    tool("keytool", "-genkeypair -keyalg RSA -alias test -dname CN=test -keypass for-tests");
    ["signed1", "signed2"].map(|mark| {
        write(CLASSES.join(mark), jar(&["c.C", "c.C$Late"], mark).bytes());
        tool("jarsigner", &format!("{mark} test"));
        fs::read(CLASSES.join(mark)).unwrap()
    })
});

pub fn file_name(class: &str) -> String {
    format!("{}.class", class.replace('.', "/"))
}

/// A class whose instances print as `mark:MARK`.
pub fn class(name: &str, mark: &str) -> Vec<u8> {
    let content = fs::read(CLASSES.join(file_name(name))).unwrap();
    with_constant(&content, "mark:unset", &format!("mark:{mark}"))
}

/// Its entries are not compressed, so marks of one length give jars of one size.
pub fn jar(classes: &[&str], mark: &str) -> Zip {
    classes.iter().fold(Zip::default(), |zip, name| zip.with(&file_name(name), class(name, mark)))
}

/// A runnable jar with all classes, and these further lines in its manifest.
pub fn whole_program(mark: &str, manifest: &str) -> Zip {
    jar(&[&MAIN[..], &MARKED].concat(), mark)
        .with_manifest(format!("Main-Class: main.Main\n{manifest}"))
}

/// What `main.Nested` reads.
pub fn outer_jar(inner: &Zip) -> Zip {
    Zip::default().with("lib/inner.jar", inner.bytes())
}

pub fn agent() -> Zip {
    jar(&["main.Weaver"], "")
        .with_manifest("Premain-Class: main.Weaver\nAgent-Class: main.Weaver\n")
}

/// Makes the static initialiser of `a.A$Face` add a `!` to `file`.
pub fn with_effects_in(mut jar: Zip, file: &Path) -> Zip {
    for (_, content) in &mut jar.entries {
        *content = with_constant(content, "/dev/null", file.to_str().unwrap());
    }
    jar
}

/// A text in a class file follows its length, and nothing refers to its position.
pub fn with_constant(class: &[u8], old: &str, new: &str) -> Vec<u8> {
    let counted = |text: &str| [&(text.len() as u16).to_be_bytes(), text.as_bytes()].concat();
    let old = counted(old);
    match class.windows(old.len()).position(|window| window == old) {
        Some(start) => [&class[..start], &counted(new), &class[start + old.len()..]].concat(),
        None => class.to_vec(),
    }
}
