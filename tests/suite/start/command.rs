//! `jli cache`.

use std::fs;

use crate::site::{APP, Run, Site, VERSION_ONE, assert_has, is_root};
use crate::support::jdk::{Jdk, Side};
use crate::support::{RELEASE, cache, deployed, wait_until, write};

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

fn warming_stops_a_service(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    write(site.path("app.jar"), deployed::whole_program("one", "").bytes());
    for stop in ["--until ^Start.d$", "--for 3"] {
        site.clear_cache();
        let script =
            format!("jli cache warm {stop} -- sh -c 'java -jar app.jar use=a.A serve; echo'");
        assert_has(&site.shell(&script).prints(), "Started");
        site.java("-jar app.jar").says("using");
    }
    let early_end = site.words(&format!("jli cache warm --until Started -- java {APP}")).outcome();
    assert!(
        early_end.contains("exit status: 1") && early_end.contains("before it printed"),
        "{early_end}"
    );
}

/// The line of the manual's Dockerfile that starts with `instruction`, as shell code.
fn documented_step(instruction: &str) -> &str {
    let manual = include_str!("../../../docs/installing.md");
    let step = manual.lines().find(|line| line.starts_with(instruction)).unwrap();
    step.split_once(' ').unwrap().1
}

fn the_documented_image_serves_any_user(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    write(site.path("app.jar"), deployed::whole_program("one", "").bytes());
    let (variables, warm) = (documented_step("ENV"), documented_step("RUN jli cache"));
    let script = format!(
        "mount -t tmpfs -o mode=755 none /opt; mkdir /opt/app; cp app.jar /opt/app; cd /opt/app
         export {variables}; umask 077
         PASSWORD=hunter2 JDK_JAVA_OPTIONS='-XX:MaxRAM=4g -Dpassword=hunter2' {warm} use=b.B find=hunter2 serve
         if grep -r hunter2 cache; then exit 1; fi
         mount -o remount,ro /opt
         _JAVA_LAUNCHER_DEBUG=1 unshare --pid --fork --mount-proc \\
             setpriv --reuid=4711 --regid=4711 --clear-groups java -XX:MaxRAM=256m -jar /opt/app/app.jar"
    );
    // The mount must hide neither the checkout nor the JDKs.
    let needed = [&*RELEASE, &site.home, &jdk.original(), &site.path("")]
        .map(|path| path.canonicalize().unwrap());
    let is_free = |top: &&str| needed.iter().all(|path| !path.starts_with(top));
    let script =
        script.replace("/opt", ["/opt", "/srv", "/mnt"].into_iter().find(is_free).unwrap());
    let mut as_root = site.words(if is_root() { "env" } else { "sudo env" });
    as_root.arg(format!("PATH={}/bin:{}:/usr/bin:/bin", site.home.display(), RELEASE.display()));
    let result = as_root.args(["unshare", "--mount", "bash", "-e", "-c", &script]).outcome();
    assert!(
        result.contains("exit status: 0") && result.contains("Start-up cache: using"),
        "{result}"
    );
}

/// Every name, size and time below the cache.
fn snapshot(site: &Site) -> String {
    site.shell("find cache -printf '%p %s %T@\\n' | sort").prints()
}

fn what_fails_or_only_looks_writes_nothing(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let commands = [
        "jli cache list".into(),
        format!("jli cache explain -- java {APP}"),
        format!("jli cache warm -- java -XX:+Typo {APP}"),
        "jli cache warm -- java -jar a.jar exit 3".into(),
    ];
    let run_all =
        || commands.iter().for_each(|command: &String| drop(site.words(command).outcome()));
    run_all();
    assert!(!site.cache().exists());
    site.warm(APP);
    site.shell("touch a.jar; sleep 2.1").prints();
    let before = snapshot(&site);
    run_all();
    assert_eq!(snapshot(&site), before);
    site.assert_archived("a.jar", APP);
}

fn warming_adds_up_all_jvms_that_have_started(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    write(site.path("app.jar"), deployed::whole_program("one", "").bytes());
    site.warm("-jar app.jar use=c.C");
    let script = "jli cache warm -- sh -c 'java -Xmx1 -jar app.jar; java -jar app.jar use=b.B; java -jar app.jar'";
    assert_has(&site.shell(script).outcome(), "exit status: 0");
    site.assert_archived("app.jar", "-jar app.jar use=b.B use=c.C");
}

fn warming_waits_for_a_builder(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let blocked = cache::block_builders(&site.cache());
    site.java(APP).prints();
    let mut warm = site.words("jli cache warm -- java -jar a.jar append ran");
    let warming = std::thread::spawn(move || warm.prints());
    wait_until(|| site.path("ran").exists());
    drop(blocked);
    warming.join().unwrap();
    site.assert_archived("a.jar", APP);
}

fn a_fifo_among_the_reports_is_passed_over(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    for action in ["warm", "explain"] {
        let script =
            format!("jli cache {action} -- sh -c 'mkfifo $_JLI_REPORTS/1.report; java {APP}'");
        assert_has(&site.shell(&script).outcome(), "exit status: 0");
    }
}

on_jdks! {
    a_fifo_among_the_reports_is_passed_over: JDK_21;
    warming_waits_for_a_builder: JDK_21;
    warming_adds_up_all_jvms_that_have_started: JDK_17, JDK_25;
    what_fails_or_only_looks_writes_nothing: JDK_21;
    warming_stops_a_service: JDK_21;
    the_documented_image_serves_any_user: JDK_17, JDK_21, JDK_25;
    a_warmed_cache_survives_an_image_layer: JDK_11, JDK_17, JDK_21, JDK_25;
    warming_reports_what_went_wrong: JDK_25;
    warming_takes_the_installed_settings: JDK_25;
    warming_is_not_upset_by_new_links_to_the_jdk: JDK_21;
}
