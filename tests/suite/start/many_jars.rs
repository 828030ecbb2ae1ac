//! Which jars a launch reads.

use std::fs;

use crate::site::{APP, Run, Site};
use crate::support::jdk::Jdk;
use crate::support::write;
use crate::support::zip::Zip;

/// The calls of the launcher's own thread, with the path of each descriptor.
fn traced(site: &Site, prelude: &str, args: &str) -> String {
    let script = format!("{prelude}; strace -y -o trace -e trace=pread64 java {args}");
    site.isolated("--mount", &script).prints();
    fs::read_to_string(site.path("trace")).unwrap()
}

fn two_large_projects_do_not_evict_each_others_digests(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    for (project, number) in
        ["a", "b"].into_iter().flat_map(|project| (0..600).map(move |number| (project, number)))
    {
        write(
            site.path(&format!("{project}/{number}.jar")),
            Zip::default().with("data", "").bytes(),
        );
    }
    let reads_jars = |project| {
        let calls = traced(&site, ":", &format!("-cp 'a.jar:{project}/*' Act version"));
        site.settle();
        calls.contains(&format!("/{project}/7.jar>"))
    };
    // A file is known by its times only once these can no longer stay the same.
    std::thread::sleep(std::time::Duration::from_millis(200));
    assert_eq!(["a", "b", "a", "b"].map(reads_jars), [true, true, false, false]);
}

fn a_read_only_cache_reads_no_jar_in_vain(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    site.warm(APP);
    write(site.path("data.jar"), Zip::default().with("model", vec![0; 8 << 20]).bytes());
    let calls_for_data = |main| {
        let calls = traced(
            &site,
            "mount --bind -o ro cache cache",
            &format!("-cp a.jar:data.jar {main} version || :"),
        );
        calls.matches("/data.jar>").count()
    };
    assert!((1..10).contains(&calls_for_data("Act")));
    assert_eq!(calls_for_data("Absent 2>/dev/null"), 0);
}

on_jdks! {
    two_large_projects_do_not_evict_each_others_digests: JDK_21;
    a_read_only_cache_reads_no_jar_in_vain: JDK_21;
}
