//! The user's flags win over ours, and a child JVM does not keep ours.

use jli_core::command::judged_flags;
use jli_core::command::vm_options::{GivenBy, VmOptions};
use jli_core::hotspot::allowed;
use jli_core::release::{NEWEST, Version};
use regex::Regex;

use crate::site::{APP, Run, Site, VERSION_ONE, assert_has, fixture};
use crate::support::jdk::{Jdk, Side};
use crate::support::{deployed, fixtures, image, write};

const OPTIONS: &str = "-jar a.jar options";

fn some_flags_rule_out_an_archive_wherever_they_stand(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    for flag in [
        "-Xshare:off",
        "-Xbootclasspath/a:x",
        "-verbose:class",
        "-XX:+PrintVMOptions",
        "-XX:-RestrictContended",
        "-Djdk.internal.lambda.dumpProxyClasses",
        "-Djava.nio.file.spi.DefaultFileSystemProvider",
    ] {
        let reason = format!("{flag} is not known to be harmless");
        site.java(&format!("{flag} {APP}")).says(&reason);
        for variable in ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"] {
            site.java(APP).env(variable, flag).says(&reason);
        }
    }
}

fn reports_are_as_on_stock(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    site.learn(APP);
    assert_has(&site.equals_stock("-version"), "Runtime Environment");
    assert_has(&site.equals_stock(&format!("-showversion {APP}")), VERSION_ONE);
}

fn quick_gives_way_in_the_areas_that_the_user_tunes(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    for (flag, has_c1_only, tunes_metaspace) in [
        ("-Dx", true, true),
        ("-XX:+UseParallelGC", true, true),
        ("-XX:MaxMetaspaceSize=100m", true, false),
        ("-XX:+TieredCompilation", false, true),
        ("-XX:-DoEscapeAnalysis", false, true),
        ("-XX:-PrintCodeCache", true, true),
        ("-XX:+AlwaysActAsServerClassMachine", false, true),
    ] {
        let mut java = site.java(&format!("-Xshare:auto {OPTIONS}"));
        let options = java.env("JLI_START", "quick").env("JAVA_TOOL_OPTIONS", flag).outcome();
        let found = ["TieredStopAtLevel=1", ":MetaspaceSize", "SerialGC"]
            .map(|ours| options.contains(ours));
        assert_eq!(found, [has_c1_only, tunes_metaspace && jdk.feature == 8, false], "{options}");
    }
}

fn a_large_array_fits_the_users_heap(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    write(site.path("app.jar"), deployed::whole_program("", "").bytes());
    let as_on_a_server = "-XX:ActiveProcessorCount=2 -Xmx100m -jar app.jar allocate=80";
    assert_has(&site.equals_stock(as_on_a_server), "allocate=80: 83886080");
}

fn the_options_built_into_an_image_win(jdk: &'static Jdk) {
    let mut site = Site::new(jdk);
    site.home = image::home(jdk, Side::Ours, "-XX:+UseParallelGC");
    site.learn(APP);
    assert_eq!(site.java(APP).env("JLI_START", "quick").prints(), VERSION_ONE);
    site.home = image::home(jdk, Side::Ours, "-XX:SharedArchiveFile=own.jsa");
    site.java(APP).says("-XX:SharedArchiveFile is not known");
}

fn a_child_drops_exactly_our_flags(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    write(site.path("child.jar"), fixture("jars/act.jar"));
    let own = "-XX:+UnlockDiagnosticVMOptions -XX:+UseSerialGC";
    let args = format!("{own} -jar a.jar child -XX:+PrintVMOptions -jar child.jar options");
    for _recording_and_then_using in 0..2 {
        let result = site.equals_stock(&args);
        assert_has(
            &result,
            "[-XX:+UnlockDiagnosticVMOptions, -XX:+UseSerialGC, -XX:+PrintVMOptions]",
        );
        assert_eq!(site.settle().len(), usize::from(jdk.feature > 8));
    }
}

/// A dump would overwrite our archive.
fn a_childs_own_archive_options_do_not_keep_ours_alive(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let mut java = site.java("-XX:SharedArchiveFile=/cache/1.jli-start -Xshare:dump A");
    let options = java.env("JDK_ALTERNATE_VM", fixtures::FOLDER.join("fake")).outcome();
    assert!(
        options.contains("-Xshare:dump") && !options.contains("SharedArchiveFile"),
        "{options}"
    );
}

/// Those of Maven, Gradle, Tomcat and Kafka, what containers usually get, and some of Cassandra, Trino and Keycloak.
const USUAL_OPTIONS: [&str; 6] = [
    "-Dclassworlds.conf=c -Dmaven.home=m -Dlibrary.jansi.path=j -Dmaven.multiModuleProjectDirectory=.",
    "-Xms64m -Xmx512m -XX:MaxMetaspaceSize=384m -XX:+HeapDumpOnOutOfMemoryError -Dfile.encoding=UTF-8 -ea
     -Duser.country=US -Duser.language=en -Duser.variant -Djava.io.tmpdir=/tmp --add-opens=java.base/java.util=ALL-UNNAMED
     --add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED",
    "-Djava.util.logging.config.file=absent -Djdk.tls.ephemeralDHKeySize=2048 -Dsun.io.useCanonCaches=false
     -Djava.protocol.handler.pkgs=org.apache.catalina.webresources -Djava.awt.headless=true",
    "-server -XX:+UseG1GC -XX:MaxGCPauseMillis=20 -XX:InitiatingHeapOccupancyPercent=35 -XX:MaxInlineLevel=15
     -XX:+ExplicitGCInvokesConcurrent -Xlog:gc*:file=gc.log:time,tags:filecount=10,filesize=100M
     -Dcom.sun.management.jmxremote=true -Dcom.sun.management.jmxremote.authenticate=false",
    "-XX:+UseContainerSupport -XX:MaxRAM=2g -XX:MaxRAMPercentage=75 -XX:+ExitOnOutOfMemoryError -XX:HeapDumpPath=/tmp
     -XX:+PerfDisableSharedMem -XX:+UseParallelGC -Xss1m -Xlog:disable -Xlog:all=warning:stderr
     -Djava.security.egd=file:/dev/./urandom -Djavax.net.ssl.trustStore=t -Djava.net.preferIPv4Stack=true",
    "-XX:+UseThreadPriorities -XX:+ResizeTLAB -XX:StringTableSize=1000003 -XX:PerMethodRecompilationCutoff=10000
     -XX:PerBytecodeRecompilationCutoff=10000 -XX:-OmitStackTraceInFastThrow -Djdk.nio.maxCachedBufferSize=2000000
     -Dsun.err.encoding=UTF-8 -Dsun.stdout.encoding=UTF-8 -Djdk.reflect.useDirectMethodHandle=true",
];

fn the_usual_options_hit_and_record(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    site.learn(&format!("{} {APP}", USUAL_OPTIONS[4]));
    // With a log file, only the JDK's classes are archived.
    site.warm(&format!("{} {APP}", USUAL_OPTIONS[3]));
    for options in USUAL_OPTIONS {
        let launch = format!("{options} {APP}");
        assert_eq!(site.explain(&launch)["hit"], true, "{options}");
        assert_has(&site.equals_stock(&launch), VERSION_ONE);
    }
}

pub fn each_flag_has_been_judged(jdk: &'static Jdk) {
    each_flag_of_a_compiler_has_been_judged(jdk);
    if jdk.feature > 8 {
        each_product_flag_has_been_judged(jdk);
    }
}

/// The VM says which flags are C1's, C2's or JVMCI's, the diagnostic and experimental ones included.
fn each_flag_of_a_compiler_has_been_judged(jdk: &'static Jdk) {
    let unlocking = "-XX:+UnlockDiagnosticVMOptions -XX:+UnlockExperimentalVMOptions";
    let listing =
        Site::new(jdk).stock(&format!("{unlocking} -XX:+PrintFlagsFinal -version")).outcome();
    let of_compiler = Regex::new(r"(?m)^ *\w+ (\w+) .*\{(C1|C2|JVMCI) ").unwrap();
    // These only show what a compiler does, or are marked as a compiler's by mistake.
    let others = Regex::new(
        "^(Print|Trace|Verify|DebugInlined|DebugNonSafepoints|SafepointPoll)|Archiv|Shared|Dump",
    )
    .unwrap();
    let names = Vec::from_iter(of_compiler.captures_iter(&listing).map(|row| row[1].to_owned()));
    let is_judged =
        |name: &&String| judged_flags::tunes_compilers(name.as_bytes()) || others.is_match(name);
    let unjudged = Vec::from_iter(names.iter().filter(|name| !is_judged(name)));
    assert!(names.len() > 80 && unjudged.is_empty(), "of {}: {unjudged:?}", names.len());
}

/// A flag that may change how a class is found, parsed or laid out belongs in `refused_flags.txt`, and any
/// other in `src/core/command/judged_flags` or `src/core/hotspot/allowed.rs`.
fn each_product_flag_has_been_judged(jdk: &'static Jdk) {
    let refused = Vec::from_iter(include_str!("refused_flags.txt").split_whitespace());
    let listing = Site::new(jdk).stock("-XX:+PrintFlagsFinal -version").output().unwrap().stdout;
    let listing = String::from_utf8(listing).unwrap();
    let rows =
        listing.lines().filter(|row| row.contains("product}") || row.contains("manageable}"));
    let names = Vec::from_iter(rows.map(|row| row.split_whitespace().nth(1).unwrap()));
    let is_judged_once = |name: &&&str| {
        let option = VmOptions::of_words(&format!("-XX:{name}=1"), GivenBy::Launcher);
        let is_allowed =
            allowed::obstacles(&option, Version::latest(jdk.feature), &NEWEST.start).is_empty();
        is_allowed != refused.contains(name)
    };
    let unjudged = Vec::from_iter(names.iter().filter(|name| !is_judged_once(name)));
    assert!(names.len() > 400 && unjudged.is_empty(), "of {}: {unjudged:?}", names.len());
}

fn a_log_keeps_its_decorators(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    site.warm(APP);
    let mut java = site.java("-XX:+UseSerialGC -jar a.jar archive");
    let printed = java.env("JAVA_TOOL_OPTIONS", "-Xlog:gc::tags").outcome();
    assert!(
        printed.contains("\n[gc] Using Serial\n") && printed.contains(".jli-start"),
        "{printed}"
    );
}

fn a_vm_that_dumps_gets_nothing_of_ours(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let mut ways = vec!["-Xshare:dump -XX:SharedArchiveFile=made", "-XX:ArchiveClassesAtExit=made"];
    ways.extend((jdk.feature >= 25).then_some("-XX:AOTCacheOutput=made"));
    for options in ways {
        let mut java = site.java(APP);
        java.env("JLI_START", "quick")
            .env("JAVA_TOOL_OPTIONS", options)
            .env("_JAVA_LAUNCHER_DEBUG", "1");
        let trace = java.outcome();
        assert!(!trace.contains("jli-start") && !trace.contains("TieredStop"), "{trace}");
        std::fs::remove_file(site.path("made")).expect(options);
    }
}

fn quick_keeps_the_code_cache_and_the_jit_of_vectors(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let script = r#"
        mkdir src; echo 'module m { requires jdk.management; requires jdk.incubator.vector; }' >src/module-info.java
        echo 'package p; public class Flags { public static void main(String[] a) {
            var vm = java.lang.management.ManagementFactory.getPlatformMXBean(com.sun.management.HotSpotDiagnosticMXBean.class);
            System.out.println("level " + vm.getVMOption("TieredStopAtLevel").getValue());
            System.out.println(Long.parseLong(vm.getVMOption("ReservedCodeCacheSize").getValue()) >> 20); } }' >src/Flags.java
        javac -d m src/*.java 2>/dev/null; mkdir modules; jar cf modules/m.jar -C m ."#;
    site.shell(script).env("JLI_START", "stock").prints();
    for (args, level) in [
        ("-cp m p.Flags", 1),
        ("--add-modules java.sql,jdk.incubator.vector -cp m p.Flags", 4),
        ("-p modules -m m/p.Flags", 4),
        ("-p m -m m/p.Flags", 4),
    ] {
        let printed = site.java(args).env("JLI_START", "quick").outcome();
        assert_has(&printed, &format!("level {level}\n240\n"));
    }
}

on_jdks! {
    quick_keeps_the_code_cache_and_the_jit_of_vectors: JDK_17, JDK_25;
    a_vm_that_dumps_gets_nothing_of_ours: JDK_25;
    each_flag_has_been_judged: JDK_8, JDK_11, JDK_17, JDK_21, JDK_25;
    a_log_keeps_its_decorators: JDK_17;
    the_usual_options_hit_and_record: JDK_11, JDK_17, JDK_21, JDK_25;
    some_flags_rule_out_an_archive_wherever_they_stand: JDK_11, JDK_25;
    reports_are_as_on_stock: JDK_11;
    quick_gives_way_in_the_areas_that_the_user_tunes: JDK_8, JDK_11, JDK_25;
    a_large_array_fits_the_users_heap: JDK_11, JDK_25;
    the_options_built_into_an_image_win: JDK_17, JDK_21;
    a_child_drops_exactly_our_flags: JDK_8, JDK_11, JDK_25;
    a_childs_own_archive_options_do_not_keep_ours_alive: JDK_25;
}
