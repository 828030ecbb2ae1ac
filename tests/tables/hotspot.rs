//! HotSpot's options, logs and lists, as the start-up cache reads and writes them.

use std::path::PathBuf;

use bstr::ByteSlice;
use jli_core::command::vm_options::{GivenBy, VmOptions};
use jli_core::hotspot::allowed::obstacles;
use jli_core::hotspot::class_list::{Directive, Lambda};
use jli_core::hotspot::layout::{default_archive, is_heap_below, options_for};
use jli_core::hotspot::load_log::{Load, LoadedFrom, Loader, loads_in};
use jli_core::hotspot::options::drop_inherited;
use jli_core::release::{JDK_25, NEWEST, Release, Version};
use jli_core::text::Bytes;

const WIDE_POINTERS: &str = "-XX:-UseCompressedOops";
const COMPACT_HEADERS: &str = "-XX:+UseCompactObjectHeaders";
const FIRST_MARK: &str = "-XX:ExtraSharedClassListFile=jli-start-begin";
const LAST_MARK: &str = "-XX:ExtraSharedClassListFile=jli-start-end";

fn culprit(words: &str, given_by: GivenBy) -> Option<String> {
    obstacles(&VmOptions::of_words(words, given_by), Version::latest(25), &JDK_25.start)
        .first()
        .map(|name| name.as_bstr().to_string())
}

#[test]
fn what_is_not_listed_stands_in_the_way() {
    for option in [
        "-XX:+NewInSomeRelease",
        "-XX:-UseSharedSpaces",
        "-XX:SharedArchiveFile=PerfDisableSharedMem",
        "-javaagent:a.jar",
        "-Xnew",
        "--new=x",
        "--patch-module=a=b",
        "-Djdk.new=secret",
        "-Djdk.internal.lambda.dumpProxyClasses=x",
        "-Djava.security.manager=Own",
        "-verbose",
        "-Xlog",
        "-Xlog:gc,class+load",
        "-Xlog:all=warning:file=x",
    ] {
        let found = culprit(&format!("-Xmx1g -Down=1 {option}"), GivenBy::Launcher);
        assert_eq!(found.as_deref(), option.split('=').next());
    }
}

#[test]
fn protocol_handlers_need_an_update_that_opens_jars_in_order() {
    let options = VmOptions::of_words("-Djava.protocol.handler.pkgs=a", GivenBy::Launcher);
    for (feature, first_good) in [(11, 25), (17, 13), (21, 2)] {
        let is_allowed = [first_good - 1, first_good].map(|update| {
            let version = Version::new(feature, update);
            obstacles(&options, version, &Release::of(version).unwrap().start).is_empty()
        });
        assert_eq!(is_allowed, [false, true], "{feature}");
    }
}

#[test]
fn a_built_in_option_must_be_harmless_in_the_builder() {
    for option in ["-XX:OnError=page-me", "-Dcom.sun.management.jmxremote"] {
        assert!(culprit(option, GivenBy::Runtime).is_some(), "{option}");
        assert!(culprit(option, GivenBy::Launcher).is_none(), "{option}");
    }
    assert_eq!(culprit("-XX:+UseParallelGC -Dx=y -Xmx1g", GivenBy::Runtime), None);
}

#[test]
fn a_lambda_names_all_its_classes() {
    let line = "@lambda-proxy a/A get (La/Held;)La/Face; ()La/Any; REF_invokeStatic a/B make \
                    (La/Held;)[La/Made; ()La/Any; 7 1 a/Marker 1 ()La/Bridged;";
    let named = ["a/Held", "a/Face", "a/Any", "a/Held", "a/Made", "a/Any", "a/Bridged"];
    let expected = Lambda {
        caller: b"a/A",
        target: b"a/B",
        interfaces: vec![b"a/Face", b"a/Marker"],
        named: named.map(str::as_bytes).into(),
    };
    assert_eq!(Directive::parse(line.as_bytes()), Some(Directive::Lambda(expected)));
    for unknown in ["@new a/A", "@lambda-proxy a/A get ()La/Face;", "@cp"] {
        assert_eq!(Directive::parse(unknown.as_bytes()), None, "{unknown}");
    }
}

#[test]
fn the_default_archive_is_named_for_what_departs_from_the_release() {
    for (release, given, name) in [
        (&JDK_25, "-XX:-UseCompactObjectHeaders", Some("classes.jsa")),
        (&JDK_25, "-XX:+UseCompactObjectHeaders -Xmx40g", Some("classes_nocoops_coh.jsa")),
        (NEWEST, "-XX:+UseCompactObjectHeaders", Some("classes.jsa")),
        (NEWEST, "-XX:-UseCompactObjectHeaders", Some("classes_nocoh.jsa")),
        (NEWEST, "-XX:-CompactStrings", None),
    ] {
        let options = options_for(&VmOptions::of_words(given, GivenBy::Launcher), &release.start);
        assert_eq!(default_archive(&options), name.map(PathBuf::from), "{given}");
    }
}

#[test]
fn only_what_changes_the_layout_counts() {
    for (given, expected) in [
        ("-Xmx31g -XX:+UseSerialGC -XX:+UseCompressedOops -XX:+CompactStrings", ""),
        ("-XX:-CompactStrings -XX:+CompactStrings -XX:ObjectAlignmentInBytes=8", ""),
        ("-XX:MaxRAM=40g -XX:MaxRAMPercentage=75.0", ""),
        ("-Xmx40g -Xmx1g", ""),
        ("-Xmx32g", WIDE_POINTERS),
        ("-Xms33g", WIDE_POINTERS),
        ("-XX:MaxRAM=64g -XX:MaxRAMPercentage=75", WIDE_POINTERS),
        ("-XX:+UseZGC", WIDE_POINTERS),
        ("-Xmx40g -XX:ObjectAlignmentInBytes=16", "-XX:ObjectAlignmentInBytes=16"),
        (COMPACT_HEADERS, COMPACT_HEADERS),
    ] {
        let options =
            options_for(&VmOptions::of_words(given, GivenBy::Launcher), &JDK_25.start).join(&b' ');
        assert_eq!(String::from_utf8(options).unwrap(), expected, "{given}");
    }
}

#[test]
fn a_small_heap_is_foreseen() {
    for (given, is_small) in [
        ("-Xmx63m", true),
        ("-Xms8m -Xmx64m -XX:MaxRAM=100m", false),
        ("-XX:MaxRAM=127m", true),
        ("-XX:MaxRAM=128m -XX:MaxRAMPercentage=10", false),
        ("-XX:MaxRAM=200m -XX:MinRAMPercentage=25", true),
        ("-XX:MaxRAM=100m -Xms80m", false),
    ] {
        let options = VmOptions::of_words(given, GivenBy::Launcher);
        assert_eq!(is_heap_below(64 << 20, &options, &JDK_25.start), is_small, "{given}");
    }
}

fn left_of(options: &str) -> String {
    let options = options.replace('[', FIRST_MARK).replace(']', LAST_MARK);
    let mut options = options.split(' ').map(Bytes::from).collect();
    drop_inherited(&mut options, &JDK_25.start);
    String::from_utf8(options.join(&b' ')).unwrap()
}

#[test]
fn a_child_keeps_its_own_flags_on_both_sides() {
    let own = "-XX:+UnlockDiagnosticVMOptions -XX:TieredStopAtLevel=1";
    let inherited = "[ -XX:TieredStopAtLevel=1 -XX:SharedArchiveFile=/c/1.jli-start ]";
    assert_eq!(left_of(&format!("{own} {inherited} {own}")), format!("{own} {own}"));
}

#[test]
fn a_flag_that_was_put_among_ours_stays() {
    assert_eq!(
        left_of("[ -XX:TieredStopAtLevel=1 -Dx -XX:DumpLoadedClassList=/proc/1/fd/5 ]"),
        "-Dx"
    );
}

#[test]
fn without_both_marks_only_the_archive_goes() {
    let options = "[ -XX:TieredStopAtLevel=1 -XX:SharedArchiveFile=/c/1.jli-start -Dx=a.jli-start";
    assert_eq!(left_of(options), "-XX:TieredStopAtLevel=1 -Dx=a.jli-start");
}

#[test]
fn half_a_line_is_no_class() {
    let app = "for instance a 'jdk/internal/loader/ClassLoaders$AppClassLoader'{0x8}";
    let whole =
        format!("a.A source: file:/a.jar\n klass: 0x1 loader: [{app}] bytes: 9 checksum: 00ff\n");
    let log = whole.repeat(2);
    let (name, source) = ("a/A".into(), LoadedFrom::Url(b"file:/a.jar"));
    let expected = Load { name, loader: Loader::Application, source, bytes: Some((9, 255)) };
    assert_eq!(Vec::from_iter(loads_in(log.trim_end().as_bytes())), [expected]);
}
