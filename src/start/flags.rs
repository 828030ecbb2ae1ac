//! The VM options that a faster start adds, and the user's options that it gives way to.

use std::path::Path;

use super::entry::{self, Entry};
use crate::bytes::{Bytes, BytesExt};
use crate::command::{Plan, argfile};
use crate::release::Release;
use crate::{cat, os};

/// Options that hide further options, or print the VM's own.
const OPAQUE: &[&str] = &[
    "-XX:Flags=",
    "-XX:VMOptionsFile=",
    "-XX:+ReadVMOptionsFile",
    "-XX:+PrintFlags",
    "-XX:+PrintCommandLineFlags",
    "-XX:+PrintVMOptions",
];

/// Options that change where classes come from, watch them load, or bring an agent.
const AGAINST_ARCHIVES: &[&str] = &[
    "-Xshare",
    "-javaagent",
    "-agentlib",
    "-agentpath",
    "-Xrun",
    "-Dcom.sun.management",
    "-Xbootclasspath",
    "-Xverify",
    "--patch-module",
    "--upgrade-module-path",
    "--limit-modules",
    "-Djava.system.class.loader",
    "-Djava.security.manager",
    "-Djava.endorsed.dirs",
    "-Djava.home",
    "-Dsun.boot.",
    "-Djdk.util.jar.",
    "-Djdk.module.show",
    "-verbose:class",
    "-verbose:module",
];

/// The same, for words in the name of an `-XX:` flag.
const FLAGS_AGAINST_ARCHIVES: &[&str] = &[
    "Shared",
    "Archive",
    "AOT",
    "CDS",
    "ClassList",
    "Verification",
    "TraceClass",
    "FlightRecord",
    "JVMCI",
];

/// Options that an archive depends on, and that are safe to repeat in the builder's VM.
const SHAPING: &[&str] = &[
    "-Xmx",
    "-ea",
    "-da",
    "-esa",
    "-dsa",
    "-enableassertions",
    "-disableassertions",
    "-enablesystemassertions",
    "-disablesystemassertions",
    "--enable-preview",
    "--module-path=",
    "--add-modules=",
    "--add-exports=",
    "--add-opens=",
    "--add-reads=",
    "--enable-native-access=",
    "-Djdk.module.main=",
];

const SHAPING_FLAGS: &[&str] = &[
    "Compressed",
    "Compact",
    "ObjectAlignment",
    "MaxHeapSize",
    "MaxRAM",
    "UseZGC",
    "ZGenerational",
    "UnlockExperimental",
    "UnlockDiagnostic",
];

const COMPILER_OPTIONS: &[&str] = &["-Xint", "-Xcomp", "-Xmixed", "-Xbatch"];
const COMPILER_FLAGS: &[&str] =
    &["Tier", "Compil", "CodeCache", "JVMCI", "NeverActAs", "AlwaysActAs"];
const COLLECTOR_OPTIONS: &[&str] =
    &["-Xmn", "-Xincgc", "-Xconcgc", "-Xloggc", "-Xlog:gc", "-verbose:gc"];
const COLLECTOR_FLAGS: &[&str] = &[
    "GC",
    "G1",
    "CMS",
    "New",
    "Survivor",
    "Tenur",
    "Dedup",
    "AggressiveHeap",
    "NUMA",
    "Pages",
    "Metaspace",
];

/// The VM warns on stdout about an archive that it cannot use.
const SILENCE: &str = "-Xlog:cds*=off,class+path=off";
const SILENCE_AOT: &str = "-Xlog:aot*=off";
const UNLOCK: &str = "-XX:+UnlockDiagnosticVMOptions";
const RELOCK: &str = "-XX:-UnlockDiagnosticVMOptions";
const SHARE: &str = "-Xshare:auto";

/// The user's VM options, wherever they were given, in the order that the VM reads them.
pub struct UserFlags(Vec<Bytes>);

impl UserFlags {
    pub fn gather(plan: &Plan) -> Self {
        let variable = |name| {
            argfile::split_variable(&os::env::get(name).unwrap_or_default()).into_iter().flatten()
        };
        let given = plan
            .vm_options
            .iter()
            .filter(|option| !option.starts_with(b"-Dsun.java.command="))
            .cloned();
        Self(variable("JAVA_TOOL_OPTIONS").chain(given).chain(variable("_JAVA_OPTIONS")).collect())
    }

    pub fn class_path(&self) -> &[u8] {
        self.0
            .iter()
            .rev()
            .find_map(|option| option.after_prefix("-Djava.class.path="))
            .unwrap_or_default()
    }

    pub fn that_forbids_any_change(&self) -> Option<&Bytes> {
        self.matching(OPAQUE, &[]).next()
    }

    pub fn that_forbids_an_archive(&self) -> Option<&Bytes> {
        // Any other log may show where classes come from, or clash with our own.
        let is_harmless_log = |tags: &[u8]| {
            tags.before(":").split_on(b',').all(|tag| tag.starts_with_any(&["gc", "safepoint"]))
        };
        let is_revealing_log = |option: &&Bytes| {
            option.is_any(&["-verbose", "-Xlog"])
                || option.after_prefix("-Xlog:").is_some_and(|tags| !is_harmless_log(tags))
        };
        self.matching(AGAINST_ARCHIVES, FLAGS_AGAINST_ARCHIVES)
            .next()
            .or_else(|| self.0.iter().find(is_revealing_log))
    }

    pub fn shaping(&self) -> Vec<Bytes> {
        self.matching(SHAPING, SHAPING_FLAGS).cloned().collect()
    }

    /// The choices for a short-lived command, in those areas where the user has made none.
    pub fn quick_flags(&self, release: &Release) -> Vec<Bytes> {
        let unless_chosen = |flags: &'static [&str], options, words| {
            if self.matching(options, words).next().is_none() { flags } else { &[] }
        };
        let compiler =
            unless_chosen(release.start.quick_compiler, COMPILER_OPTIONS, COMPILER_FLAGS);
        let collector =
            unless_chosen(release.start.quick_collector, COLLECTOR_OPTIONS, COLLECTOR_FLAGS);
        let mut flags: Vec<Bytes> =
            compiler.iter().chain(collector).map(|&flag| flag.into()).collect();
        flags.extend(huge_pages().filter(|_| !collector.is_empty()));
        flags
    }

    pub fn archive_flags(&self, archive: &Path, release: &Release) -> Vec<Bytes> {
        let mut flags: Vec<Bytes> = vec![SHARE.into()];
        let file = cat!("-XX:SharedArchiveFile=", archive);
        if release.start.archives_application {
            flags.push(SILENCE.into());
            flags.extend(release.start.links_classes.then(|| SILENCE_AOT.into()));
            flags.push(file);
        } else {
            // Here the flag is a diagnostic one, and the user's must stay as locked as they were.
            flags.extend([UNLOCK.into(), file]);
            flags.extend(self.matching(&[UNLOCK], &[]).next().is_none().then(|| RELOCK.into()));
        }
        flags
    }

    /// The options that start with one of `prefixes`, or are `-XX:` flags with one of `words`.
    fn matching(&self, prefixes: &[&str], words: &[&str]) -> impl Iterator<Item = &Bytes> {
        let has_word =
            |flag: &[u8]| words.iter().any(|word| flag.before("=").position_of(word).is_some());
        self.0.iter().filter(move |option| {
            option.starts_with_any(prefixes) || option.after_prefix("-XX:").is_some_and(has_word)
        })
    }
}

/// Fewer page faults, where the kernel gives huge pages on request. Elsewhere the VM would warn.
fn huge_pages() -> Option<Bytes> {
    let mode = std::fs::read("/sys/kernel/mm/transparent_hugepage/enabled").ok()?;
    mode.position_of("[madvise]").map(|_| HUGE_PAGES.into())
}

const HUGE_PAGES: &str = "-XX:+UseTransparentHugePages";

pub fn recording_flags(entry: &Entry, release: &Release) -> Vec<Bytes> {
    let list = release
        .start
        .records_class_list
        .then(|| cat!("-XX:DumpLoadedClassList=", entry.class_list()));
    // Rotation bounds what a long-lived server writes.
    let log = release.start.records_load_log.then(|| {
        cat!("-Xlog:class+load=debug:file=\"", entry.load_log(), "\":none:filecount=1,filesize=64m")
    });
    list.into_iter().chain(log).collect()
}

/// Removes what we gave a parent JVM that has passed its options on. They are for its class
/// path, and were checked for it alone.
pub fn drop_inherited(options: &mut Vec<Bytes>, release: &Release) {
    let names_our_file =
        |option: &Bytes| option.starts_with(b"-X") && option.position_of(entry::MARK).is_some();
    let Some(anchor) = options.iter().position(names_our_file) else { return };
    // These are the builder's VMs. Without its option, a dump would replace the JDK's own archive.
    if options.iter().any(|option| option.is_any(&["-Xshare:dump", "-Xshare:on"])) {
        return;
    }
    let start = &release.start;
    let is_ours = |option: &&Bytes| {
        names_our_file(option)
            || [
                &[SILENCE, SILENCE_AOT, UNLOCK, SHARE, HUGE_PAGES],
                start.quick_compiler,
                start.quick_collector,
            ]
            .iter()
            .any(|flags| option.is_any(flags))
    };
    let (before, from_anchor) = options.split_at(anchor);
    let first = anchor - before.iter().rev().take_while(is_ours).count();
    let end = anchor
        + from_anchor
            .iter()
            .take_while(|option| names_our_file(option) || option.is_any(&[RELOCK]))
            .count();
    options.drain(first..end);
    options.retain(|option| !names_our_file(option));
}
