//! The flags for a short-lived command, in those areas where the user has made no choice.

use std::path::Path;

use bstr::ByteSlice;

use crate::command::parse_size;
use crate::command::vm_options::{INITIAL_HEAP, LARGEST_HEAP, VmOptions};
use crate::formats::{jar, limits};
use crate::os::{ToPath, files, huge_pages, paths};
use crate::release::StartUp;
use crate::text::{Bytes, BytesExt};

const HUGE_PAGES: &str = "-XX:+UseTransparentHugePages";

/// A larger initial heap may be the limit too. The JDK's tools ask for 8 MiB.
const SMALL_INITIAL_HEAP: i64 = 64 << 20;

const COLLECTOR_OPTIONS: &[&str] =
    &["-Xmn", "-Xincgc", "-Xconcgc", "-Xloggc", "-Xlog:gc", "-verbose:gc"];
/// Words in the names of `-XX:` flags.
const COLLECTOR_WORDS: &str =
    "GC G1 CMS New Survivor Tenur Dedup AggressiveHeap ActAsServer NUMA RAM Pages Metaspace";

pub fn flags(options: &VmOptions, start: &StartUp) -> Vec<Bytes> {
    let mut flags = Vec::new();
    if options.choice_of_compilers().is_none() && !requests_vectors(options) {
        flags.extend(start.quick_compiler);
    }
    // These cost memory, which a user who limits the heap may not have.
    let has_word = |flag: &[u8]| COLLECTOR_WORDS.split(' ').any(|word| flag.contains_str(word));
    if options.first_of(COLLECTOR_OPTIONS, has_word).is_none() && !sizes_heap(options) {
        flags.extend(start.quick_memory);
        if huge_pages::are_worth_requesting() {
            flags.push(HUGE_PAGES);
        }
    }
    flags.into_iter().map(Bytes::from).collect()
}

pub fn may_add(option: &[u8], start: &StartUp) -> bool {
    [start.quick_compiler, start.quick_memory, &[HUGE_PAGES]].iter().any(|ours| option.is_any(ours))
}

/// The Vector API is some 25 times slower without C2.
fn requests_vectors(options: &VmOptions) -> bool {
    const MODULE: &str = "jdk.incubator.vector";
    let mut added = options.iter().filter_map(|option| option.text.after_prefix("--add-modules="));
    let mut modules =
        options.last_value(&["--module-path="]).into_iter().flat_map(paths::split_list).flat_map(
            |entry| {
                let entry = entry.to_path();
                files::entries_in(&entry).map(|file| file.path()).chain([entry])
            },
        );
    added.any(|names| names.split_str(",").any(|name| name.is_any(&[MODULE, "ALL-SYSTEM"])))
        || modules
            .any(|module| descriptor_of(&module).is_some_and(|file| file.contains_str(MODULE)))
}

/// The `module-info.class` of a jar or folder, also if it is one of a multi-release jar.
fn descriptor_of(module: &Path) -> Option<Bytes> {
    const NAME: &str = "module-info.class";
    if !module.is_file() {
        return limits::CONFIGURATION.read(files::open_regular(&module.join(NAME)).ok()?).ok()?;
    }
    let (archive, mut found) = (jar::open(&paths::to_bytes(module)).ok()?, None);
    let listed = archive.for_each(|record| {
        found = found.or(record.name.ends_with(NAME.as_bytes()).then(|| record.entry()))
    });
    archive.read(listed.ok().and(found)?, limits::CONFIGURATION.bytes()).ok()
}

fn sizes_heap(options: &VmOptions) -> bool {
    let initial = options.last_value(INITIAL_HEAP).and_then(parse_size);
    options.has(LARGEST_HEAP) || initial.is_some_and(|size| size > SMALL_INITIAL_HEAP)
}
