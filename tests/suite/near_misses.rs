//! Generated launches on real VMs, from options that lie close to those that get a hint. One that
//! succeeds on stock gets no hint, and hints change nothing else.
//!
//! `NEAR_MISSES` sets the number per JDK.

use std::os::unix::fs::symlink;

use fastrand::Rng;

use crate::normalise::{difference, normalised};
use crate::site::Site;
use crate::support::jdk::{Jdk, Side};
use crate::support::zip::Zip;
use crate::support::{fixtures, number_from_environment, write};

/// The options of a launch come from one group, so that they often meet. `,,` is a blank within one.
const GROUPS: [&str; 4] = [
    "-Xmx512 -Xmx64m -Xmx65m -Xmx1g -Xmx1GB -Xms512 -Xms0 -Xms8m -Xms64m -Xms65m -Xms2g -Xmx0x8000000 \
     -XX:MaxHeapSize=3g -XX:InitialHeapSize=32m -XX:InitialHeapSize=0 -XX:MaxRAMPercentage=50.0 \
     -XX:CompressedClassSpaceSize=64m -XX:MaxMetaspaceSize=128m -XX:-UseCompressedOops",
    "-XX:+UseSerialGC -XX:-UseSerialGC -XX:+UseG1GC -XX:-UseG1GC -XX:+UseParallelGC -XX:-UseParallelGC \
     -XX:+UseConcMarkSweepGC -XX:+UseZGC -XX:+UseShenandoahGC -XX:+UseParallelOldGC \
     -XX:+IgnoreUnrecognizedVMOptions -XX:+IgnoreUnrecognizedVMOptions",
    "-javaagent:jars/agent.jar -javaagent:jars/agent.jar=a=b -javaagent:absent.jar -javaagent:jars/hello.jar \
     -Djava.security.manager=allow -Djava.security.manager=disallow -Djava.security.managers=x \
     -Dx=${y},,-Xmx1g -XX:OnError=kill,,-9,,%p -XX:+IgnoreUnrecognizedVMOptions -XX:MaxPermSize=64m",
    "--add-modules=java.sql --add-modules=m --add-modules=java.xml.bind --add-modules=ALL-MODULE-PATH \
     --add-modules=java.transaction.xa,act --module-path=mods --module-path=absent:mods --module-path=mods/m:absent \
     --module-path=absent:a.jar:auto --module-path=classes --upgrade-module-path=mods -XX:+IgnoreUnrecognizedVMOptions",
];

/// They hide options, or end the VM early.
const RARE: [&str; 4] =
    ["-XX:VMOptionsFile=overrides", "-Xinternalversion", "-agentlib:jdwp=help", "-Xlog:help"];

fn only_failures_get_hints(jdk: &'static Jdk) {
    let mut site = Site::new(jdk);
    site.start = "";
    for name in ["jars", "mods", "classes"] {
        symlink(fixtures::FOLDER.join(name), site.path(name)).unwrap();
    }
    write(site.path("auto/act-1.0.jar"), Zip::default().with("x", "").bytes());
    write(site.path("overrides"), "-Xms8m -Xmx2g -XX:-UseG1GC -XX:-UseParallelGC");
    let (mut successes, mut hinted) = (0, 0);
    let count = number_from_environment("NEAR_MISSES", 60);
    for seed in 0..count {
        let mut random = Rng::with_seed((seed + 1000 * jdk.feature).into());
        let group: Vec<_> = random.choice(GROUPS).unwrap().split_whitespace().collect();
        let mut options: Vec<_> = (0..random.usize(1..5))
            .map(|_| random.choice(&group).unwrap().replace(",,", " "))
            .collect();
        if random.u8(..8) == 0 {
            options.insert(random.usize(..=options.len()), random.choice(RARE).unwrap().into());
        }
        let variable = random.choice(["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "", ""]).unwrap();
        let limit = random.choice(["unlimited", "unlimited", "unlimited", "4000000"]).unwrap();
        let [stock, ours] = [Side::Stock, Side::Ours].map(|side| {
            let mut java =
                site.shell(&format!("ulimit -v {limit}; exec \"$0\" \"$@\" -jar a.jar version"));
            java.arg(jdk.home(side).join("bin/java")).env("MALLOC_ARENA_MAX", "1");
            if variable.is_empty() {
                java.args(&options);
            } else {
                java.env(variable, format!("'{}'", options[0])).args(&options[1..]);
            }
            java.output().unwrap()
        });
        let launch = format!("{variable} {options:?} under ulimit -v {limit}");
        let text = normalised(&ours);
        let (hints, rest): (Vec<_>, Vec<_>) =
            text.split_inclusive('\n').partition(|line| line.starts_with("hint: "));
        assert!(hints.is_empty() || !stock.status.success(), "{launch}: {hints:?}");
        // Under a limit, a failing VM prints addresses and times.
        if limit == "unlimited" {
            assert_eq!(difference(&normalised(&stock), &rest.concat()), None, "{launch}");
        }
        successes += u32::from(stock.status.success());
        hinted += u32::from(!hints.is_empty());
    }
    println!("JDK {}: {count} launches, {successes} succeed, {hinted} get hints", jdk.name);
    assert!(
        successes > count / 5 && hinted > count / 10,
        "{successes} succeed, {hinted} get hints"
    );
}

on_jdks! {
    only_failures_get_hints: JDK_8, JDK_11, JDK_17, JDK_21, JDK_25;
}
