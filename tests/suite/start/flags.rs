//! The user's flags win over ours, and a child JVM does not keep ours.

use crate::site::{APP, Run, Site, VERSION_ONE, assert_has, fixture};
use crate::support::jdk::{Jdk, Side};
use crate::support::{deployed, fixtures, image, write};

const OPTIONS: &str = "-jar a.jar options";

fn some_flags_rule_out_an_archive_wherever_they_stand(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    for flag in ["-Xshare:off", "-Xbootclasspath/a:x", "-verbose:class", "-XX:+PrintVMOptions"] {
        let reason = format!("the user's {flag} wins");
        site.java(&format!("{flag} {APP}")).says(&reason);
        for variable in ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"] {
            site.java(APP).env(variable, flag).says(&reason);
        }
    }
}

fn a_service_without_a_perf_data_file_gets_its_archive(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let launch = format!("-XX:+PerfDisableSharedMem {APP}");
    site.learn(&launch);
    assert_eq!(site.explain(&launch)["hit"], true);
    assert_has(&site.equals_stock(&launch), VERSION_ONE);
}

fn reports_are_as_on_stock(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    site.learn(APP);
    assert_has(&site.equals_stock("-version"), "Runtime Environment");
    assert_has(&site.equals_stock(&format!("-showversion {APP}")), VERSION_ONE);
}

fn quick_gives_way_in_the_areas_that_the_user_tunes(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    for (flag, has_c1_only, has_serial) in [
        ("-Dx", true, true),
        ("-XX:+UseParallelGC", true, false),
        ("-Xmx1g", true, false),
        ("-XX:+TieredCompilation", false, true),
    ] {
        let mut java = site.java(&format!("-Xshare:auto {OPTIONS}"));
        let options = java.env("JLI_START", "quick").env("JAVA_TOOL_OPTIONS", flag).outcome();
        let found = ["TieredStopAtLevel=1", "+UseSerialGC"].map(|ours| options.contains(ours));
        assert_eq!(found, [has_c1_only, has_serial], "{options}");
    }
}

fn a_large_array_fits_the_users_heap(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    write(site.path("app.jar"), deployed::whole_program("", "").bytes());
    let as_on_a_server = "-XX:ActiveProcessorCount=2 -Xmx100m -jar app.jar allocate=80";
    assert_has(&site.equals_stock(as_on_a_server), "allocate=80: 83886080");
}

fn huge_pages_are_asked_for_only_where_they_help(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let script = r#"
        mount -t tmpfs none /sys
        asks() { echo "$1 $(java -Xshare:auto -jar a.jar options | grep -c '^\[.*+UseTransparentHuge')"; }
        pages=/sys/kernel/mm/transparent_hugepage balloons=/sys/bus/virtio/drivers/virtio_balloon
        asks absent; mkdir -p $pages
        for mode in always never madvise; do echo "[$mode]" >$pages/enabled; asks $mode; done
        mkdir -p $balloons/virtio3; touch $balloons/uevent
        for bits in 11111011 00000100; do echo $bits >$balloons/virtio3/features; asks $bits; done"#;
    assert_has(
        &site.isolated("--mount", script).env("JLI_START", "quick").outcome(),
        "absent 0\nalways 0\nnever 0\nmadvise 1\n11111011 1\n00000100 0\n",
    );
}

fn the_options_built_into_an_image_win(jdk: &'static Jdk) {
    let mut site = Site::new(jdk);
    site.home = image::home(jdk, Side::Ours, "-XX:+UseParallelGC");
    site.learn(APP);
    assert_eq!(site.java(APP).env("JLI_START", "quick").prints(), VERSION_ONE);
    site.home = image::home(jdk, Side::Ours, "-XX:SharedArchiveFile=own.jsa");
    site.java(APP).says("the user's -XX:SharedArchiveFile wins");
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
        assert_eq!(site.settle().len(), 1);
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

on_jdks! {
    some_flags_rule_out_an_archive_wherever_they_stand: JDK_8, JDK_25;
    a_service_without_a_perf_data_file_gets_its_archive: JDK_8, JDK_11, JDK_17, JDK_21, JDK_25;
    reports_are_as_on_stock: JDK_11;
    quick_gives_way_in_the_areas_that_the_user_tunes: JDK_8, JDK_11, JDK_25;
    a_large_array_fits_the_users_heap: JDK_11, JDK_25;
    huge_pages_are_asked_for_only_where_they_help: JDK_8, JDK_25;
    the_options_built_into_an_image_win: JDK_17, JDK_21;
    a_child_drops_exactly_our_flags: JDK_8, JDK_11, JDK_25;
    a_childs_own_archive_options_do_not_keep_ours_alive: JDK_25;
}
