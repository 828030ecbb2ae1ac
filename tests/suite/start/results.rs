//! An archive is used, and a program does the same with it as without.

use std::fs;

use crate::site::{APP, Run, Site, VERSION_ONE, assert_has, fixture};
use crate::support::jdk::Jdk;
use crate::support::{deployed, write};

fn recording_and_using_change_neither_output_nor_status(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    assert_eq!(site.java(APP).prints(), VERSION_ONE);
    site.settle();
    assert_has(&site.equals_stock(APP), VERSION_ONE);
    assert_has(&site.equals_stock("-jar a.jar exit 3"), "exit status: 3");
    let archive = site.archive();
    assert_has(&site.java("-jar a.jar archive").prints(), archive.to_str().unwrap());
}

fn a_tool_gets_an_archive(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    write(site.path("Hello.java"), fixture("Hello.java"));
    let javac = || site.words("javac -d . Hello.java");
    javac().prints();
    site.settle();
    fs::remove_file(site.path("Hello.class")).unwrap();
    javac().says("using");
    assert_eq!(site.stock("Hello").prints(), "hello 0\n");
}

fn by_default_nothing_touches_the_cache(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let mut traced = site.words(&format!("strace -f -o trace -e trace=%file java {APP}"));
    assert_eq!(traced.env_remove("JLI_START").prints(), VERSION_ONE);
    let trace = fs::read_to_string(site.path("trace")).unwrap();
    assert!(trace.contains("a.jar") && !trace.contains(site.cache().to_str().unwrap()));
}

fn an_archived_class_can_be_patched_before_its_use(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    write(site.path("app.jar"), deployed::whole_program("one", "").bytes());
    let program = "--add-opens=java.base/java.lang=ALL-UNNAMED -jar app.jar";
    site.learn(&format!("{program} use=b.B"));
    let result = site.equals_stock(&format!("{program} patch=a.A use=b.B"));
    assert_has(&result, "use=b.B: [mend:onemark:one,");
}

fn a_sealed_package_stays_sealed(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let sealed = deployed::jar(&["a.A"], "one").with_manifest("Sealed: true\n");
    write(site.path("sealed.jar"), sealed.bytes());
    write(site.path("app.jar"), deployed::whole_program("two", "").bytes());
    let program = "-cp sealed.jar:app.jar main.Main";
    site.learn(&format!("{program} use=a.A$Late"));
    for order in ["use=a.A use=a.A$Late", "use=a.A$Late use=a.A"] {
        assert_has(&site.equals_stock(&format!("{program} {order}")), "sealing violation");
    }
}

fn a_linked_jar_keeps_its_code_source(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    write(site.path("store/real.jar"), deployed::jar(&["a.A"], "one").bytes());
    site.link("link.jar", "store/real.jar");
    let main = deployed::jar(&deployed::MAIN, "");
    write(site.path("app.jar"), main.with_manifest("Class-Path: link.jar\n").bytes());
    for (class_path, source) in [("app.jar", "/link.jar,"), ("link.jar:app.jar", "/real.jar,")] {
        let args = format!("-cp {class_path} main.Main use=a.A");
        site.learn(&args);
        assert_has(&site.equals_stock(&args), source);
    }
}

fn a_module_wins_over_the_class_path(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    write(site.path("app.jar"), deployed::whole_program("class path", "").bytes());
    write(site.path("modules/first.jar"), deployed::jar(&["a.A"], "module").bytes());
    let args = "-p modules --add-modules=first -jar app.jar use=a.A";
    site.learn(args);
    let result = site.equals_stock(args);
    assert!(result.contains("[mark:module,") && result.contains("sealed"), "{result}");
}

fn options_that_once_clashed_with_the_archive_work(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    site.learn(APP);
    let warning = site.equals_stock(&format!("--add-opens=java.base/no.such=ALL-UNNAMED {APP}"));
    assert_has(&warning, "WARNING: package no.such not in java.base");
    for options in [
        "-Xms16m -Xmn15m -XX:+UseParallelGC",
        "-Xmn512m -XX:ActiveProcessorCount=1",
        "--illegal-native-access=allow",
    ] {
        assert_has(&site.equals_stock(&format!("{options} {APP}")), VERSION_ONE);
        site.java(&format!("{options} {APP}")).says("using");
    }
}

/// `p.Sub` does not override the package-private method of a `p.Base` in another loader.
fn classes_of_own_loaders_stay_out(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let script = r#"
        echo 'import java.net.*; public class Host { public static void main(String[] a) throws Exception {
            ClassLoader api = new URLClassLoader(new URL[] {new URL("file:api.jar")});
            ClassLoader plugin = new URLClassLoader(new URL[] {new URL("file:plugin.jar")}, api);
            System.out.println(plugin.loadClass("p.Sub").getConstructor().newInstance()); } }' >Host.java
        echo 'package p; public class Base { String m() { return "base"; } public String toString() { return m(); } }' >Base.java
        echo 'package p; public class Sub extends Base { public String m() { return "sub"; } }' >Sub.java
        javac -nowarn -d . *.java 2>/dev/null
        jar cfe host.jar Host Host.class; jar cf api.jar p/Base.class; jar cf plugin.jar p/Sub.class"#;
    site.shell(script).env("JLI_START", "stock").prints();
    site.warm("-jar host.jar");
    site.assert_archived("host.jar", "-jar host.jar");
    assert_has(&site.equals_stock("-jar host.jar"), "\nbase\n");
}

fn a_manifest_is_read_as_java_reads_it(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    for (name, text, is_archived) in [
        ("META-INF/manifest.mf", "Implementation-Version: 7\n", true),
        (
            "META-INF/MANIFEST.MF",
            "A: b\r\n\r\nName: a/\r\nimplementation-version: \r\n 7\r\n",
            true,
        ),
        ("META-INF/MANIFEST.MF", "Implementation-Version: 7\nBuilt-By: a\nBuilt-By: b\n", false),
    ] {
        let jar = deployed::jar(&[&deployed::MAIN[..], &["a.A"]].concat(), "one").with(name, text);
        write(site.path("app.jar"), jar.bytes());
        let args =
            "-Djava.util.logging.SimpleFormatter.format=%5$s%n -cp app.jar main.Main use=a.A";
        site.warm(args);
        assert_has(&site.equals_stock(args), "open, 7,");
        let left_out = site.explain(args)["left_out"].to_string();
        assert_eq!(!left_out.contains("app.jar"), is_archived, "{left_out}");
    }
}

fn a_security_manager_may_be_installed_late(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    write(site.path("main.jar"), deployed::jar(&deployed::MAIN, "").bytes());
    write(site.path("lib.jar"), deployed::jar(&deployed::MARKED, "one").bytes());
    let args = "-cp main.jar:lib.jar main.Main guard new=a.A";
    site.warm(args);
    site.assert_archived("lib.jar", args);
    assert_has(&site.equals_stock(args), "guard: guarded\nnew=a.A: mark:one");
}

on_jdks! {
    a_security_manager_may_be_installed_late: JDK_11, JDK_17;
    a_manifest_is_read_as_java_reads_it: JDK_11, JDK_21, JDK_25;
    classes_of_own_loaders_stay_out: JDK_11, JDK_25;
    recording_and_using_change_neither_output_nor_status: JDK_11, JDK_17, JDK_21, JDK_25;
    a_tool_gets_an_archive: JDK_11, JDK_25;
    by_default_nothing_touches_the_cache: JDK_8, JDK_25;
    an_archived_class_can_be_patched_before_its_use: JDK_11, JDK_25;
    a_sealed_package_stays_sealed: JDK_11, JDK_17, JDK_25;
    a_linked_jar_keeps_its_code_source: JDK_11, JDK_25;
    a_module_wins_over_the_class_path: JDK_17, JDK_25;
    options_that_once_clashed_with_the_archive_work: JDK_25;
}
