//! How the VM lays objects out. It refuses an archive that was made for another layout.

use std::path::PathBuf;

use crate::command::parse_size;
use crate::command::vm_options::{INITIAL_HEAP, LARGEST_HEAP, VmOptions};
use crate::os::ToPath;
use crate::release::StartUp;
use crate::text::{Bytes, BytesExt};
use crate::{cat, os};

const WIDE_POINTERS: &str = "-XX:-UseCompressedOops";
const COMPACT_HEADERS: &str = "-XX:+UseCompactObjectHeaders";
const PREVIEW: &str = "--enable-preview";
const WIDE_HEADERS: &str = "-XX:-UseCompactObjectHeaders";

/// What the name of the JDK's own archive gains for an option, in the order of the name.
const NAME_PARTS: [(&str, &str); 4] = [
    (WIDE_POINTERS, "_nocoops"),
    (COMPACT_HEADERS, "_coh"),
    (WIDE_HEADERS, "_nocoh"),
    (PREVIEW, "_preview"),
];

const DEFAULT_ALIGNMENT: u64 = 8;
/// The part of the compressed pointers' range that the VM keeps for itself, under collectors other than G1.
const RESERVED_WITHOUT_REGIONS: u64 = 2 << 20;
const RESERVED_BY_SHENANDOAH: u64 = 32 << 20;

/// The options that give a VM the layout that `user` leads to; none for the usual one.
pub fn options_for(user: &VmOptions, start: &StartUp) -> Vec<Bytes> {
    let mut options = Vec::new();
    for (name, default) in [
        ("UseCompressedClassPointers", true),
        ("CompactStrings", true),
        ("UseCompactObjectHeaders", start.compacts_headers),
    ] {
        if user.is_on(name) == Some(!default) {
            options.push(cat!(if default { "-XX:-" } else { "-XX:+" }, name));
        }
    }
    let alignment = user.last_value(&["-XX:ObjectAlignmentInBytes="]).and_then(BytesExt::decimal);
    let alignment = alignment.unwrap_or(DEFAULT_ALIGNMENT);
    if alignment != DEFAULT_ALIGNMENT {
        options.push(cat!("-XX:ObjectAlignmentInBytes=", alignment));
    }
    if !compresses_pointers(user, alignment, start) {
        options.push(WIDE_POINTERS.into());
    }
    if start.has_preview_classes && user.has(&[PREVIEW]) {
        options.push(PREVIEW.into());
    }
    options
}

/// The option that a user would have to repeat to get this `layout` again.
pub fn cause_of(layout: &[Bytes], user: &VmOptions) -> Option<Bytes> {
    if layout.is_empty() {
        return None;
    }
    if let Some(given) = layout.iter().find(|option| user.iter().any(|given| given.text == *option))
    {
        return Some(given.clone());
    }
    let implying_wide_pointers = [&["-XX:+UseZGC"], LARGEST_HEAP, INITIAL_HEAP, &["-XX:MaxRAM"]];
    let (option, _) = implying_wide_pointers.iter().find_map(|names| user.last(names))?;
    Some(option.text.into())
}

/// The name of the JDK's own archive for a layout, if it can have one.
pub fn default_archive(options: &[Bytes]) -> Option<PathBuf> {
    let is_given =
        |(option, _): &(&str, &str)| options.iter().any(|given| given == option.as_bytes());
    let parts: Vec<_> = NAME_PARTS.into_iter().filter(is_given).map(|(_, part)| part).collect();
    (parts.len() == options.len()).then(|| cat!("classes", parts.concat(), ".jsa").to_path())
}

/// Whether the largest heap will be below `size`, which is at most the VM's default of about 125 MiB. Below
/// that, the VM takes `MinRAMPercentage` of the memory.
pub fn is_heap_below(size: u64, user: &VmOptions, start: &StartUp) -> bool {
    if let Some(heap) = size_in(user, LARGEST_HEAP) {
        return heap < size;
    }
    let percentage =
        percentage_in(user, "-XX:MinRAMPercentage=", "-XX:MinRAMFraction=").unwrap_or(50);
    let memory = stated_memory(user, start).unwrap_or_else(os::resources::usable_memory);
    memory.saturating_mul(percentage) / 100 < size
        && size_in(user, INITIAL_HEAP).is_none_or(|initial| initial < size)
}

fn size_in(user: &VmOptions, names: &[&str]) -> Option<u64> {
    user.last_value(names).and_then(parse_size).map(i64::cast_unsigned)
}

fn stated_memory(user: &VmOptions, start: &StartUp) -> Option<u64> {
    size_in(user, &["-XX:MaxRAM="]).filter(|_| start.has_max_ram)
}

fn percentage_in(user: &VmOptions, percentage: &str, fraction: &str) -> Option<u64> {
    let number = |name| user.last_value(&[name])?.before(".").decimal::<u64>();
    number(percentage).or_else(|| 100u64.checked_div(number(fraction)?))
}

fn reserved_range(user: &VmOptions, start: &StartUp) -> u64 {
    let uses = |collector| user.is_on(collector) == Some(true);
    if uses("UseSerialGC") || uses("UseParallelGC") {
        RESERVED_WITHOUT_REGIONS
    } else if uses("UseShenandoahGC") {
        RESERVED_BY_SHENANDOAH
    } else {
        start.range_reserved_by_g1
    }
}

fn compresses_pointers(user: &VmOptions, alignment: u64, start: &StartUp) -> bool {
    let asked = user.is_on("UseCompressedOops");
    if asked == Some(false) || user.is_on("UseZGC") == Some(true) {
        return false;
    }
    let range = alignment.saturating_mul(1 << 32).saturating_sub(reserved_range(user, start));
    if let Some(heap) = size_in(user, LARGEST_HEAP) {
        return heap <= range;
    }
    if size_in(user, INITIAL_HEAP).is_some_and(|heap| heap > range) {
        return false;
    }
    // Left to itself, the VM keeps the heap within the range.
    let memory = stated_memory(user, start);
    let percentage = percentage_in(user, "-XX:MaxRAMPercentage=", "-XX:MaxRAMFraction=");
    let is_left_to_itself = memory.is_none() && percentage.is_none();
    if asked == Some(true) || is_left_to_itself || !start.share_of_memory_widens_pointers {
        return true;
    }
    let memory = memory.unwrap_or_else(os::resources::usable_memory);
    (memory / 100).saturating_mul(percentage.unwrap_or(25)) <= range
}
