//! Sizes, percentages and switches that the VM refuses, and how it spells them.

use bstr::ByteSlice;

use crate::command::parse_size;
use crate::hints::AttemptedLaunch;
use crate::hints::flaws::Flaw;
use crate::hints::wording::quoted;
use crate::release::Version;
use crate::text::{Bytes, BytesExt};
use crate::vm::flags;
use crate::{cat, message};

/// The VM refuses a bad value of these even when it ignores unknown options.
pub const SIZE_OPTIONS: &[&str] = &["-Xmx", "-Xms", "-Xmn", "-Xss"];
const SIZE_FLAGS: &[&str] = &[
    "-XX:MaxHeapSize=",
    "-XX:InitialHeapSize=",
    "-XX:NewSize=",
    "-XX:MaxNewSize=",
    "-XX:MetaspaceSize=",
    "-XX:MaxMetaspaceSize=",
    "-XX:CompressedClassSpaceSize=",
    "-XX:MaxDirectMemorySize=",
    "-XX:ReservedCodeCacheSize=",
    "-XX:G1HeapRegionSize=",
    "-XX:MaxRAM=",
];
const PERCENTAGES: &[&str] =
    &["-XX:MaxRAMPercentage=", "-XX:InitialRAMPercentage=", "-XX:MinRAMPercentage="];
const FIRST_WITH_PERCENTAGES: Version = Version::new(8, 191);

const UNITS: &[u8] = b"kmgt";

pub fn takes_number(flag: &[u8]) -> bool {
    flag.starts_with_any(SIZE_FLAGS) || flag.starts_with_any(PERCENTAGES)
}

pub fn bad_size(option: &[u8], attempt: &AttemptedLaunch) -> Option<Flaw> {
    let (name, value) =
        split_name(option, SIZE_OPTIONS).or_else(|| split_name(option, SIZE_FLAGS))?;
    if parse_size(value).is_some() || value.starts_with_any(&["0x", "0X"]) {
        return None;
    }
    if value.is_empty() {
        if let Some(target) = &attempt.plan.target
            && let Some(size) = respelled_size(&target.name)
        {
            let problem =
                message!("{} has a blank before its size", quoted(&cat!(name, " ", target.name)));
            return Some(Flaw::new(problem, cat!(name, size)));
        }
        return Some(Flaw::stated(message!(
            "{} has no size, as an unset variable would give",
            quoted(option)
        )));
    }
    let problem = message!(
        "{} is no size for the VM, which takes a whole number and k, m, g or t",
        quoted(option)
    );
    Some(Flaw { problem, meant: respelled_size(value).map(|size| cat!(name, size)) })
}

pub fn bad_percentage(option: &[u8], attempt: &AttemptedLaunch) -> Option<Flaw> {
    let (name, value) = split_name(option, PERCENTAGES)?;
    if attempt.version < FIRST_WITH_PERCENTAGES {
        return Some(Flaw::stated(message!(
            "{} needs Java 8u191 or later",
            quoted(option.before("="))
        )));
    }
    let number = value.strip_suffix(b"%").unwrap_or(value).replace(",", ".");
    let (whole, fraction) = number.split_once_str(".").unwrap_or((&number, b"0"));
    if whole.decimal::<u8>()? > 100 || fraction.decimal::<u64>().is_none() {
        return None;
    }
    let meant = cat!(name, whole, ".", fraction);
    let needs = if number != value {
        "takes a plain number"
    } else if meant != option && attempt.version.feature == 8 {
        "needs a decimal point on Java 8"
    } else {
        return None;
    };
    Some(Flaw::new(message!("{} {}", quoted(option), needs), meant))
}

/// As in `-XX:UseG1GC` or `-XX:UseG1GC=true`. The VM that has refused it knows its type.
pub fn bad_switch(option: &[u8]) -> Option<Flaw> {
    let flag = option.after_prefix("-XX:")?;
    let signless = flag.after_prefix("+").or(flag.after_prefix("-"));
    let (name, value) = match signless.unwrap_or(flag).split_once_str("=") {
        Some((name, value)) => (name, value.to_ascii_lowercase()),
        None if signless.is_none() => (flag, "true".into()),
        None => return None,
    };
    if !flags::is_boolean(name) {
        return None;
    }
    let problem = message!(
        "{} is a switch, which takes + or - before its name, and no value",
        quoted(option)
    );
    let sign = match value.as_slice() {
        b"true" | b"1" | b"on" | b"yes" if !flag.starts_with(b"-") => "+",
        b"false" | b"0" | b"off" | b"no" => "-",
        _ => return Some(Flaw::stated(problem)),
    };
    Some(Flaw::new(problem, cat!("-XX:", sign, name)))
}

fn split_name<'a>(option: &'a [u8], names: &[&'static str]) -> Option<(&'static str, &'a [u8])> {
    names.iter().find_map(|&name| Some((name, option.after_prefix(name)?)))
}

/// The VM's spelling of a size such as `8GB`, `1Gi`, `1.5g` or `=512m`.
fn respelled_size(value: &[u8]) -> Option<Bytes> {
    let mut text = value.to_ascii_lowercase().replace(",", ".");
    text.retain(|byte| !b"=: \"'".contains(byte));
    let text = text.strip_suffix(b"b").unwrap_or(&text);
    let (unit, number) = text.strip_suffix(b"i").unwrap_or(text).split_last()?;
    let power = UNITS.iter().position(|letter| letter == unit)?;
    let (whole, fraction) = number.split_once_str(".").unwrap_or((number, b"0"));
    let scale = 10u64.checked_pow(u32::try_from(fraction.len()).ok()?)?;
    let whole = u64::from(whole.decimal::<u32>()?);
    let fraction = u64::from(fraction.decimal::<u32>()?);
    if fraction == 0 {
        return Some(cat!(whole, [*unit]));
    }
    let smaller_unit = UNITS.get(power.checked_sub(1)?)?;
    Some(cat!(whole * 1024 + fraction * 1024 / scale, [*smaller_unit]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_get_the_spelling_of_the_vm() {
        for (given, meant) in [
            ("8GB", "8g"),
            ("1Gi", "1g"),
            ("512MiB", "512m"),
            ("1.5g", "1536m"),
            ("2.0G", "2g"),
            ("=512m", "512m"),
            ("0,25g", "256m"),
        ] {
            assert_eq!(respelled_size(given.as_bytes()), Some(meant.into()), "{given}");
        }
        for hopeless in ["", "g", "lots", "1.5k", "1.g", "99999999999999999999g"] {
            assert_eq!(respelled_size(hopeless.as_bytes()), None, "{hopeless}");
        }
    }
}
