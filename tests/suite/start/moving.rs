//! An archive depends on what jars hold, and not on where they lie.

use crate::site::{Run, Site, assert_has};
use crate::support::jdk::Jdk;
use crate::support::zip::Zip;
use crate::support::{cache, deployed, write};

const ACTIONS: &str = "main.Main use=a.A use=b.B use=a.A$Late property=java.class.path";

/// With `app/main.jar` and `app/lib.jar`, and their archive.
fn warmed(jdk: &'static Jdk) -> Site {
    let site = Site::new(jdk);
    write(site.path("app/main.jar"), deployed::jar(&deployed::MAIN, "").bytes());
    let lib = deployed::jar(&deployed::MARKED, "lib").with_manifest("Implementation-Version: 7\n");
    write(site.path("app/lib.jar"), lib.bytes());
    site.warm(&format!("-cp {0}/app/main.jar:{0}/app/lib.jar main.Main use=b.B", site.name()));
    site
}

fn the_same_jars_hit_wherever_they_are(jdk: &'static Jdk) {
    let site = warmed(jdk);
    let absolute = format!("Class-Path: {0}/app/main.jar\n  file:{0}/links/lib.jar\n", site.name());
    write(site.path("absolute.jar"), Zip::default().with_manifest(absolute).bytes());
    write(
        site.path("booter.jar"),
        Zip::default()
            .with_manifest("Class-Path: app/ l=%c3%a9%201/main.jar app/lib.jar\n")
            .bytes(),
    );
    let set_up = "mkdir links; ln -s ../app/lib.jar links; cp -r app 'l=é 1'; cp -r app 'v[1];%'
                  touch app/lib.jar; chmod 400 app/main.jar";
    site.shell(set_up).prints();
    for class_path in [
        "app/main.jar:app/lib.jar",
        "l=é 1/main.jar:absent:v[1];%/lib.jar/",
        "app/main.jar:app/../app/main.jar:links/lib.jar:app/lib.jar",
        "absolute.jar",
        "booter.jar",
    ] {
        let run = |mut command: std::process::Command| {
            command.args(["-cp", class_path]).args(ACTIONS.split(' ')).outcome()
        };
        let report = run(site.words("jli cache explain -- java"));
        assert!(
            report.contains("  hit: ") && report.contains("lib.jar (1 loaded): no recorded run"),
            "{report}"
        );
        assert_eq!(run(site.java("")), run(site.stock("")));
    }
}

fn order_and_new_jars_decide_as_in_java(jdk: &'static Jdk) {
    let site = warmed(jdk);
    write(site.path("other.jar"), deployed::jar(&["a.A"], "other").bytes());
    write(
        site.path("sealed.jar"),
        deployed::jar(&["a.A$Late"], "").with_manifest("Sealed: true\n").bytes(),
    );
    let variant =
        Zip::default().with("META-INF/versions/9/a/A.class", deployed::class("a.A", "for 9"));
    write(site.path("multi.jar"), variant.with_manifest("Multi-Release: true\n").bytes());
    let with_slash = Zip::default().with("a/A.class/", deployed::class("a.A", "slash"));
    write(site.path("slash.jar"), with_slash.bytes());
    let _no_builds = cache::block_builders(&site.cache());
    for (class_path, is_hit, expected) in [
        ("app/main.jar:app/lib.jar:other.jar", true, "use=a.A: [mark:lib,"),
        ("a.jar:app/main.jar:app/lib.jar", true, "use=a.A: [mark:lib,"),
        ("app/main.jar:other.jar:app/lib.jar", false, "use=a.A: [mark:other,"),
        ("slash.jar:app/main.jar:app/lib.jar", false, "use=a.A: [mark:slash,"),
        ("multi.jar:app/main.jar:app/lib.jar", false, "use=a.A: [mark:for 9,"),
        ("sealed.jar:app/main.jar:app/lib.jar", false, "sealing violation"),
        ("app/main.jar", false, "ClassNotFoundException: a.A"),
    ] {
        let args = format!("-cp {class_path} {ACTIONS}");
        assert_eq!(site.explain(&args)["hit"], is_hit, "{class_path}");
        assert_has(&site.equals_stock(&args), expected);
    }
}

fn an_unchanged_jar_costs_the_launcher_one_look(jdk: &'static Jdk) {
    let site = warmed(jdk);
    let java = "java -cp app/main.jar:app/lib.jar main.Main";
    // Without -f, strace sees only the thread that has the launcher's own work.
    site.shell(&format!("{java}; strace -o trace -e trace=%file {java}")).prints();
    let calls =
        site.shell("grep -v execve trace | grep -e app/lib.jar -e jli-start | cut -c1-4").prints();
    assert_eq!(calls, "stat\nstat\n");
}

on_jdks! {
    the_same_jars_hit_wherever_they_are: JDK_11, JDK_17, JDK_21, JDK_25;
    order_and_new_jars_decide_as_in_java: JDK_11, JDK_25;
    an_unchanged_jar_costs_the_launcher_one_look: JDK_21;
}
