//! The user's VM options: those that an archive depends on, and those that we give way to.

use crate::bytes::{Bytes, BytesExt};
use crate::command::{Plan, vm_variables};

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

/// The user's VM options, wherever they were given, in the order that the VM reads them.
pub struct UserFlags(Vec<Bytes>);

impl UserFlags {
    pub fn gather(plan: &Plan) -> Self {
        let given = plan
            .vm_options
            .iter()
            .filter(|option| !option.starts_with(b"-Dsun.java.command="))
            .cloned();
        let [before, after] = vm_variables::NAMES.map(vm_variables::options_in);
        Self(before.into_iter().chain(given).chain(after).collect())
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

    pub fn tunes_compiler(&self) -> bool {
        self.matching(COMPILER_OPTIONS, COMPILER_FLAGS).next().is_some()
    }

    pub fn tunes_collector(&self) -> bool {
        self.matching(COLLECTOR_OPTIONS, COLLECTOR_FLAGS).next().is_some()
    }

    pub fn has(&self, flag: &str) -> bool {
        self.0.iter().any(|option| option == flag.as_bytes())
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
