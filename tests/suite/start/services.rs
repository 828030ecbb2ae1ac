//! The shapes in which services are deployed get an archive, and do the same with it.

use std::fs;

use crate::site::{Run, Site, assert_has, fixture};
use crate::support::deployed;
use crate::support::jdk::Jdk;
use crate::support::{cache, write};

const FOLDERS_FIRST: &str = "-cp resources:classes:libs/* main.Main";

fn with_program(jdk: &'static Jdk) -> Site {
    let site = Site::new(jdk);
    write(site.path("libs/app.jar"), deployed::whole_program("jar", "").bytes());
    write(site.path("classes/c/C.class"), deployed::class("c.C", "folder"));
    site
}

fn jars_behind_folders_are_archived(jdk: &'static Jdk) {
    let site = with_program(jdk);
    let args = format!("{FOLDERS_FIRST} use=a.A use=c.C find=c.C property=java.class.path");
    site.learn(&args);
    site.assert_archived("app.jar", &args);
    let result = site.equals_stock(&args);
    assert_has(&result, "use=c.C: [mark:folder,");
    assert_has(&result, "/classes/c/C.class, jar:file:");
    assert_has(&result, "java.class.path: resources:classes:libs/app.jar\n");
}

fn a_class_that_appears_in_a_folder_wins_over_the_archive(jdk: &'static Jdk) {
    let site = with_program(jdk);
    let args = format!("{FOLDERS_FIRST} use=a.A use=b.B");
    write(site.path("resources/application.properties"), "");
    site.learn(&args);
    write(site.path("resources/a/A.class"), deployed::class("a.A", "new"));
    assert_has(site.explain(&args)["reason"].as_str().unwrap(), "a/A.class hides");
    assert_has(&site.equals_stock(&args), "use=a.A: [mark:new,");
    site.learn(&args);
    assert_has(&site.equals_stock(&args), "use=a.A: [mark:new,");
    fs::remove_file(site.path("resources/a/A.class")).unwrap();
    assert_has(&site.equals_stock(&args), "use=a.A: [mark:jar,");
}

fn an_index_of_other_jars_is_followed_as_on_stock(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let index = "JarIndex-Version: 1.0\n\nindexed.jar\nmain\n\nother.jar\na\n\n";
    let indexed = deployed::jar(&deployed::MAIN, "").with("META-INF/INDEX.LIST", index);
    write(site.path("indexed.jar"), indexed.bytes());
    write(site.path("last.jar"), deployed::jar(&["a.A"], "last").bytes());
    let args = "-cp indexed.jar:last.jar main.Main use=a.A";
    site.learn(args);
    site.assert_archived("last.jar", args);
    write(site.path("other.jar"), deployed::jar(&["a.A"], "other").bytes());
    assert_has(&site.equals_stock(args), "[mark:other,");
}

fn arguments_and_heap_size_share_one_entry(jdk: &'static Jdk) {
    let site = with_program(jdk);
    site.learn("-Xmx64m -jar libs/app.jar use=a.A");
    for options in ["-Xmx2g", "-XX:MaxRAMPercentage=10.0", "-XX:+UseSerialGC -Dx=y"] {
        site.assert_archived("app.jar", &format!("{options} -jar libs/app.jar use=a.A find=b.B"));
    }
    assert_eq!(cache::entries(&site.cache()).len(), 1);
}

fn source_files_share_one_entry_wherever_they_run(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    write(site.path("Hello.java"), fixture("Hello.java"));
    write(site.path("elsewhere/Hello.java"), fixture("Hello.java"));
    site.learn("Hello.java");
    site.java("Hello.java").current_dir(site.path("elsewhere")).says("using");
    assert_eq!(cache::entries(&site.cache()).len(), 1);
}

fn a_fat_jar_is_told_how_to_get_an_archive(jdk: &'static Jdk) {
    let site = with_program(jdk);
    write(site.path("fat.jar"), deployed::outer_jar(&deployed::jar(&["a.A"], "one")).bytes());
    let args =
        "-Douter=fat.jar -Dspelling=file:OUTER!/BOOT-INF/INNER!/ -jar libs/app.jar nested=a.A";
    site.warm(args);
    assert_has(&site.explain(args)["left_out"].to_string(), "unpack the fat jar");
}

on_jdks! {
    a_fat_jar_is_told_how_to_get_an_archive: JDK_21;
    jars_behind_folders_are_archived: JDK_11, JDK_17, JDK_21, JDK_25;
    a_class_that_appears_in_a_folder_wins_over_the_archive: JDK_17, JDK_25;
    an_index_of_other_jars_is_followed_as_on_stock: JDK_17;
    arguments_and_heap_size_share_one_entry: JDK_11, JDK_21, JDK_25;
    source_files_share_one_entry_wherever_they_run: JDK_21;
}
