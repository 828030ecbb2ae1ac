//! HotSpot's `-XX:` flags, judged one by one. In a list of names, a final `*` stands for any text.
//!
//! `each_flag_has_been_judged` in `tests/suite/start/flags.rs` compares the lists with real VMs.

use bstr::ByteSlice;

use crate::text::BytesExt;

/// The flags that say which compilers run, when, with how much room, or what they optimise.
const COMPILERS: &str = include_str!("compilers.txt");
/// More flags for the compilers, which are not known to be harmless beside a class archive.
const COMPILERS_FURTHER: &str = include_str!("compilers_further.txt");
/// The flags that tune the heap, the collectors, threads, signals, or the use of the processor.
const RUNTIME: &str = include_str!("runtime.txt");

/// The flag's name in `-XX:+Name`, `-XX:-Name`, `-XX:Name=value` or `-XX:Name:value`.
pub fn name_in(option: &[u8]) -> Option<&[u8]> {
    let flag = option.after_prefix("-XX:")?;
    Some(flag.trim_start_with(|sign| sign == '+' || sign == '-').before("=").before(":"))
}

pub fn tunes_compilers(flag: &[u8]) -> bool {
    is_in(COMPILERS, flag) || is_in(COMPILERS_FURTHER, flag)
}

/// Whether the flag cannot change how a class is found or parsed.
pub fn only_tunes(flag: &[u8]) -> bool {
    is_in(COMPILERS, flag) || is_in(RUNTIME, flag)
}

pub fn is_in(list: &str, name: &[u8]) -> bool {
    list.split_ascii_whitespace().any(|listed| match listed.strip_suffix('*') {
        Some(start) => name.starts_with(start.as_bytes()),
        None => name == listed.as_bytes(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_flag_is_in_two_lists() {
        let lists = [COMPILERS, COMPILERS_FURTHER, RUNTIME];
        for name in lists.iter().flat_map(|list| list.split_ascii_whitespace()) {
            let count = lists.iter().filter(|list| is_in(list, name.as_bytes())).count();
            assert_eq!(count, 1, "{name}");
        }
    }
}
