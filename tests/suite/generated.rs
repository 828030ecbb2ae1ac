//! Generated launches, compared with stock on a fake libjvm with the trace on.
//!
//! `GENERATED_CASES` sets the number per JDK, and `GENERATED_SEED` the seed. The generators stay
//! clear of the inputs in docs/differences.md, which `cases/differences.txt` pins.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::normalise::{difference, normalised};
use crate::support::jdk::{JDK_8, JDK_17, JDK_25, Jdk, Side};
use crate::support::zip::Zip;
use crate::support::{fixtures, succeed, temporary_folder, write};

const WORDS: &str = "-cp -classpath --class-path --class-path=lib/* --class-path= lib/* a:lib/*: -jar -jar a.jar a.jar \
    A b.C Hello.java x - -- -version -showversion --show-version -fullversion --full-version --version -help -X --help \
    -server -client -a -b -XXaltjvm=server -XXaltjvm=none -d32 -d64 -Dx=y -Djava.class.path=z -Xss1m -Xss300k -ss2m -mx1g \
    -Xss1x -verbosegc -debug -prof:x -cs -Xfuture -noverify -Xdiag -XshowSettings:vm -splash:s -Djava.awt.headless=true \
    -Djava.awt.headless=no -version:1.7 -version:1..7 -jre-restrict-search -no-jre-restrict-search -p --module-path=m \
    --add-opens --add-modules=m --patch-module --enable-native-access -d --describe-module=m --source --source=11 \
    --dry-run --list-modules --validate-modules --show-module-resolution -Xshare:dump @f @f @g @@x @ @none \
    -J-server -J-d64 -J-Dx -J-Xss2m -J-cp -Jlib/* -J -J-jar -Ja.jar -J-version";

#[derive(Clone, Debug)]
struct Launch {
    program: &'static str,
    args: Vec<String>,
    variables: Vec<(&'static str, String)>,
    jvm_cfg: String,
    argument_files: [String; 2],
    manifest: String,
    deflated: bool,
}

fn word() -> impl Strategy<Value = String> {
    select(WORDS.split(' ').chain(["", "--source 11 -Dx"]).collect::<Vec<_>>())
        .prop_map(String::from)
}

fn text(pieces: &'static [&'static str], most: usize) -> impl Strategy<Value = String> {
    vec(select(pieces), 0..most).prop_map(|pieces| pieces.concat())
}

fn variables() -> impl Strategy<Value = Vec<(&'static str, String)>> {
    let quoted = text(&[" ", " ", "\t", "\"", "'", "-Da", "-cp ", "\\", "#", "@f"], 6);
    let options = prop_oneof![quoted, vec(word(), 0..3).prop_map(|words| words.join(" "))];
    let plain = select(vec![
        ("CLASSPATH", ""),
        ("CLASSPATH", "c:lib/*"),
        ("JDK_ALTERNATE_VM", "client"),
        ("LD_LIBRARY_PATH", "elsewhere"),
        ("_JAVA_SPLASH_FILE", "inherited"),
        ("_JAVA_SPLASH_JAR", "a.jar"),
    ]);
    vec(
        prop_oneof![1 => options.prop_map(|value| ("JDK_JAVA_OPTIONS", value)), 3 => plain.prop_map(|(name, value)| (name, value.into()))],
        0..2,
    )
}

fn jvm_cfg() -> impl Strategy<Value = String> {
    let flag = || select(&["-server", "-client", "-a", "-b", "xa", "#c"][..]);
    let kind = select(
        &["KNOWN", "KNOWNx", "IGNORE", "WARN", "ERROR", "ALIASED_TO", "IF_SERVER_CLASS", "odd", ""]
            [..],
    );
    let line = (flag(), select(&[" ", "\t "][..]), kind, weighted(0.6, flag())).prop_map(
        |(flag, gap, kind, target)| format!("{flag}{gap}{kind} {}\n", target.unwrap_or_default()),
    );
    weighted(0.3, vec(line, 0..5)).prop_map(|lines| {
        lines.map_or("-server KNOWN\n-client IGNORE\n".into(), |lines| lines.concat())
    })
}

fn argument_file() -> impl Strategy<Value = String> {
    // A comment gets a line of its own, since one that touches an argument is a listed difference.
    let pieces = &[
        "-Da",
        "-Db",
        "t",
        " ",
        "\t",
        "\n",
        "\r\n",
        "\x0c",
        "\x0b",
        "\"",
        "'",
        "\\",
        "\\n",
        "\\\n",
        "é",
        "x\n#c\"\n",
        "@g",
    ];
    prop_oneof![text(pieces, 12), vec(word(), 0..4).prop_map(|words| words.join("\n"))]
        .prop_map(|text| text + "\n")
}

fn manifest() -> impl Strategy<Value = String> {
    let line = select(
        &[
            "Main-Class: A",
            "splashscreen-image: i",
            "SplashScreen-Image: ",
            "JRE-Version: 1.7",
            "A: b",
            " c",
            " ",
            "",
            "A:",
            "A",
            ": ",
            "A: \0",
        ][..],
    );
    vec((line, select(&["\n", "\r\n", "\r"][..])), 0..5)
        .prop_map(|lines| lines.iter().flat_map(|&(line, end)| [line, end]).collect())
}

fn launch() -> impl Strategy<Value = Launch> {
    let program = select(&["java", "java", "java", "javac", "jar"][..]);
    let module = weighted(0.1, select(vec![vec!["-m", "m/A"], vec!["--module=m"], vec!["-m"]]));
    (
        program,
        vec(word(), 0..6),
        module,
        variables(),
        jvm_cfg(),
        [argument_file(), argument_file()],
        manifest(),
        any::<bool>(),
    )
        .prop_map(
            |(
                program,
                mut args,
                module,
                variables,
                jvm_cfg,
                argument_files,
                manifest,
                deflated,
            )| {
                // Last, since what follows a module is a listed difference.
                args.extend(module.into_iter().flatten().map(String::from));
                Launch { program, args, variables, jvm_cfg, argument_files, manifest, deflated }
            },
        )
}

impl Launch {
    /// Whether this may be one of the listed differences, judged by the arguments that stock saw.
    fn is_listed(&self, jdk: &Jdk, stock: &str) -> bool {
        let args: Vec<_> = stock
            .lines()
            .filter_map(|line| Some(line.strip_prefix("argv[")?.split_once("] = ")?.1))
            .collect();
        let is_class_path =
            |arg: &str| ["-cp", "-classpath"].contains(&arg) || arg.starts_with("--class-path");
        let bare = args.iter().map(|arg| arg.strip_prefix("-J").unwrap_or(arg));
        let class_path_after_mode = bare.skip_while(|arg| *arg != "-jar").any(is_class_path);
        let before_j_option =
            args.iter().skip_while(|arg| !is_class_path(arg)).any(|arg| arg.starts_with("-J"));
        (class_path_after_mode && (11..25).contains(&jdk.feature))
            || (before_j_option && self.program == "javac")
    }
}

/// A copy of a JDK whose VMs and splash library are fakes.
fn faked_copy(jdk: &Jdk, side: Side, folder: &Path) -> (PathBuf, PathBuf) {
    let prefix = folder.join(jdk.prefix(side).file_name().unwrap());
    succeed(Command::new("cp").arg("-al").arg(jdk.prefix(side)).arg(&prefix));
    let home = jdk.home_in(&prefix);
    let (lib, splash) =
        if jdk.feature == 8 { ("jre/lib/amd64", "splash8.so") } else { ("lib", "splash.so") };
    let lib = home.join(lib);
    for linked in ["jvm.cfg", "server/libjvm.so", "libsplashscreen.so"] {
        fs::remove_file(lib.join(linked)).unwrap();
    }
    for (fake, place) in [
        ("libjvm.so", "server/libjvm.so"),
        ("libjvm.so", "a/libjvm.so"),
        (splash, "libsplashscreen.so"),
    ] {
        write(lib.join(place), fs::read(fixtures::FOLDER.join("fake").join(fake)).unwrap());
    }
    (home, lib)
}

fn compare(jdk: &Jdk) {
    let folder = temporary_folder();
    let work = folder.path();
    let copies = [Side::Stock, Side::Ours].map(|side| faked_copy(jdk, side, work));
    ["lib/1.jar", "lib/2.jar", "Hello.java"].iter().for_each(|name| write(work.join(name), ""));
    let setting =
        |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let (cases, seed) = (setting("GENERATED_CASES", 1500), setting("GENERATED_SEED", 1));
    let config = Config {
        cases,
        max_global_rejects: cases,
        rng_seed: RngSeed::Fixed(seed.into()),
        failure_persistence: None,
        ..Config::default()
    };
    let result = TestRunner::new(config).run(&launch(), |launch| {
        let jar = Zip { deflated: launch.deflated, ..Zip::default() }
            .with_manifest(&*launch.manifest)
            .with("i", "image.");
        write(work.join("a.jar"), jar.bytes());
        ["f", "g"]
            .iter()
            .zip(&launch.argument_files)
            .for_each(|(name, text)| write(work.join(name), text));
        let [stock, ours] = copies.each_ref().map(|(home, lib)| {
            write(lib.join("jvm.cfg"), &launch.jvm_cfg);
            let mut command = Command::new(home.join("bin").join(launch.program));
            command.args(&launch.args).current_dir(work).env_clear().envs(launch.variables.clone());
            normalised(
                &command.env("_JAVA_LAUNCHER_DEBUG", "1").env("JLI_HINTS", "off").output().unwrap(),
            )
        });
        let found = difference(&stock, &ours);
        prop_assume!(found.is_none() || !launch.is_listed(jdk, &stock));
        found.map_or(Ok(()), |difference| Err(TestCaseError::fail(format!("\n{difference}"))))
    });
    result.unwrap_or_else(|error| panic!("{}", error));
}

#[test]
fn jdk_8() {
    compare(&JDK_8);
}

#[test]
fn jdk_17() {
    compare(&JDK_17);
}

#[test]
fn jdk_25() {
    compare(&JDK_25);
}
