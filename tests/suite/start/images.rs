//! A cache that is warmed while an image is built, and restored where that runs.

use std::fs;

use crate::site::{APP, Run, Site, VERSION_ONE, assert_has, fixture, is_root, write_dated};
use crate::support::jdk::{Jdk, Side};
use crate::support::{RELEASE, deployed, write};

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

/// Gives each file a new identity, and keeps the whole seconds of its mtime, as a layer does.
fn restore(site: &Site, files: &str) {
    site.shell(&format!("tar cf layer.tar {files}; rm -r {files}; tar xf layer.tar")).prints();
}

fn a_restored_cache_reads_little_and_serves_nothing_stale(jdk: &'static Jdk) {
    let site = Site::with_own_jdk(jdk, Side::Ours);
    let lib = site.lib().strip_prefix(site.name()).unwrap().display().to_string();
    site.warm(APP);
    restore(&site, &format!("cache a.jar {lib}/modules {lib}/server/libjvm.so"));
    let read_only = |script: &str| {
        site.isolated("--mount", &format!("mount --bind -o ro cache cache; {script}"))
    };

    // Without -f, strace sees only the thread that has the launcher's own work.
    let printed =
        read_only("strace -o trace -e trace=read,pread64 java -jar a.jar archive").prints();
    assert_has(&printed, ".jli-start");
    let calls = fs::read_to_string(site.path("trace")).unwrap();
    let bytes: u64 =
        calls.lines().filter_map(|call| call.rsplit("= ").next()?.parse::<u64>().ok()).sum();
    assert!((1 << 20..4 << 20).contains(&bytes), "{bytes}");

    write_dated(&site.path("a.jar"), &fixture("jars/act-two.jar"));
    assert_eq!(read_only(&format!("java {APP}")).prints(), "version two\n");
    write_dated(&site.path("a.jar"), &fixture("jars/act.jar"));

    // A tool that resets the times costs a reading of the JDK, and not the archive.
    site.shell(&format!("touch -d @1 {lib}/modules")).prints();
    read_only(&format!("java {APP}")).says("using");
    site.shell(&format!("echo >>{lib}/modules")).prints();
    read_only(&format!("java {APP}")).says("modules has changed");
}

/// Reproducible builds give each edition of the image the same size and times.
fn a_restored_cache_serves_no_stale_module(jdk: &'static Jdk) {
    let mut site = Site::new(jdk);
    site.start = "stock";
    let link = |version: u32| {
        let script = format!(
            r#"mkdir -p source/p; echo 'module app {{}}' >source/module-info.java
            echo 'package p; public class Main {{ public static void main(String[] a) {{ System.out.println("{version}"); }} }}' >source/p/Main.java
            javac -d module source/*.java source/p/*.java; rm -rf image; jlink -p module --add-modules app --output image
            jli install image; find image -exec touch -h -d @1 {{}} +"#
        );
        site.shell(&script).prints();
    };
    let java = "env JLI_START=cached image/bin/java -m app/p.Main";
    link(1);
    site.words(&format!("jli cache warm -- {java}")).prints();
    restore(&site, "cache");
    site.words(java).says("using");
    link(2);
    assert_eq!(site.words(java).prints(), "2\n");
}

on_jdks! {
    a_restored_cache_serves_no_stale_module: JDK_17_DEBIAN;
    a_warmed_cache_survives_an_image_layer: JDK_11, JDK_17, JDK_21, JDK_25;
    the_documented_image_serves_any_user: JDK_17, JDK_21, JDK_25;
    a_restored_cache_reads_little_and_serves_nothing_stale: JDK_21;
}
