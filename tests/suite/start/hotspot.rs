//! The facts about HotSpot that `src/core/hotspot` lists.

use std::fs;

use jli_core::hotspot::is_exported;

use crate::site::{APP, PAUSE, Run, Site, assert_has};
use crate::support::jdk::{Jdk, Side};
use crate::support::zip::Zip;
use crate::support::{deployed, image, write};

const PROGRAM: &str = "-cp classes:main.jar:lib.jar main.Main";

fn with_program(jdk: &'static Jdk) -> Site {
    let site = Site::new(jdk);
    write(site.path("classes/notes"), "");
    write(site.path("main.jar"), deployed::jar(&deployed::MAIN, "").bytes());
    let lib = deployed::jar(&deployed::MARKED, "one").with_manifest("Implementation-Version: 7\n");
    write(site.path("lib.jar"), deployed::with_effects_in(lib, &site.path("effects")).bytes());
    write(site.path("agent.jar"), deployed::agent().bytes());
    site
}

fn a_dump_runs_none_of_the_users_code(jdk: &'static Jdk) {
    let site = with_program(jdk);
    site.warm(&format!("{PROGRAM} use=a.A$Caller use=c.C$Kid"));
    assert_eq!(fs::read_to_string(site.path("effects")).unwrap(), "!");
}

/// The VM compares a stand-in's mtime, which here changes after our look at it.
fn a_refusal_is_silent_and_remembered(jdk: &'static Jdk) {
    let site = with_program(jdk);
    let args = format!("{PAUSE} {PROGRAM} use=b.B property=java.class.path");
    site.warm(&format!("{PROGRAM} use=b.B"));
    let expected = site.while_paused(site.stock(&args), "");
    assert_eq!(site.while_paused(site.java(&args), "touch cache/*/*/*/0.jar"), expected);
    site.shell("touch -d @1 cache/*/*/*/0.jar").prints();
    let mut traced = site.java(&args);
    traced.env("_JAVA_LAUNCHER_DEBUG", "1");
    assert_has(&site.while_paused(traced, ""), "could not use the archive");
    site.assert_archived("lib.jar", &format!("{PROGRAM} use=b.B"));
    site.warm(&format!("{PROGRAM} use=b.B"));
    let mut traced = site.java(&args);
    traced.env("_JAVA_LAUNCHER_DEBUG", "1");
    assert_has(&site.while_paused(traced, ""), "Start-up cache: using");
}

fn the_layout_of_objects_is_foreseen(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    site.warm(APP);
    let mut choices = vec!["-Xmx31g", "-XX:+UseSerialGC -Xmx32760m"];
    choices.extend((jdk.feature < 28).then_some("-XX:MaxRAM=64g -XX:MaxRAMPercentage=75"));
    // 11 makes no archive without compressed pointers.
    if jdk.feature > 11 {
        site.warm(&format!("-XX:-UseCompressedOops {APP}"));
        choices.extend([
            "-Xmx32g",
            "-XX:+UseZGC",
            "-XX:+UseG1GC -Xmx32600m",
            "-XX:+UseG1GC -Xmx32760m",
        ]);
    }
    site.warm(&format!("--enable-preview {APP}"));
    assert_eq!(
        site.settle().len(),
        1 + usize::from(jdk.feature > 11) + usize::from(jdk.feature >= 28)
    );
    choices.push("--enable-preview");
    for options in choices {
        site.assert_archived("a.jar", &format!("{options} {APP}"));
    }
}

fn an_archived_class_has_its_jars_domain_and_package(jdk: &'static Jdk) {
    let site = with_program(jdk);
    write(
        site.path("main.jar"),
        deployed::jar(&[&deployed::MAIN[..], &["c.C", "c.C$Late"]].concat(), "").bytes(),
    );
    let args = format!("{PROGRAM} use=a.A use=c.C");
    site.warm(&args);
    site.assert_archived("lib.jar", &args);
    let result = site.equals_stock(&format!("-Xcheck:jni -Xrs {args} use=c.C$Late"));
    assert_has(&result, "/lib.jar, unsigned, open, 7, application, own domain]");
    assert_eq!(result.matches("main's domain").count(), 2);
}

fn a_jar_that_main_fetches_is_found(jdk: &'static Jdk) {
    let site = with_program(jdk);
    let with_class_path =
        deployed::jar(&deployed::MAIN, "").with_manifest("Class-Path: stale.jar fetched.jar\n");
    write(site.path("main.jar"), with_class_path.bytes());
    write(site.path("lib.jar"), deployed::jar(&["a.A", "a.A$Face"], "lib").bytes());
    let compare = |fetched: &str, download: Zip, actions: &str| {
        let args =
            format!("-cp main.jar:listed.jar:lib.jar main.Main copy=download:{fetched} {actions}");
        write(site.path("download"), download.bytes());
        let [stock, ours] = [site.stock(&args), site.java(&args)].map(|mut java| {
            let outcome = java.outcome();
            fs::remove_file(site.path(fetched)).unwrap();
            outcome
        });
        assert_eq!(ours, stock);
        assert_has(&ours, "[mark:new,");
    };
    // No recorded run has fetched anything, so the absent jars cost nothing.
    let idle = "-cp main.jar:listed.jar:lib.jar main.Main use=a.A";
    site.warm(idle);
    site.assert_archived("lib.jar", idle);
    for fetched in ["fetched.jar", "listed.jar"] {
        compare(fetched, deployed::jar(&["c.C"], "new"), "use=c.C use=a.A");
    }
    // Once one has, the fetched jar may also hide the classes of a later one.
    site.warm(&idle.replace("use=a.A", "copy=download:fetched.jar use=c.C"));
    fs::remove_file(site.path("fetched.jar")).unwrap();
    site.assert_archived("main.jar", idle);
    compare("fetched.jar", deployed::jar(&["a.A", "a.A$Face"], "new"), "use=a.A");
}

fn the_unnamed_package_is_defined_as_on_stock(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let script = r#"
        echo 'package p; public class Named { public static void main(String[] names) throws Exception {
            for (String name : names) {
                Class.forName(name);
                System.out.println(ClassLoader.getSystemClassLoader().getDefinedPackage("") != null);
            } } }' >Named.java
        echo 'public class Unnamed extends p.Named {}' >Unnamed.java
        javac -d classes *.java; jar cf app.jar -C classes ."#;
    site.shell(script).env("JLI_START", "stock").prints();
    for (main, expected) in [("p.Named", "\nfalse\ntrue\n"), ("Unnamed", "\ntrue\ntrue\n")] {
        let args = format!("-cp app.jar {main} p.Named Unnamed");
        site.warm(&args);
        site.java(&args).says("using");
        assert_has(&site.equals_stock(&args), expected);
    }
    site.assert_archived("app.jar", "-cp app.jar Unnamed");
}

/// An image has no archive of its own. Archived objects would take two regions of the heap, and on 17
/// would put `java.sql.Date` into the boot loader under these options.
fn no_object_is_archived_where_stock_has_none(jdk: &'static Jdk) {
    let mut site = Site::new(jdk);
    let script = r#"echo 'public class Dates { public static void main(String[] a) {
        System.out.println(java.sql.Date.class.getClassLoader() != null); } }' >Dates.java; javac Dates.java"#;
    site.shell(script).env("JLI_START", "stock").prints();
    site.home = image::home(jdk, Side::Ours, "-XX:+UseG1GC");
    site.warm("Dates");
    for options in [
        "-XX:G1HeapRegionSize=32m -Xmx64m",
        "-XX:AutoBoxCacheMax=20000 --add-opens=java.base/java.lang=ALL-UNNAMED",
    ] {
        let args = format!("-XX:+UseG1GC {options} Dates");
        assert_eq!(site.java(&args).prints(), "true\n");
        site.java(&args).says("using");
    }
}

fn only_exported_packages_are_taken_for_such(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let script = r#"
        echo 'public class Main { public static void main(String[] a) throws Exception {
            if (a.length == 0) {
                try { Class.forName("Inner"); } catch (Throwable error) { System.out.println(error.getClass()); }
                return;
            }
            for (var module : java.lang.module.ModuleFinder.ofSystem().findAll()) {
                var hidden = new java.util.HashSet<>(module.descriptor().packages());
                module.descriptor().exports().forEach(e -> { if (!e.isQualified()) hidden.remove(e.source()); });
                module.open().list().filter(file -> file.endsWith(".class"))
                    .filter(file -> hidden.contains(file.replaceAll("/[^/]*$", "").replace("/", ".")))
                    .forEach(System.out::println);
            } } }
            class Inner extends com.sun.tools.javac.tree.TreeScanner {}' >Main.java
        javac $EXPORT Main.java; jar cfe app.jar Main *.class"#;
    let export = "--add-exports=jdk.compiler/com.sun.tools.javac.tree=ALL-UNNAMED";
    site.shell(script).env("EXPORT", export).env("JLI_START", "stock").prints();
    let hidden = site.stock("-jar app.jar list").prints();
    assert_has(&hidden, "sun/nio/ch/Net.class");
    assert_eq!(hidden.lines().find(|class| is_exported(class.as_bytes())), None);
    site.warm(&format!("{export} -jar app.jar"));
    // 11 permits by default what later releases forbid.
    let args =
        if jdk.feature == 11 { "--illegal-access=deny -jar app.jar" } else { "-jar app.jar" };
    site.java(args).says("using");
    assert_has(&site.equals_stock(args), "IllegalAccessError");
}

fn a_class_defined_from_other_bytes_stays_out(jdk: &'static Jdk) {
    let site = with_program(jdk);
    let args = format!("--add-opens=java.base/java.lang=ALL-UNNAMED {PROGRAM} inject=a.A use=c.C");
    site.warm(&args);
    site.warm(&format!("{PROGRAM} use=b.B"));
    assert_has(&site.equals_stock(&args), "inject=a.A: [mend:one,");
    assert_has(&site.explain(&format!("{PROGRAM} use=a.A"))["left_out"].to_string(), "other bytes");
    site.assert_archived("lib.jar", &format!("{PROGRAM} use=c.C"));
}

fn jmx_starts_as_on_stock(jdk: &'static Jdk) {
    let site = with_program(jdk);
    site.warm(&format!("{PROGRAM} use=a.A"));
    let args = format!("-Dcom.sun.management.jmxremote {PROGRAM} use=a.A");
    site.assert_archived("lib.jar", &args);
    let mut running = site.java(&format!("{args} wait")).start_waiting();
    let status = site
        .words(&format!("jcmd {} ManagementAgent.status", running.id()))
        .env("JLI_START", "stock")
        .prints();
    assert_has(&status, "Agent: enabled");
    assert!(running.wait().unwrap().success());
    let broken = format!("-Dcom.sun.management.config.file=absent {PROGRAM} use=a.A");
    assert_has(&site.equals_stock(&broken), "Config file not found");
}

fn the_cache_may_go_while_a_program_runs(jdk: &'static Jdk) {
    let site = with_program(jdk);
    for (late, change, mark) in
        [("", "rm -r cache", "mark"), ("attach=agent.jar", "jli cache clear 2>/dev/null", "seen")]
    {
        let program = format!("-Djdk.attach.allowAttachSelf {PROGRAM}");
        site.warm(&format!("{program} use=a.A"));
        let result =
            site.java(&format!("{program} change {late} use=a.A")).env("CHANGE", change).outcome();
        assert!(
            result.contains("change: 0\n") && result.contains(&format!("use=a.A: [{mark}:one,")),
            "{result}"
        );
        assert!(site.settle().is_empty());
    }
    site.clear_cache();
    assert_eq!(site.shell("ls cache/*").prints(), "CACHEDIR.TAG\n");
}

fn an_agent_that_extends_the_boot_class_path_draws_no_new_warning(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    write(site.path("boot.jar"), Zip::default().with("x", "").bytes());
    let manifest =
        "Launcher-Agent-Class: main.Weaver\nAgent-Class: main.Weaver\nBoot-Class-Path: boot.jar\n";
    write(site.path("agent.jar"), deployed::whole_program("one", manifest).bytes());
    write(site.path("app.jar"), deployed::whole_program("one", "").bytes());
    for args in [
        "-jar agent.jar use=a.A",
        "-Djdk.attach.allowAttachSelf -jar app.jar attach=agent.jar use=a.A",
    ] {
        site.java(args).prints();
        site.settle();
        assert_has(&site.equals_stock(args), "[seen:one,");
    }
}

/// For the releases that `make test` leaves out.
pub fn all_facts_hold(jdk: &'static Jdk) {
    a_dump_runs_none_of_the_users_code(jdk);
    a_refusal_is_silent_and_remembered(jdk);
    the_layout_of_objects_is_foreseen(jdk);
    an_archived_class_has_its_jars_domain_and_package(jdk);
    a_jar_that_main_fetches_is_found(jdk);
    the_unnamed_package_is_defined_as_on_stock(jdk);
    only_exported_packages_are_taken_for_such(jdk);
    a_class_defined_from_other_bytes_stays_out(jdk);
    jmx_starts_as_on_stock(jdk);
}

on_jdks! {
    a_dump_runs_none_of_the_users_code: JDK_11, JDK_17, JDK_21, JDK_25;
    a_refusal_is_silent_and_remembered: JDK_11, JDK_17, JDK_21, JDK_25;
    the_layout_of_objects_is_foreseen: JDK_11, JDK_17, JDK_21, JDK_25;
    an_archived_class_has_its_jars_domain_and_package: JDK_11, JDK_17, JDK_21, JDK_25;
    a_jar_that_main_fetches_is_found: JDK_11, JDK_17, JDK_21, JDK_25;
    the_unnamed_package_is_defined_as_on_stock: JDK_11, JDK_25;
    no_object_is_archived_where_stock_has_none: JDK_11, JDK_17, JDK_21;
    only_exported_packages_are_taken_for_such: JDK_11, JDK_17, JDK_21, JDK_25;
    a_class_defined_from_other_bytes_stays_out: JDK_11, JDK_17, JDK_21, JDK_25;
    jmx_starts_as_on_stock: JDK_11, JDK_17, JDK_21, JDK_25;
    the_cache_may_go_while_a_program_runs: JDK_17, JDK_21, JDK_25;
    an_agent_that_extends_the_boot_class_path_draws_no_new_warning: JDK_11;
}
