//! The flags for a short-lived command, in those areas where the user has made no choice.

use bstr::ByteSlice;

use crate::command::parse_size;
use crate::command::vm_options::{INITIAL_HEAP, LARGEST_HEAP, VmOptions};
use crate::os::huge_pages;
use crate::release::StartUp;
use crate::text::{Bytes, BytesExt};

const HUGE_PAGES: &str = "-XX:+UseTransparentHugePages";

/// A larger initial heap may be the limit too. The JDK's tools ask for 8 MiB.
const SMALL_INITIAL_HEAP: i64 = 64 << 20;

const COMPILER_OPTIONS: &[&str] = &["-Xint", "-Xcomp", "-Xmixed", "-Xbatch"];
/// Words in the names of `-XX:` flags.
const COMPILER_WORDS: &str = "Tier Compil CodeCache CodeHeap JVMCI NeverActAs AlwaysActAs";
const COLLECTOR_OPTIONS: &[&str] =
    &["-Xmn", "-Xincgc", "-Xconcgc", "-Xloggc", "-Xlog:gc", "-verbose:gc"];
const COLLECTOR_WORDS: &str =
    "GC G1 CMS New Survivor Tenur Dedup AggressiveHeap NUMA RAM Pages Metaspace";

pub fn flags(options: &VmOptions, start: &StartUp) -> Vec<Bytes> {
    let mut flags = Vec::new();
    if !tunes(options, COMPILER_OPTIONS, COMPILER_WORDS) {
        flags.extend(start.quick_compiler);
    }
    // The serial collector fits no object into a heap that is larger than two thirds of it.
    if !tunes(options, COLLECTOR_OPTIONS, COLLECTOR_WORDS) && !sizes_heap(options) {
        flags.extend(start.quick_collector);
        if huge_pages::are_worth_requesting() {
            flags.push(HUGE_PAGES);
        }
    }
    flags.into_iter().map(Bytes::from).collect()
}

pub fn may_add(option: &[u8], start: &StartUp) -> bool {
    [start.quick_compiler, start.quick_collector, &[HUGE_PAGES]]
        .iter()
        .any(|ours| option.is_any(ours))
}

fn sizes_heap(options: &VmOptions) -> bool {
    let initial = options.last_value(INITIAL_HEAP).and_then(parse_size);
    options.has(LARGEST_HEAP) || initial.is_some_and(|size| size > SMALL_INITIAL_HEAP)
}

fn tunes(options: &VmOptions, prefixes: &[&str], words: &str) -> bool {
    let has_word = |flag: &[u8]| words.split(' ').any(|word| flag.before("=").contains_str(word));
    options.has(prefixes)
        || options.iter().any(|option| option.text.after_prefix("-XX:").is_some_and(has_word))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::command::vm_options::GivenBy;
    use crate::release::JDK_25;

    #[test]
    fn a_heap_limit_in_any_spelling_keeps_the_collector() {
        let is_serial = |words| {
            let added = flags(&VmOptions::of_words(words, GivenBy::Launcher), &JDK_25.start);
            added.contains(&"-XX:+UseSerialGC".into())
        };
        for limit in ["-Xmx100m", "-XX:MaxHeapSize=1g", "-XX:MaxRAMPercentage=50", "-Xms8g"] {
            assert!(!is_serial(limit), "{limit}");
        }
        assert!(is_serial("-Xms8m -Xss1m"));
    }
}
