//! The facts about HotSpot that `src/core/hotspot` lists.

use std::fs;

use jli_core::hotspot::is_exported;

use crate::site::{APP, Run, Site, assert_has};
use crate::support::jdk::Jdk;
use crate::support::zip::Zip;
use crate::support::{deployed, write};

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

/// The VM compares the boot class path too, which this agent extends before the archive is mapped.
fn a_refusal_is_silent_and_remembered(jdk: &'static Jdk) {
    let site = with_program(jdk);
    deployed::write_agent_with_boot_jar(&site.path(""));
    site.warm(&format!("{PROGRAM} use=b.B"));
    let args = format!("-javaagent:agent.jar {PROGRAM} use=b.B property=java.class.path");
    assert_has(site.explain(&args)["reason"].as_str().unwrap(), "the VM refused");
    assert_has(&site.equals_stock(&args), "seen:boot");
    site.java(&args).says("has not worked for this launch");
    site.assert_archived("lib.jar", &format!("{PROGRAM} use=b.B"));
}

fn the_layout_of_objects_is_foreseen(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    site.warm(APP);
    site.warm(&format!("-XX:-UseCompressedOops {APP}"));
    let mut choices = vec!["-Xmx31g", "-Xmx32g", "-XX:MaxRAM=64g -XX:MaxRAMPercentage=75"];
    choices.extend((jdk.feature > 11).then_some("-XX:+UseZGC"));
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

fn agents_find_the_real_class_path(jdk: &'static Jdk) {
    let site = with_program(jdk);
    site.warm(&format!("{PROGRAM} use=a.A use=main.Weaver"));
    let agent = "-javaagent:agent.jar=a.A";
    for (option, variable) in [(agent, "-Dx"), ("", agent)] {
        let args = format!("{option} {PROGRAM} use=a.A");
        let [stock, ours] = [site.stock(&args), site.java(&args)]
            .map(|mut java| java.env("JAVA_TOOL_OPTIONS", variable).outcome());
        assert!(
            ours == stock && ours.contains("/lib.jar on classes:main.jar:lib.jar\n"),
            "{stock}{ours}"
        );
        let mut explain = site.words(&format!("jli cache explain -- java {args}"));
        let report = explain.env("JAVA_TOOL_OPTIONS", variable).outcome();
        assert!(report.contains("  hit: ") && !report.contains("main.jar ("), "{report}");
    }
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
    for (options, late, change) in [
        ("-javaagent:agent.jar", "", "rm -r cache"),
        ("-Djdk.attach.allowAttachSelf", "attach=agent.jar", "jli cache clear 2>/dev/null"),
    ] {
        site.warm(&format!("{PROGRAM} use=a.A"));
        let mut java = site.java(&format!("{options} {PROGRAM} change {late} use=a.A"));
        let result = java.env("CHANGE", change).outcome();
        assert!(
            result.contains("change: 0\n") && result.contains("use=a.A: [seen:one,"),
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

on_jdks! {
    a_dump_runs_none_of_the_users_code: JDK_11, JDK_17, JDK_21, JDK_25;
    a_refusal_is_silent_and_remembered: JDK_17, JDK_21, JDK_25;
    the_layout_of_objects_is_foreseen: JDK_17, JDK_21, JDK_25;
    an_archived_class_has_its_jars_domain_and_package: JDK_11, JDK_17, JDK_21, JDK_25;
    only_exported_packages_are_taken_for_such: JDK_11, JDK_17, JDK_21, JDK_25;
    a_class_defined_from_other_bytes_stays_out: JDK_11, JDK_17, JDK_21, JDK_25;
    agents_find_the_real_class_path: JDK_17, JDK_21, JDK_25;
    jmx_starts_as_on_stock: JDK_11, JDK_17, JDK_21, JDK_25;
    the_cache_may_go_while_a_program_runs: JDK_17, JDK_21, JDK_25;
    an_agent_that_extends_the_boot_class_path_draws_no_new_warning: JDK_11;
}
