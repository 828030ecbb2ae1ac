//! The user's VM options: those that an archive depends on, and those that we give way to.

use bstr::ByteSlice;

use super::codec;
use crate::command::{Plan, parse_size, vm_options};
use crate::text::{Bytes, BytesExt};

/// Options that hide further options, or print the VM's own.
const OPAQUE: &[&str] = &[
    "-XX:Flags=",
    "-XX:VMOptionsFile=",
    "-XX:+ReadVMOptionsFile",
    "-XX:+PrintFlags",
    "-XX:+PrintCommandLineFlags",
    "-XX:+PrintVMOptions",
];

/// Options that change where classes come from, or show it.
const AGAINST_ARCHIVES: &[&str] = &[
    "-Xshare",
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
    "-Djdk.util.zip.",
    "-Djdk.jar.",
    "-Djdk.net.URLClassPath.",
    "-Dsun.misc.URLClassPath.",
    "--finalization",
    "-Xfuture",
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
    "JVMCI",
    // These act when a class is parsed, which an archived class is not.
    "Contended",
    "FieldsAlloc",
    "CompactFields",
    "EmptySlots",
    "ReservedStack",
    "RegisterFinalizers",
    "RewriteBytecodes",
];

/// Flags that have one of those words, and nothing to do with classes.
const LOOKALIKE_FLAGS: &[&str] =
    &["PerfDisableSharedMem", "DumpSharedMappingsInCore", "GCParallelVerificationEnabled"];

/// Options that run code before the main class, which may look at the class path: agents, JMX, JFR.
const EARLY_CODE: &[&str] = &[
    "-javaagent",
    "-agentlib",
    "-agentpath",
    "-Xrun",
    "-Dcom.sun.management",
    "-XX:+ManagementServer",
    "-XX:StartFlightRecording",
    "-XX:FlightRecorder",
    "-XX:+FlightRecorder",
    "-Djava.nio.file.spi.",
];

/// Options that announce an agent which attaches while the program runs.
const LATE_AGENTS: &[&str] = &["-Djdk.attach.allowAttachSelf", "-XX:+EnableDynamicAgentLoading"];

/// Options that do no harm in the builder's VM, which cannot avoid a runtime's built-in ones.
const HARMLESS_IN_BUILDER: &[&str] = &[
    "-D",
    "-Xm",
    "-Xss",
    "-XX:+Use",
    "-XX:-Use",
    "-XX:Max",
    "-XX:Min",
    "-XX:Initial",
    "-XX:Tiered",
    "-XX:+Unlock",
    "--add-modules",
    "--enable-",
];

const HEAP_LIMITS: &[&str] = &["-Xmx", "-XX:MaxHeapSize", "-XX:MaxRAM", "-XX:MinRAM"];
const INITIAL_HEAP: &[&str] = &["-Xms", "-XX:InitialHeapSize="];
/// A larger initial heap may be the limit too. The JDK's tools ask for 8 MiB.
const SMALL_INITIAL_HEAP: i64 = 64 << 20;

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
    "InitialRAM",
    "Pages",
    "Metaspace",
];

/// The user's VM options, wherever they were given, in the order that the VM reads them.
pub struct UserFlags {
    all: Vec<Bytes>,
    /// So many of them, at the front, are built into the runtime.
    built_in_count: usize,
}

impl UserFlags {
    pub fn gather(built_in: Vec<Bytes>, plan: &Plan) -> Self {
        let given =
            plan.vm_options.iter().filter(|option| !option.starts_with(b"-Dsun.java.command="));
        let [before, after] = vm_options::VARIABLES.map(vm_options::options_in);
        let built_in_count = built_in.len();
        let all = built_in.into_iter().chain(before).chain(given.cloned()).chain(after).collect();
        Self { all, built_in_count }
    }

    #[cfg(test)]
    pub fn of_words(words: &str) -> Self {
        Self { all: words.split(' ').map(Bytes::from).collect(), built_in_count: 0 }
    }

    /// The value of the last option that starts with one of `prefixes`.
    pub fn last_value(&self, prefixes: &[&str]) -> Option<&[u8]> {
        let mut last_first = self.all.iter().rev();
        last_first.find_map(|option| prefixes.iter().find_map(|prefix| option.after_prefix(prefix)))
    }

    /// How the `-XX:` flag of this name was last set.
    pub fn switch(&self, name: &str) -> Option<bool> {
        let mut last_first = self.all.iter().rev().filter_map(|option| as_switch(option));
        last_first.find(|&(flag, _)| flag == name.as_bytes()).map(|(_, is_on)| is_on)
    }

    pub fn added_modules(&self) -> Vec<Bytes> {
        self.matching(&["--add-modules="], &[]).cloned().collect()
    }

    /// Tells sets of options apart, as far as they could make the VM refuse an archive.
    pub fn digest(&self) -> u128 {
        let options = self.matching(&["-X", "--", "-agent", "-javaagent"], &[]);
        options.fold(0, |all: u128, option| all.rotate_left(1) ^ codec::digest(option))
    }

    pub fn that_forbids_any_change(&self) -> Option<&[u8]> {
        self.matching(OPAQUE, &[]).next().map(name_of)
    }

    pub fn that_forbids_an_archive(&self) -> Option<&[u8]> {
        // Any other log may show where classes come from, or clash with our own.
        let is_harmless_log = |tags: &[u8]| {
            tags.before(":")
                .split_str(",")
                .all(|tag| tag.starts_with_any(&["gc", "safepoint", "jfr"]))
        };
        let is_revealing_log = |option: &&Bytes| {
            option.is_any(&["-verbose", "-Xlog"])
                || option.after_prefix("-Xlog:").is_some_and(|tags| !is_harmless_log(tags))
        };
        let harms_builder = |option: &&Bytes| {
            option.starts_with_any(EARLY_CODE) || !option.starts_with_any(HARMLESS_IN_BUILDER)
        };
        let is_lookalike = |option: &Bytes| {
            as_switch(option).is_some_and(|(flag, _)| flag.is_any(LOOKALIKE_FLAGS))
        };
        let mut built_in = self.all.iter().take(self.built_in_count);
        self.matching(AGAINST_ARCHIVES, FLAGS_AGAINST_ARCHIVES)
            .find(|option| !is_lookalike(option))
            .or_else(|| self.all.iter().find(is_revealing_log))
            .or_else(|| built_in.find(harms_builder))
            .map(name_of)
    }

    pub fn that_runs_early(&self) -> Option<&[u8]> {
        self.matching(EARLY_CODE, &[]).next().map(name_of)
    }

    pub fn that_brings_an_agent(&self) -> Option<&[u8]> {
        self.that_runs_early().or_else(|| self.matching(LATE_AGENTS, &[]).next().map(name_of))
    }

    pub fn sizes_heap(&self) -> bool {
        let initial = self.last_value(INITIAL_HEAP).and_then(parse_size);
        self.last_value(HEAP_LIMITS).is_some()
            || initial.is_some_and(|size| size > SMALL_INITIAL_HEAP)
    }

    pub fn tunes_compiler(&self) -> bool {
        self.matching(COMPILER_OPTIONS, COMPILER_FLAGS).next().is_some()
    }

    pub fn tunes_collector(&self) -> bool {
        self.matching(COLLECTOR_OPTIONS, COLLECTOR_FLAGS).next().is_some()
    }

    pub fn has(&self, flag: &str) -> bool {
        self.all.iter().any(|option| option == flag.as_bytes())
    }

    /// The options that start with one of `prefixes`, or are `-XX:` flags with one of `words`.
    fn matching(&self, prefixes: &[&str], words: &[&str]) -> impl Iterator<Item = &Bytes> {
        let has_word = |flag: &[u8]| words.iter().any(|word| flag.before("=").contains_str(word));
        self.all.iter().filter(move |option| {
            option.starts_with_any(prefixes) || option.after_prefix("-XX:").is_some_and(has_word)
        })
    }
}

/// The name in `-XX:+Name` or `-XX:-Name`, and whether the option turns that flag on.
fn as_switch(option: &[u8]) -> Option<(&[u8], bool)> {
    match option.after_prefix("-XX:")? {
        [sign @ (b'+' | b'-'), flag @ ..] => Some((flag, *sign == b'+')),
        _ => None,
    }
}

/// An option without its value, which may be a secret.
fn name_of(option: &(impl AsRef<[u8]> + ?Sized)) -> &[u8] {
    option.as_ref().before("=")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heap_limit_is_seen_in_every_spelling() {
        for limit in ["-Xmx100m", "-XX:MaxHeapSize=1g", "-XX:MaxRAMPercentage=50", "-Xms8g"] {
            assert!(UserFlags::of_words(limit).sizes_heap(), "{limit}");
        }
        assert!(!UserFlags::of_words("-Xms8m -Xss1m").sizes_heap());
    }

    #[test]
    fn a_flag_that_only_sounds_like_sharing_allows_an_archive() {
        for (words, culprit) in [
            ("-XX:+PerfDisableSharedMem -XX:-DumpSharedMappingsInCore", None),
            ("-XX:-GCParallelVerificationEnabled", None),
            ("-XX:+PerfDisableSharedMem -XX:-UseSharedSpaces", Some("-XX:-UseSharedSpaces")),
            ("-XX:SharedArchiveFile=PerfDisableSharedMem", Some("-XX:SharedArchiveFile")),
        ] {
            let flags = UserFlags::of_words(words);
            assert_eq!(flags.that_forbids_an_archive(), culprit.map(str::as_bytes), "{words}");
        }
    }

    #[test]
    fn a_built_in_option_must_be_harmless_in_the_builder() {
        let forbids = |words, built_in_count| {
            UserFlags { built_in_count, ..UserFlags::of_words(words) }
                .that_forbids_an_archive()
                .is_some()
        };
        assert!(forbids("-XX:OnError=page-me", 1));
        assert!(forbids("-Dcom.sun.management.jmxremote", 1));
        assert!(!forbids("-XX:OnError=page-me", 0));
        assert!(!forbids("-XX:+UseParallelGC -Dx=y", 2));
    }
}
