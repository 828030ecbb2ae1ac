//! How the VM lays objects out. It refuses an archive that was made for another layout.

use std::path::PathBuf;

use super::user_flags::UserFlags;
use crate::command::parse_size;
use crate::os::ToPath;
use crate::release::StartUp;
use crate::text::{Bytes, BytesExt};
use crate::{cat, os};

const WIDE_POINTERS: &str = "-XX:-UseCompressedOops";
const COMPACT_HEADERS: &str = "-XX:+UseCompactObjectHeaders";
const WIDE_HEADERS: &str = "-XX:-UseCompactObjectHeaders";

/// What the name of the JDK's own archive gains for an option, in the order of the name.
const NAME_PARTS: [(&str, &str); 3] =
    [(WIDE_POINTERS, "_nocoops"), (COMPACT_HEADERS, "_coh"), (WIDE_HEADERS, "_nocoh")];

const DEFAULT_ALIGNMENT: u64 = 8;
/// The part of the compressed pointers' range that the VM keeps for itself.
const RESERVED_RANGE: u64 = 32 << 20;

/// The options that give a VM the layout that `user` leads to; none for the usual one.
pub fn options_for(user: &UserFlags, start: &StartUp) -> Vec<Bytes> {
    let mut options = Vec::new();
    for (name, default) in [
        ("UseCompressedClassPointers", true),
        ("CompactStrings", true),
        ("UseCompactObjectHeaders", start.compacts_headers),
    ] {
        if user.switch(name) == Some(!default) {
            options.push(cat!(if default { "-XX:-" } else { "-XX:+" }, name));
        }
    }
    let alignment = user.last_value(&["-XX:ObjectAlignmentInBytes="]).and_then(BytesExt::decimal);
    let alignment = alignment.unwrap_or(DEFAULT_ALIGNMENT);
    if alignment != DEFAULT_ALIGNMENT {
        options.push(cat!("-XX:ObjectAlignmentInBytes=", alignment));
    }
    if !compresses_pointers(user, alignment) {
        options.push(WIDE_POINTERS.into());
    }
    options
}

/// The name of the JDK's own archive for a layout, if it can have one.
pub fn default_archive(options: &[Bytes]) -> Option<PathBuf> {
    let is_given =
        |(option, _): &(&str, &str)| options.iter().any(|given| given == option.as_bytes());
    let parts: Vec<_> = NAME_PARTS.into_iter().filter(is_given).map(|(_, part)| part).collect();
    (parts.len() == options.len()).then(|| cat!("classes", parts.concat(), ".jsa").to_path())
}

fn compresses_pointers(user: &UserFlags, alignment: u64) -> bool {
    let asked = user.switch("UseCompressedOops");
    if asked == Some(false) || user.switch("UseZGC") == Some(true) {
        return false;
    }
    let range = alignment.saturating_mul(1 << 32).saturating_sub(RESERVED_RANGE);
    let size = |names| user.last_value(names).and_then(parse_size).map(i64::cast_unsigned);
    if let Some(heap) = size(&["-Xmx", "-XX:MaxHeapSize="]) {
        return heap <= range;
    }
    if size(&["-Xms", "-XX:InitialHeapSize="]).is_some_and(|heap| heap > range) {
        return false;
    }
    // Left to itself, the VM keeps the heap within the range.
    let memory = size(&["-XX:MaxRAM="]);
    let percentage = user.last_value(&["-XX:MaxRAMPercentage="]);
    if asked == Some(true) || (memory.is_none() && percentage.is_none()) {
        return true;
    }
    let percentage: u64 = percentage.and_then(|text| text.before(".").decimal()).unwrap_or(25);
    let memory = memory.unwrap_or_else(os::resources::usable_memory);
    (memory / 100).saturating_mul(percentage) <= range
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::release::{JDK_25, NEWEST};

    #[test]
    fn the_default_archive_is_named_for_what_departs_from_the_release() {
        for (release, given, name) in [
            (&JDK_25, "-XX:-UseCompactObjectHeaders", Some("classes.jsa")),
            (&JDK_25, "-XX:+UseCompactObjectHeaders -Xmx40g", Some("classes_nocoops_coh.jsa")),
            (NEWEST, "-XX:+UseCompactObjectHeaders", Some("classes.jsa")),
            (NEWEST, "-XX:-UseCompactObjectHeaders", Some("classes_nocoh.jsa")),
            (NEWEST, "-XX:-CompactStrings", None),
        ] {
            let options = options_for(&UserFlags::of_words(given), &release.start);
            assert_eq!(default_archive(&options), name.map(PathBuf::from), "{given}");
        }
    }

    #[test]
    fn only_what_changes_the_layout_counts() {
        for (given, expected) in [
            ("-Xmx31g -XX:+UseSerialGC -XX:+UseCompressedOops -XX:+CompactStrings", ""),
            ("-XX:-CompactStrings -XX:+CompactStrings -XX:ObjectAlignmentInBytes=8", ""),
            ("-XX:MaxRAM=40g -XX:MaxRAMPercentage=75.0", ""),
            ("-Xmx40g -Xmx1g", ""),
            ("-Xmx32g", WIDE_POINTERS),
            ("-Xms33g", WIDE_POINTERS),
            ("-XX:MaxRAM=64g -XX:MaxRAMPercentage=75", WIDE_POINTERS),
            ("-XX:+UseZGC", WIDE_POINTERS),
            ("-Xmx40g -XX:ObjectAlignmentInBytes=16", "-XX:ObjectAlignmentInBytes=16"),
            (COMPACT_HEADERS, COMPACT_HEADERS),
        ] {
            let options = options_for(&UserFlags::of_words(given), &JDK_25.start).join(&b' ');
            assert_eq!(String::from_utf8(options).unwrap(), expected, "{given}");
        }
    }
}
