//! `jli cache`.

use std::fs;

use crate::site::{APP, Run, Site, VERSION_ONE, assert_has};
use crate::support::jdk::{Jdk, Side};

fn a_warmed_cache_survives_an_image_layer(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let mut warm = site.words(&format!("jli cache warm -- java {APP}"));
    assert_eq!(warm.env_remove("JLI_START").prints(), VERSION_ONE);
    let list = site.words("jli cache").prints();
    assert!(list.contains("ready") && list.contains("a.jar on "), "{list}");
    site.shell("tar cf layer.tar cache a.jar; jli cache clear").prints();
    assert_has(&site.words("jli cache list").prints(), ": 0 entries");
    let script = "rm -r cache a.jar; tar xf layer.tar; mount --bind -o ro cache cache
                  java -jar a.jar archive";
    assert_has(&site.isolated("--mount", script).prints(), ".jli-start");
}

fn warming_reports_what_went_wrong(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let no_jvm = site.words("jli cache warm -- true").outcome();
    assert!(no_jvm.contains("exit status: 1") && no_jvm.contains("no JVM recorded"), "{no_jvm}");
    assert_has(&site.words("jli cache warm -- java -jar a.jar exit 3").outcome(), "exit status: 3");
}

fn warming_takes_the_installed_settings(jdk: &'static Jdk) {
    let site = Site::with_own_jdk(jdk, Side::Ours);
    let script = format!(
        "unset JLI_START JLI_CACHE_DIR
         jli install jdk --set JLI_START=cached --set JLI_CACHE_DIR=$PWD/stored
         jli cache warm -- java {APP}; java -jar a.jar archive"
    );
    assert_has(&site.shell(&script).prints(), &format!("{}/stored/", site.name()));
}

fn warming_is_not_upset_by_new_links_to_the_jdk(jdk: &'static Jdk) {
    let site = Site::with_own_jdk(jdk, Side::Ours);
    let mut warm = site.words(&format!("jli cache warm -- java {APP}"));
    let warming = std::thread::spawn(move || warm.prints());
    while !warming.is_finished() {
        fs::hard_link(site.lib().join("server/libjvm.so"), site.path("link")).unwrap();
        fs::remove_file(site.path("link")).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    assert_eq!(warming.join().unwrap(), VERSION_ONE);
    site.java(APP).says("using");
}

on_jdks! {
    a_warmed_cache_survives_an_image_layer: JDK_8, JDK_11, JDK_17, JDK_21, JDK_25;
    warming_reports_what_went_wrong: JDK_25;
    warming_takes_the_installed_settings: JDK_25;
    warming_is_not_upset_by_new_links_to_the_jdk: JDK_21;
}
