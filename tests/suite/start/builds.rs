//! The JVMs of a build hit, and leave no litter.

use crate::site::{APP, Run, Site, assert_has};
use crate::support::jdk::{Jdk, Side};
use crate::support::zip::Zip;
use crate::support::{cache, deployed, write};

fn with_libraries(jdk: &'static Jdk) -> Site {
    let site = Site::new(jdk);
    write(site.path("lib.jar"), deployed::whole_program("lib", "").bytes());
    site
}

/// Surefire names the class path in the manifest of a new jar each time.
fn a_test_jvm_hits_from_its_second_run(jdk: &'static Jdk) {
    let site = with_libraries(jdk);
    let launch = |run: u8| {
        write(site.path("classes/c/C.class"), deployed::class("c.C", &run.to_string()));
        let manifest = format!(
            "Main-Class: main.Main\nRun: {run}\nClass-Path: {0}/absent/\n  {0}/classes/\n  lib.jar\n",
            site.name()
        );
        write(
            site.path(&format!("booter{run}.jar")),
            Zip::default().with_manifest(manifest).bytes(),
        );
        format!("-jar booter{run}.jar use=a.A use=c.C")
    };
    site.shell(&format!("java {}; rm booter1.jar", launch(1))).prints();
    site.settle();
    site.assert_archived("lib.jar", &launch(2));
    assert_has(&site.equals_stock(&launch(3)), "use=c.C: [mark:3,");
    assert_eq!(site.settle().len(), 1);
}

/// So many classes are worth an archive.
const LARGE: usize = 150;

fn large_jar(edition: u8) -> Zip {
    let mark = edition.to_string();
    (0..LARGE).fold(deployed::jar(&["c.C"], &mark), |jar, number| {
        let name = format!("c/N{number}");
        jar.with(
            &format!("{name}.class"),
            deployed::with_constant(&deployed::class("c.C$Late", &mark), "c/C$Late", &name),
        )
    })
}

fn a_jar_that_keeps_changing_is_treated_like_a_folder(jdk: &'static Jdk) {
    for keeps_name in [true, false] {
        let site = with_libraries(jdk);
        let mut args = String::new();
        for run in 0..10 {
            let name = if keeps_name { "own.jar".into() } else { format!("own{run}.jar") };
            write(site.path(&name), large_jar(run).bytes());
            let uses: String = (0..LARGE).map(|number| format!(" new=c.N{number}")).collect();
            args = format!("-cp {name}:lib.jar main.Main use=a.A use=c.C{uses}");
            if run >= 2 {
                site.assert_archived("lib.jar", &args);
            }
            assert_has(&site.java(&args).prints(), &format!("use=c.C: [mark:{run},"));
            site.settle();
        }
        let sizes = Vec::from_iter(site.settle().iter().map(|entry| entry.size()));
        assert!(sizes.len() == 2 && sizes.iter().sum::<u64>() < 60 << 20, "{sizes:?}");
        // Once it stays as it is, it earns an archive again.
        for _ in 0..3 {
            site.java(&args).prints();
            site.settle();
        }
        site.assert_archived(if keeps_name { "own.jar" } else { "own9.jar" }, &args);
    }
}

fn entries_without_a_jdk_or_a_use_go_by_themselves(jdk: &'static Jdk) {
    let mut site = Site::with_own_jdk(jdk, Side::Ours);
    site.warm(APP);
    site.home = jdk.home(Side::Ours);
    site.warm(&format!("-Xmx40g {APP}"));
    let unused = site.settle().remove(0).folder;
    site.warm(APP);
    site.shell(&format!("rm -r jdk; touch -d '31 days ago' {} cache/*", unused.display())).prints();
    site.java(APP).says("using");
    crate::support::wait_until(|| cache::entries(&site.cache()).len() == 1);
    site.java(APP).says("using");
}

fn a_launch_that_does_not_reach_its_main_class_leaves_no_entry(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    for args in ["-cp a.jar Absent", "-Xss1k -jar a.jar", "-Xmx1 -jar a.jar"] {
        assert_has(&site.java(args).outcome(), "exit status: 1");
        assert_has(&site.words("jli cache list").prints(), ": 0 entries");
    }
}

on_jdks! {
    a_test_jvm_hits_from_its_second_run: JDK_11, JDK_25;
    a_jar_that_keeps_changing_is_treated_like_a_folder: JDK_21;
    entries_without_a_jdk_or_a_use_go_by_themselves: JDK_21;
    a_launch_that_does_not_reach_its_main_class_leaves_no_entry: JDK_21;
}
