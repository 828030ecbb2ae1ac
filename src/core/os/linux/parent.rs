//! Who has started this process.

use std::fs;

use bstr::ByteSlice;

use crate::text::BytesExt;

/// Whether a JVM has started `program`, which is this process: directly, or as Surefire does, through
/// `sh -c`. A script or a terminal that runs within a JVM does not count.
pub fn is_jvm_that_started(program: &[u8]) -> bool {
    let parent = std::os::unix::process::parent_id();
    has_vm(parent) || is_shell_for(parent, program) && parent_of(parent).is_some_and(has_vm)
}

/// An exec keeps the number of the process.
pub fn has_executed_us(process: u32) -> bool {
    process == std::process::id()
}

fn read(process: u32, file: &str) -> Option<Vec<u8>> {
    fs::read(format!("/proc/{process}/{file}")).ok()
}

/// The memory of a `java` with capabilities is hidden, but not its name.
fn has_vm(process: u32) -> bool {
    match read(process, "maps") {
        Some(maps) => maps.contains_str("/libjvm.so"),
        None => read(process, "comm").is_some_and(|name| name == b"java\n"),
    }
}

fn is_shell_for(process: u32, program: &[u8]) -> bool {
    let words = read(process, "cmdline").unwrap_or_default();
    let mut from_option =
        words.split_str("\0").skip_while(|word| !word.is_any(&["-c", "-ec", "-lc"]));
    from_option.nth(1).is_some_and(|script| script.contains_str(program))
}

fn parent_of(process: u32) -> Option<u32> {
    read(process, "status")?.lines().find_map(|line| line.after_prefix("PPid:\t")?.decimal())
}
