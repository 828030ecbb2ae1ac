//! When options came and went. The suite tries each name on each JDK.
//!
//! A name that ends in `*` is a prefix, and `-XX:` flags are listed without `+`, `-` or a value.

use crate::cat;
use crate::text::BytesExt;

pub struct Removed {
    pub names: &'static [&'static str],
    /// The first release that refuses them. Earlier ones may already ignore them.
    pub refused_from: u32,
    pub cure: &'static str,
}

pub struct Added {
    pub names: &'static [&'static str],
    pub since: u32,
    /// `JLI_SYNTAX=modern` makes JDK 8 accept them.
    pub is_modern_syntax: bool,
}

const fn added(since: u32, names: &'static [&'static str]) -> Added {
    Added { names, since, is_modern_syntax: false }
}

const fn modern(since: u32, names: &'static [&'static str]) -> Added {
    Added { names, since, is_modern_syntax: true }
}

const fn removed(refused_from: u32, names: &'static [&'static str], cure: &'static str) -> Removed {
    Removed { names, refused_from, cure }
}

const LEAVE_OUT: &str = "leave it out";

pub const REMOVED: &[Removed] = &[
    // Before 24 the launcher turns the first two into the others.
    removed(8, &["-t", "-tm", "-Xt", "-Xtm"], LEAVE_OUT),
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
    removed(24, &["-checksource", "-cs", "-noasyncgc"], LEAVE_OUT),
    removed(27, &["-noverify", "-Xverify:none", "-verifyremote"], LEAVE_OUT),
    removed(26, &["-XX:ZGenerational"], "leave it out, since ZGC is always generational now"),
    removed(27, &["-noclassgc"], "use -Xnoclassgc"),
    removed(28, &["-XX:MaxRAM"], "use -Xmx"),
];

/// The launcher on macOS takes these itself.
pub const FOR_MAC_OS: &[&str] = &["-XstartOnFirstThread", "-Xdock:*"];

pub const ADDED: &[Added] = &[
    modern(9, &["--version", "--show-version", "--full-version", "--help", "--help-extra"]),
    modern(9, &["--class-path", "--dry-run", "--disable-@files"]),
    modern(9, &["--add-opens", "--add-exports", "--add-reads", "--illegal-access"]),
    added(9, &["-p", "--module-path", "--upgrade-module-path", "-m", "--module"]),
    added(9, &["--add-modules", "--limit-modules", "--patch-module"]),
    added(9, &["--list-modules", "--describe-module", "--validate-modules"]),
    added(9, &["-Xlog", "-Xlog:*"]),
    added(11, &["--source", "--enable-preview", "-XX:UseZGC"]),
    added(13, &["-XX:ArchiveClassesAtExit", "-XX:SoftMaxHeapSize"]),
    added(14, &["-XX:ShowCodeDetailsInExceptionMessages"]),
    modern(17, &["--enable-native-access"]),
    added(18, &["--finalization"]),
    added(19, &["-XX:AutoCreateSharedArchive"]),
    added(21, &["-XX:ZGenerational"]),
    added(23, &["--sun-misc-unsafe-memory-access"]),
    added(24, &["--illegal-native-access", "-XX:AOTCache", "-XX:UseCompactObjectHeaders"]),
    added(24, &["-XX:AOTMode", "-XX:AOTConfiguration"]),
    added(25, &["-XX:AOTCacheOutput"]),
    added(26, &["--enable-final-field-mutation", "--illegal-final-field-mutation"]),
];

pub fn too_old(option: &[u8], feature: u32) -> Option<&'static Removed> {
    REMOVED.iter().find(|row| feature >= row.refused_from && is_named(option, row.names))
}

pub fn too_new(option: &[u8], feature: u32) -> Option<&'static Added> {
    ADDED.iter().find(|row| feature < row.since && is_named(option, row.names))
}

pub fn is_named(option: &[u8], names: &[&str]) -> bool {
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
