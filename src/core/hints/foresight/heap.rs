//! Choices of collector and heap that cannot work.

use std::ops::RangeInclusive;

use bstr::ByteSlice;

use crate::command::parse_size;
use crate::command::vm_options::{INITIAL_HEAP, LARGEST_HEAP, VmOption};
use crate::hints::AttemptedLaunch;
use crate::hints::flaws::Flaw;
use crate::os::resources;
use crate::text::Bytes;
use crate::{cat, message};

/// With the releases in which every build has them. Any two of them conflict.
const COLLECTORS: [(&str, RangeInclusive<u32>); 5] = [
    ("UseSerialGC", 8..=u32::MAX),
    ("UseParallelGC", 8..=u32::MAX),
    ("UseG1GC", 8..=u32::MAX),
    ("UseConcMarkSweepGC", 8..=13),
    ("UseZGC", 15..=u32::MAX),
];
/// A build that lacks one of these refuses it, unless it ignores unknown options.
const OPTIONAL_COLLECTORS: [(&str, RangeInclusive<u32>); 3] =
    [("UseZGC", 11..=14), ("UseShenandoahGC", 12..=u32::MAX), ("UseEpsilonGC", 11..=u32::MAX)];

const MEBIBYTE: u64 = 1 << 20;
/// What the VM reserves for classes, unless it is told otherwise or the heap is very large.
const CLASS_SPACE: u64 = 1 << 30;
const LARGEST_HEAP_WITH_CLASS_SPACE: u64 = 30 << 30;

pub fn two_collectors(attempt: &AttemptedLaunch) -> Option<Bytes> {
    attempt.options.last(&["-XX:+Use"])?;
    let optional: &[_] = if attempt.ignores_unknown_options() { &[] } else { &OPTIONAL_COLLECTORS };
    let mut chosen = COLLECTORS.iter().chain(optional).filter_map(|(name, releases)| {
        let (option, is_on) = attempt.options.switch(name)?;
        (is_on && releases.contains(&attempt.version.feature)).then_some(option)
    });
    let first = chosen.next()?;
    let second = chosen.next()?;
    Some(message!(
        "{} and {} choose two collectors; keep one",
        attempt.with_origin(first),
        attempt.with_origin(second)
    ))
}

pub fn size_without_unit(attempt: &AttemptedLaunch) -> Option<Bytes> {
    let is_tiny = |(_, size): &(VmOption, u64)| (1..MEBIBYTE / 2).contains(size);
    let (option, size) = [LARGEST_HEAP, INITIAL_HEAP]
        .into_iter()
        .filter_map(|names| size_of(names, attempt))
        .find(is_tiny)?;
    let problem =
        message!("{} means {} bytes, too few for a heap", attempt.with_origin(option), size);
    let has_unit = option.text.last().is_some_and(u8::is_ascii_alphabetic);
    let meant = (!has_unit).then(|| cat!(option.text, if size <= 32 { "g" } else { "m" }));
    Some(Flaw { problem, meant }.hint())
}

pub fn initial_above_largest(attempt: &AttemptedLaunch) -> Option<Bytes> {
    let ((initial, initial_size), (largest, largest_size)) =
        (size_of(INITIAL_HEAP, attempt)?, size_of(LARGEST_HEAP, attempt)?);
    (initial_size > largest_size && largest_size >= MEBIBYTE).then(|| {
        message!(
            "{} is more than {}; lower the first or raise the second",
            attempt.with_origin(initial),
            attempt.with_origin(largest)
        )
    })
}

pub fn beyond_address_space(attempt: &AttemptedLaunch) -> Option<Bytes> {
    let (option, heap) = size_of(LARGEST_HEAP, attempt)?;
    let limit = resources::address_space()?;
    let tunes_class_space = |option: VmOption| {
        ["Compressed", "Compact", "Metaspace", "UseZGC", "Alignment"]
            .iter()
            .any(|word| option.text.contains_str(word))
    };
    let has_class_space =
        heap < LARGEST_HEAP_WITH_CLASS_SPACE && !attempt.options.iter().any(tunes_class_space);
    let (more, with) = if has_class_space {
        (CLASS_SPACE, " with the 1024 MiB that the VM reserves for classes")
    } else {
        (0, "")
    };
    (heap + more > limit).then(|| {
        message!(
            "{} does not fit{} into the {} MiB of address space that ulimit -v allows; raise that limit, or lower the heap",
            attempt.with_origin(option),
            with,
            limit / MEBIBYTE
        )
    })
}

/// The option that counts, if the VM can read it.
fn size_of<'a>(names: &[&str], attempt: &'a AttemptedLaunch) -> Option<(VmOption<'a>, u64)> {
    let (option, value) = attempt.options.last(names)?;
    Some((option, u64::try_from(parse_size(value)?).ok()?))
}
