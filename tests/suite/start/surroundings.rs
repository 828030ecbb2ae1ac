//! A cache that is damaged, unsafe or gone, and a process that lacks what others have.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{FileExt, PermissionsExt};

use crate::site::{APP, PAUSE, Run, Site, VERSION_ONE, is_root};
use crate::support::jdk::{Jdk, Side};
use crate::support::zip::Zip;
use crate::support::{cache, deployed, fixtures, write};

fn damaged_files_are_replaced(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    site.learn(APP);
    let writable = |path| {
        fs::set_permissions(&path, Permissions::from_mode(0o600)).unwrap();
        File::options().write(true).open(path).unwrap()
    };
    let damages: [&dyn Fn(); 5] = [
        &|| writable(site.archive()).set_len(100_000).unwrap(),
        &|| writable(site.archive()).write_all_at(&[7; 4096], 1 << 20).unwrap(),
        &|| writable(site.archive().with_file_name("0.jar")).write_all_at(b"x", 99).unwrap(),
        &|| fs::remove_file(site.archive().with_file_name("0.jar")).unwrap(),
        &|| writable(site.settle()[0].folder.join("index")).set_len(50).unwrap(),
    ];
    for damage in damages {
        damage();
        assert_eq!(site.explain(APP)["hit"], false);
        assert_eq!(site.java(APP).prints(), VERSION_ONE);
        site.settle();
        site.assert_archived("a.jar", APP);
    }
}

fn each_file_of_an_entry_must_be_plain_and_trusted(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    site.warm(APP);
    site.shell("cp -a cache good").prints();
    let sudo = if is_root() { "" } else { "sudo" };
    let give_away = format!("{sudo} chown 65534 $f");
    for file in ["*/", "*/index", "*/*/", "*/*/0.jar", "*/*/*.jli-start"] {
        for spoil in
            ["chmod o+w $f", &give_away, "mv $f moved; ln -s $PWD/moved $f", "rm -r $f; mkfifo $f"]
        {
            site.shell(&format!("f=$(echo cache/*/{file}); f=${{f%/}}; {spoil}")).prints();
            assert_eq!(site.explain(APP)["hit"], false, "{spoil} for {file}");
            site.shell(&format!("{sudo} rm -rf cache moved; cp -a good cache")).prints();
        }
    }
    assert_eq!(site.explain(APP)["hit"], true);
}

fn jars_are_not_opened_ahead_without_descriptors_for_them(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    write(site.path("main.jar"), deployed::jar(&deployed::MAIN, "").bytes());
    (0..200).for_each(|index| {
        write(site.path(&format!("lib/{index}.jar")), Zip::default().with("x", "").bytes())
    });
    write(site.path("far.jar"), deployed::jar(&["a.A"], "far").bytes());
    let program = "-cp main.jar:lib/*:far.jar main.Main";
    site.warm(&format!("{program} use=a.A"));
    site.assert_archived("far.jar", &format!("{program} use=a.A"));
    let limited = || site.shell(&format!("ulimit -n 128; java {program} property=path.separator"));
    assert_eq!(limited().prints(), "property=path.separator: :\n");
    limited().says("too few files");
}

fn only_tested_releases_get_an_archive(jdk: &'static Jdk) {
    let site = Site::with_own_jdk(jdk, Side::Ours);
    let (script, reason) = match jdk.feature {
        8 => ("sed -i s/1.8.0_472-b08/1.8.0_020-b08/ jdk/bin/java", "gains nothing"),
        _ => ("sed -i 's/17\\.0\\.18/18.0.18/' $JAVA_HOME/bin/java", "untested on JDK 18"),
    };
    site.shell(script).prints();
    site.java(APP).says(reason);
    assert_eq!(site.java(APP).env("JLI_START", "quick").prints(), VERSION_ONE);
}

fn a_cache_that_others_can_write_is_not_used(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    site.learn(APP);
    let sudo = if is_root() { "" } else { "sudo" };
    for folder in [".", "cache", "cache/*"] {
        for opening in ["chmod o+w $f", "chmod g+w $f; $sudo chgrp 100 $f", "setfacl -m u:1:rwx $f"]
        {
            let spoil = format!("sudo={sudo}; f=$(echo {folder}); {opening}");
            site.shell(&spoil).prints();
            site.java(APP).says("others can write in");
            site.shell(&format!(
                "setfacl -b {folder}; chmod 700 {folder}; chgrp $(id -g) {folder}"
            ))
            .prints();
        }
    }
}

/// The mode is the one that a umask of 002 gives.
fn a_home_in_a_private_group_holds_the_cache(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    site.shell("mkdir -m 775 home home/.cache").prints();
    let mut java = site.java(APP);
    java.env_remove("JLI_CACHE_DIR").env("HOME", site.path("home"));
    java.prints();
    assert_eq!(cache::wait_for_builds(&site.path("home/.cache/jli")).len(), 1);
    java.says("using");
}

fn a_full_or_read_only_disk_is_no_error(jdk: &'static Jdk) {
    let script = format!(
        "mkdir cache; mount -t tmpfs -o size=4k,mode=700 none cache; java {APP}
         mount -o remount,ro cache; java {APP}"
    );
    assert_eq!(Site::new(jdk).isolated("--mount", &script).prints(), VERSION_ONE.repeat(2));
}

fn without_a_home_nothing_is_created(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    site.java(APP).env_remove("JLI_CACHE_DIR").says("no home directory");
    site.java(APP).env_remove("JLI_CACHE_DIR").env("HOME", site.path("absent")).says("no home");
    assert!(!site.path("absent").exists());
}

fn another_vm_gets_no_flags(jdk: &'static Jdk) {
    let fake = fixtures::FOLDER.join("fake");
    Site::new(jdk).java(APP).env("JDK_ALTERNATE_VM", fake).says("not this runtime's HotSpot");
}

fn the_cache_may_be_deleted_during_a_start(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    for is_warm in [false, true] {
        if is_warm {
            site.learn(APP);
        }
        let result =
            site.while_paused(site.java(&format!("{PAUSE} {APP}")), "mv cache gone; rm -r gone");
        assert_eq!(result, site.stock(APP).outcome());
    }
}

/// A file of the cache would get the number of a closed stream.
fn closed_streams_stay_closed(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let closed = format!("java {APP} <&- >&- 2>&-; java {APP} <&- 2>&-");
    assert_eq!(site.shell(&closed).prints(), VERSION_ONE);
    site.learn(APP);
    assert_eq!(site.shell(&closed).prints(), VERSION_ONE);
}

fn what_starts_with_few_descriptors_starts_with_the_cache(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    site.learn(APP);
    let limited = |count| site.shell(&format!("ulimit -n {count}; exec java {APP}"));
    let works =
        |count: &u8| limited(*count).env("JLI_START", "stock").output().unwrap().status.success();
    let fewest = (4..20).find(works).unwrap();
    for count in fewest..fewest + 4 {
        assert_eq!(limited(count).prints(), VERSION_ONE);
        assert_eq!(limited(count).env("JLI_CACHE_DIR", site.path("cold")).prints(), VERSION_ONE);
    }
}

fn a_deleted_working_directory_gives_stocks_result(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let run = || site.shell("mkdir gone; cd gone; rmdir ../gone; java -jar ../a.jar version");
    assert_eq!(run().outcome(), run().env("JLI_START", "stock").outcome());
}

fn a_limit_on_the_size_of_files_is_no_error(jdk: &'static Jdk) {
    assert_eq!(Site::new(jdk).shell(&format!("ulimit -f 40; java {APP}")).prints(), VERSION_ONE);
}

on_jdks! {
    only_tested_releases_get_an_archive: JDK_8, JDK_17;
    jars_are_not_opened_ahead_without_descriptors_for_them: JDK_21;
    each_file_of_an_entry_must_be_plain_and_trusted: JDK_21;
    damaged_files_are_replaced: JDK_11, JDK_25;
    a_cache_that_others_can_write_is_not_used: JDK_17;
    a_home_in_a_private_group_holds_the_cache: JDK_21;
    a_full_or_read_only_disk_is_no_error: JDK_11, JDK_25;
    without_a_home_nothing_is_created: JDK_25;
    another_vm_gets_no_flags: JDK_8, JDK_25;
    the_cache_may_be_deleted_during_a_start: JDK_11, JDK_17, JDK_21, JDK_25;
    closed_streams_stay_closed: JDK_11, JDK_25;
    what_starts_with_few_descriptors_starts_with_the_cache: JDK_11, JDK_25;
    a_deleted_working_directory_gives_stocks_result: JDK_8, JDK_25;
    a_limit_on_the_size_of_files_is_no_error: JDK_11, JDK_25;
}
