//! A cache that is damaged, unsafe or gone, and a process that lacks what others have.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{FileExt, PermissionsExt};

use crate::site::{APP, Run, Site, VERSION_ONE};
use crate::support::jdk::{Jdk, Side};
use crate::support::{fixtures, remove_tree, wait_until};

fn damaged_files_are_replaced(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    site.learn(APP);
    let writable = |path| {
        fs::set_permissions(&path, Permissions::from_mode(0o600)).unwrap();
        File::options().write(true).open(path).unwrap()
    };
    let damages: [&dyn Fn(); 3] = [
        &|| writable(site.archive()).set_len(100_000).unwrap(),
        &|| writable(site.archive()).write_all_at(&[7; 4096], 1 << 20).unwrap(),
        &|| writable(site.archive().with_file_name("inputs")).set_len(50).unwrap(),
    ];
    for damage in damages {
        damage();
        assert_eq!(site.java(APP).prints(), VERSION_ONE);
    }
    site.settle();
    site.java(APP).says("using");
}

fn a_cache_that_others_can_write_is_not_used(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    site.learn(APP);
    for (folder, mode) in [("cache", 0o770), ("", 0o757)] {
        fs::set_permissions(site.path(folder), Permissions::from_mode(mode)).unwrap();
        site.java(APP).says("others can write in");
        fs::set_permissions(site.path(folder), Permissions::from_mode(0o700)).unwrap();
    }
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

fn an_early_update_of_8_gets_no_archive(jdk: &'static Jdk) {
    let site = Site::with_own_jdk(jdk, Side::Ours);
    site.shell("sed -i s/1.8.0_472-b08/1.8.0_020-b08/ jdk/bin/java").prints();
    site.java(APP).says("too old");
    assert_eq!(site.java(APP).prints(), VERSION_ONE);
}

/// The VM waits until its pause file is deleted, which is before it opens a file of ours.
fn the_cache_may_be_deleted_during_a_start(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let pause = "-XX:+UnlockDiagnosticVMOptions -XX:+PauseAtStartup -XX:PauseAtStartupFile=paused";
    for is_warm in [false, true] {
        if is_warm {
            site.learn(APP);
        }
        let mut java = site.java(&format!("{pause} {APP}"));
        let run = std::thread::spawn(move || java.prints());
        wait_until(|| site.path("paused").exists());
        remove_tree(&site.cache());
        fs::remove_file(site.path("paused")).unwrap();
        assert_eq!(run.join().unwrap(), VERSION_ONE);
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
    damaged_files_are_replaced: JDK_8, JDK_25;
    a_cache_that_others_can_write_is_not_used: JDK_8;
    a_full_or_read_only_disk_is_no_error: JDK_8, JDK_25;
    without_a_home_nothing_is_created: JDK_25;
    another_vm_gets_no_flags: JDK_8, JDK_25;
    an_early_update_of_8_gets_no_archive: JDK_8;
    the_cache_may_be_deleted_during_a_start: JDK_8, JDK_11, JDK_17, JDK_21, JDK_25;
    closed_streams_stay_closed: JDK_8, JDK_25;
    what_starts_with_few_descriptors_starts_with_the_cache: JDK_8, JDK_11, JDK_25;
    a_deleted_working_directory_gives_stocks_result: JDK_8, JDK_25;
    a_limit_on_the_size_of_files_is_no_error: JDK_8, JDK_11, JDK_25;
}
