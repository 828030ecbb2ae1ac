//! Options that this release does not know, because they are too old or too new for it.

use super::Scene;
use super::text::{self, quoted};
use crate::bytes::{Bytes, BytesExt};
use crate::command::argfile;
use crate::{cat, message, os};

/// Options that the VM refuses from some release on. A name ending in `*` is a prefix, and `-XX:`
/// flags are listed without `+`, `-` or a value.
struct Removed {
    names: &'static [&'static str],
    /// The first release that refuses them. Earlier ones may already ignore them.
    refused_from: u32,
    cure: &'static str,
}

const fn removed(refused_from: u32, names: &'static [&'static str], cure: &'static str) -> Removed {
    Removed { names, refused_from, cure }
}

const LEAVE_OUT: &str = "leave it out";

const REMOVED: &[Removed] = &[
    removed(9, &["-d64", "-d32"], "leave it out, since each JDK has just one data model"),
    removed(9, &["-prof*", "-Xrunhprof*", "-agentlib:hprof*"], "use -XX:StartFlightRecording"),
    removed(9, &["-Xbootclasspath/p:*", "-Xbootclasspath:*"], "use --patch-module"),
    removed(9, &["-Djava.ext.dirs=*"], "put those jars on the class path"),
    removed(9, &["-Djava.endorsed.dirs=*"], "use --upgrade-module-path"),
    removed(9, &["-XX:PrintGCDateStamps", "-XX:PrintGCTimeStamps"], "use -Xlog:gc*::time,uptime"),
    removed(9, &["-XX:PrintGCCause"], "-Xlog:gc always shows the cause"),
    removed(
        9,
        &["-XX:PrintGCApplicationStoppedTime", "-XX:PrintGCApplicationConcurrentTime"],
        "use -Xlog:safepoint",
    ),
    removed(9, &["-XX:PrintTenuringDistribution"], "use -Xlog:gc+age=trace"),
    removed(9, &["-XX:PrintHeapAtGC"], "use -Xlog:gc+heap=debug"),
    removed(9, &["-XX:PrintReferenceGC"], "use -Xlog:gc+ref=debug"),
    removed(9, &["-XX:PrintAdaptiveSizePolicy"], "use -Xlog:gc+ergo*=debug"),
    removed(9, &["-XX:PrintPromotionFailure"], "use -Xlog:gc+promotion=debug"),
    removed(
        9,
        &["-XX:UseGCLogFileRotation", "-XX:NumberOfGCLogFiles", "-XX:GCLogFileSize"],
        "use -Xlog:gc*:file=gc.log::filecount=5,filesize=20m",
    ),
    removed(9, &["-Xincgc", "-XX:CMSIncremental*"], "use the default collector, G1 (-XX:+UseG1GC)"),
    removed(11, &["-XX:UseParNewGC"], "use the default collector, G1 (-XX:+UseG1GC)"),
    removed(
        11,
        &["-XX:UseFastAccessorMethods", "-XX:UnlockCommercialFeatures", "-XX:UseSplitVerifier"],
        LEAVE_OUT,
    ),
    removed(
        11,
        &["-XX:UseCGroupMemoryLimitForHeap"],
        "the VM now honours a container's limit by itself",
    ),
    removed(13, &["-XX:AggressiveOpts"], LEAVE_OUT),
    removed(
        15,
        &["-XX:UseConcMarkSweepGC", "-XX:CMS*", "-XX:UseCMS*"],
        "use the default collector, G1 (-XX:+UseG1GC), or -XX:+UseZGC",
    ),
    removed(16, &["-XX:UseParallelOldGC"], "use -XX:+UseParallelGC"),
    removed(17, &["-XX:MaxPermSize"], "leave it out, or use -XX:MaxMetaspaceSize"),
    removed(17, &["-XX:PermSize"], "leave it out, or use -XX:MetaspaceSize"),
    removed(17, &["-XX:TraceClassLoading"], "use -Xlog:class+load"),
    removed(17, &["-XX:TraceClassUnloading"], "use -Xlog:class+unload"),
    removed(19, &["-XX:UseBiasedLocking", "-XX:BiasedLocking*"], LEAVE_OUT),
    removed(24, &["-XX:MaxRAMFraction"], "use -XX:MaxRAMPercentage"),
    removed(24, &["-XX:InitialRAMFraction"], "use -XX:InitialRAMPercentage"),
    removed(24, &["-XX:MinRAMFraction"], "use -XX:MinRAMPercentage"),
    removed(24, &["-Xfuture"], "use -Xverify:all"),
    removed(24, &["-checksource", "-cs", "-noasyncgc", "-t", "-tm"], LEAVE_OUT),
];

/// Options with the release that brought them, and whether `JLI_SYNTAX=modern` accepts them.
const ADDED: &[(u32, bool, &[&str])] = &[
    (
        9,
        true,
        &[
            "--version",
            "--show-version",
            "--full-version",
            "--help",
            "--help-extra",
            "--dry-run",
            "--class-path",
        ],
    ),
    (
        9,
        true,
        &["--add-opens", "--add-exports", "--add-reads", "--illegal-access", "--disable-@files"],
    ),
    (
        9,
        false,
        &[
            "-p",
            "--module-path",
            "--upgrade-module-path",
            "-m",
            "--module",
            "--add-modules",
            "--limit-modules",
        ],
    ),
    (
        9,
        false,
        &[
            "--patch-module",
            "--list-modules",
            "--describe-module",
            "--validate-modules",
            "-Xlog",
            "-Xlog:*",
        ],
    ),
    (11, false, &["--source", "--enable-preview", "-XX:UseZGC"]),
    (17, true, &["--enable-native-access"]),
    (23, false, &["--sun-misc-unsafe-memory-access"]),
    (24, false, &["--illegal-native-access", "-XX:AOTCache", "-XX:UseCompactObjectHeaders"]),
];

pub fn explain(scene: &Scene) -> Vec<Bytes> {
    let mut hints: Vec<_> =
        scene.plan.vm_options.iter().filter_map(|option| explain_option(option, scene)).collect();
    for variable in ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"] {
        let options = argfile::split_variable(&os::env::get(variable).unwrap_or_default());
        let found = options.iter().flatten().filter_map(|option| explain_option(option, scene));
        hints.extend(found.map(|hint| message!("in {}, {}", variable, hint)));
    }
    hints
}

fn explain_option(option: &[u8], scene: &Scene) -> Option<Bytes> {
    let (shown, this) = (quoted(option.before("=")), scene.feature);
    if let Some(gone) =
        REMOVED.iter().find(|gone| this >= gone.refused_from && is_named(option, gone.names))
    {
        return Some(message!(
            "{} was removed, and Java {} refuses it; {}",
            shown,
            this,
            gone.cure
        ));
    }
    if let Some(&(since, modern, _)) =
        ADDED.iter().find(|(since, _, names)| this < *since && is_named(option, names))
    {
        let other_way = if modern && !scene.release.syntax.long_options {
            ", or JLI_SYNTAX=modern"
        } else {
            ""
        };
        return Some(message!(
            "{} needs Java {} or later{}; this is Java {}",
            shown,
            since,
            other_way,
            this
        ));
    }
    // A property may hold any text at all.
    if option.starts_with(b"-D") {
        return None;
    }
    text::flaw_in_name(option).or_else(|| {
        let glued = option.before("=").cut(" -").is_some()
            || option.starts_with_any(&["-jar ", "-cp ", "-classpath "]);
        glued.then(|| {
            message!(
                "{} is several arguments in one; remove the quotes around them",
                quoted(option)
            )
        })
    })
}

fn is_named(option: &[u8], names: &[&str]) -> bool {
    let flag = ["-XX:+", "-XX:-"]
        .iter()
        .find_map(|sign| option.after_prefix(sign))
        .map(|name| cat!("-XX:", name));
    let option = flag.as_deref().unwrap_or(option);
    names.iter().any(|name| match name.strip_suffix('*') {
        Some(prefix) => option.starts_with(prefix.as_bytes()),
        None => option.before("=") == name.as_bytes(),
    })
}
