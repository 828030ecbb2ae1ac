//! The classes, jars and fake libraries that cases run on. They are made once per run.

use std::fs;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use super::jdk::{JDK_8, JDK_11, Jdk};
use super::platform::Platform;
use super::zip::Zip;
use super::{ROOT, SCRATCH, deployed, succeed, write};

pub const RUN_HELLO: &str = "Main-Class: Hello\n";
const SCRIPT: &[u8] = b"#!/bin/sh\nexec java -jar \"$0\"\n";
/// A screen of 77 by 55 pixels, with one pixel drawn.
const GIF: &[u8] =
    b"GIF89a\x4d\0\x37\0\x80\0\0\xff\0\0\0\0\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0;";

pub static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = SCRATCH.join("fixtures");
    compile(&JDK_8, &["classic", "recent"], &folder.join("classes"));
    compile(&JDK_11, &["modular"], &folder.join("mods/m"));
    write(
        folder.join("parent/Parent.class"),
        fs::read(folder.join("classes/Parent.class")).unwrap(),
    );
    fs::remove_file(folder.join("classes/Parent.class")).unwrap();
    jars(&folder);
    jars_for_hints(&folder);
    compile_fakes(Platform::Native, &folder);
    write(folder.join("fake/text/libjvm.so"), "not a library");
    write(folder.join("fake/lib/amd64/server/libjvm.so"), "");
    write(folder.join("fake/lib/server/libjvm.so"), "");
    write(folder.join("image.gif"), GIF);
    write(
        folder.join("Hello.java"),
        fs::read(format!("{ROOT}/tests/java/classic/Hello.java")).unwrap(),
    );
    folder
});

/// Fills `fake` in `folder`.
pub fn compile_fakes(platform: Platform, folder: &Path) {
    for (source, macro_name, library) in [
        ("fake_jvm.c", "WHOLE", "fake/libjvm.so"),
        ("fake_jvm.c", "LACKS_SYMBOL", "fake/lacking/libjvm.so"),
        ("fake_splash.c", "ALLOCATED_NAME", "fake/splash8.so"),
        ("fake_splash.c", "BUFFERED_NAME", "fake/splash.so"),
    ] {
        write(folder.join(library), "");
        let mut cc = platform.c_compiler();
        cc.args(["-shared", "-fPIC", "-D", macro_name, "-o"]);
        succeed(cc.arg(folder.join(library)).arg(format!("{ROOT}/c-tests/{source}")));
    }
}

pub fn compile(jdk: &Jdk, sources: &[&str], out: &Path) {
    fs::create_dir_all(out).unwrap();
    let folders = sources.iter().map(|name| format!("{ROOT}/tests/java/{name}"));
    let files = succeed(Command::new("find").args(folders).args(["-name", "*.java"]));
    let mut javac = Command::new(jdk.original().join("bin/javac"));
    succeed(javac.args(["-Xlint:all", "-Werror", "-d"]).arg(out).args(files.lines()));
}

/// An archive of the named classes, without a manifest.
pub fn zip_of(folder: &Path, classes: &[&str]) -> Zip {
    classes.iter().fold(Zip::default(), |zip, class| {
        let name = format!("{class}.class");
        zip.with(&name, fs::read(folder.join("classes").join(&name)).unwrap())
    })
}

/// What build tools leave behind.
fn jars_for_hints(folder: &Path) {
    let class = |name: &str| fs::read(folder.join(format!("classes/{name}.class"))).unwrap();
    let renamed = |name, old, new| deployed::with_constant(&class(name), old, new);
    let parent =
        Zip::default().with("Parent.class", fs::read(folder.join("parent/Parent.class")).unwrap());
    let thin = |more: &str| {
        zip_of(folder, &["Orphan"]).with_manifest(format!("Main-Class: Orphan\n{more}"))
    };
    let launcher = "org/springframework/boot/loader/launch/PropertiesLauncher";
    let application = "javafx/application/Application";
    let stand_in = deployed::with_constant(&parent.entries[0].1, "Parent", application);
    for (name, jar) in [
        ("dep", parent.clone()),
        ("thin", thin("")),
        ("thin-broken", thin("Class-Path: libs/dep.jar\n")),
        ("thin-wildcard", thin("Class-Path: *\n")),
        ("thin-unterminated", thin("Class-Path: dep.jar")),
        ("whole", thin("").with("Parent.class", parent.entries[0].1.clone())),
        ("main-unterminated", zip_of(folder, &["Hello"]).with_manifest("A: b\nMain-Class: Hello")),
        ("plain", zip_of(folder, &["Hello"]).with_manifest("A: b\n")),
        (
            "web",
            Zip::default()
                .with_manifest("A: b\n")
                .with("WEB-INF/classes/Hello.class", class("Hello")),
        ),
        ("kotlin", zip_of(folder, &["Needy$ToolKt"]).with_manifest("Main-Class: Needy$Tool\n")),
        ("fx-app", Zip::default().with("Orphan.class", renamed("Orphan", "Parent", application))),
        ("fx", Zip::default().with(&format!("{application}.class"), stand_in)),
        (
            "boot",
            Zip::default()
                .with_manifest(format!(
                    "Main-Class: {}\nStart-Class: Hello\n",
                    launcher.replace('/', ".")
                ))
                .with(&format!("{launcher}.class"), renamed("Hello", "Hello", launcher))
                .with("BOOT-INF/classes/Hello.class", class("Hello"))
                .with("BOOT-INF/classes/Probe.class", class("Probe")),
        ),
    ] {
        write(folder.join(format!("jars/{name}.jar")), jar.bytes());
    }
    for (name, jar) in [
        ("extra", zip_of(folder, &["Hello", "Agent"]).with_manifest(RUN_HELLO)),
        ("parent", parent),
    ] {
        let bytes = Zip { extra: b"\x34\x12\x10\x00ab".into(), ..jar }.bytes();
        write(folder.join(format!("jars/overlong-{name}.jar")), bytes);
    }
    for size in [0, 12, 16] {
        let extra = [vec![1, 0, size, 0], vec![0; size.into()]].concat();
        let jar = Zip { extra, ..zip_of(folder, &["Hello", "Agent"]).with_manifest(RUN_HELLO) };
        write(folder.join(format!("jars/zip64-field-{size}.jar")), jar.bytes());
    }
    let signed = &deployed::SIGNED[0];
    let archive = jli_core::formats::jar::ZipFile::new(signed.as_slice()).unwrap();
    let keep = |jar: Zip, name: &str| {
        jar.with(name, archive.read_named(name.as_bytes(), 1 << 20).unwrap())
    };
    let shaded = Zip::default().with_manifest(RUN_HELLO).with("Hello.class", class("Hello"));
    write(
        folder.join("jars/shaded.jar"),
        ["META-INF/TEST.SF", "META-INF/TEST.RSA"].into_iter().fold(shaded, keep).bytes(),
    );
}

fn jars(folder: &Path) {
    let bare = zip_of(folder, &["Hello", "Probe", "Act", "Agent", "Orphan", "p/Packaged"]);
    let jar = |manifest: &str| Zip { deflated: true, ..bare.clone().with_manifest(manifest) };
    let hello = bare.clone().with_manifest(RUN_HELLO);
    let zip64 = Zip { zip64: Some(0), ..hello.clone() };
    let act = zip_of(folder, &["Act"]).with_manifest("Main-Class: Act\n");
    let mut act_two = act.clone();
    act_two.entries[0].1 = regex::bytes::Regex::new("version one")
        .unwrap()
        .replace(&act.entries[0].1, b"version two")
        .into();
    let mut future = bare.entries[0].1.clone();
    future[7] = 99 + 44;
    write(folder.join("future/Hello.class"), &future);
    for (name, content) in [
        ("hello", jar(RUN_HELLO).bytes()),
        ("probe", jar("Main-Class: Pro\r\n be\r\n\r\nName: x\r\nbad\r\n").bytes()),
        ("act", act.bytes()),
        ("act-two", act_two.bytes()),
        ("agent", jar("Premain-Class: Agent\n").bytes()),
        ("orphan", jar("Main-Class: Orphan\n").bytes()),
        ("misnamed", jar("Main-Class: Packaged\n").bytes()),
        ("no-main", jar("A: b\n").bytes()),
        ("bad-line", jar("Main-Class: Hello\nCreated-By:me\n").bytes()),
        ("unterminated", jar("Main-Class: Hello\nA: b\n c").bytes()),
        ("ctrl-z", jar("Main-Class: Hello\n\x1a").bytes()),
        ("wants-1.7", jar("Main-Class: Hello\njre-version: 1.7*\n").bytes()),
        ("restricted", jar("JRE-Version: 1.7*\nJRE-Restrict-Search: TRUE\n").bytes()),
        (
            "long-main",
            jar(&format!("JRE-Version: 1.7*\nMain-Class: {}\n", "x".repeat(4097))).bytes(),
        ),
        (
            "splash",
            jar("Main-Class: Act\nSplashScreen-Image: s.gif\n")
                .with("s.gif", GIF)
                .with("s2.gif", "better")
                .bytes(),
        ),
        ("splash-absent", jar("Main-Class: Hello\nSplashScreen-Image: s.gif\n").bytes()),
        ("future", Zip::default().with_manifest(RUN_HELLO).with("Hello.class", future).bytes()),
        ("no-manifest", bare.bytes()),
        ("lower-case", bare.clone().with("meta-inf/manifest.mf", RUN_HELLO).bytes()),
        ("two-manifests", jar("bad\n").with_manifest(RUN_HELLO).bytes()),
        ("stored", hello.bytes()),
        ("cut-off", hello.bytes()[..1000].to_vec()),
        (
            "comment",
            Zip {
                comment: b"PK\x05\x06 is the signature of an end record".into(),
                ..hello.clone()
            }
            .bytes(),
        ),
        ("padded", [hello.bytes(), vec![b'\n'; 3]].concat()),
        ("script", [SCRIPT, &hello.bytes()].concat()),
        (
            "script-adjusted",
            [SCRIPT, &Zip { base: SCRIPT.len() as u64, ..zip64.clone() }.bytes()].concat(),
        ),
        ("script-zip64", [SCRIPT, &zip64.bytes()].concat()),
        ("zip64", zip64.bytes()),
        ("zip64-unannounced", Zip { unannounced: true, ..zip64.clone() }.bytes()),
        ("zip64-extensible", Zip { zip64: Some(10), ..hello.clone() }.bytes()),
        ("65535", hello.clone().with_fillers(0xffff - hello.entries.len()).bytes()),
    ] {
        write(folder.join(format!("jars/{name}.jar")), content);
    }
    let beyond = Zip { base: 5 << 30, wide_entries: true, deflated: true, ..zip64 };
    let sparse = fs::File::create(folder.join("jars/beyond-4g.jar")).unwrap();
    sparse.write_all_at(&beyond.bytes(), beyond.base).unwrap();
    for name in
        ["z.jar", "a.jar", "M.JAR", "b.jar", "no.Jar", ".hidden.jar", "co:lon.jar", "sub.jar/x"]
    {
        write(folder.join("lib").join(name), bare.bytes());
    }
}
