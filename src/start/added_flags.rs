//! The VM options that a faster start adds, and taking them out again in a child JVM.

use std::path::Path;

use super::entry::{self, Entry};
use super::huge_pages;
use super::user_flags::UserFlags;
use crate::bytes::{Bytes, BytesExt};
use crate::cat;
use crate::release::StartUp;

/// The VM warns on stdout about an archive that it cannot use.
const SILENCE: &str = "-Xlog:cds*=off,class+path=off";
const SILENCE_AOT: &str = "-Xlog:aot*=off";
const UNLOCK: &str = "-XX:+UnlockDiagnosticVMOptions";
const RELOCK: &str = "-XX:-UnlockDiagnosticVMOptions";
const SHARE: &str = "-Xshare:auto";
const HUGE_PAGES: &str = "-XX:+UseTransparentHugePages";

/// The choices for a short-lived command, in those areas where the user has made none.
pub fn for_quick(user: &UserFlags, start: &StartUp) -> Vec<Bytes> {
    let mut flags = Vec::new();
    if !user.tunes_compiler() {
        flags.extend(start.quick_compiler);
    }
    if !user.tunes_collector() {
        flags.extend(start.quick_collector);
        flags.extend(huge_pages::are_worth_requesting().then_some(HUGE_PAGES));
    }
    flags.into_iter().map(Bytes::from).collect()
}

pub fn for_archive(archive: &Path, user: &UserFlags, start: &StartUp) -> Vec<Bytes> {
    let mut flags: Vec<Bytes> = vec![SHARE.into()];
    let file = cat!("-XX:SharedArchiveFile=", archive);
    if start.archives_application {
        flags.push(SILENCE.into());
        flags.extend(start.links_classes.then(|| SILENCE_AOT.into()));
        flags.push(file);
    } else {
        // Here the flag is a diagnostic one, and the user's must stay as locked as they were.
        flags.extend([UNLOCK.into(), file]);
        flags.extend((!user.has(UNLOCK)).then(|| RELOCK.into()));
    }
    flags
}

pub fn for_recording(entry: &Entry, start: &StartUp) -> Vec<Bytes> {
    let list =
        start.records_class_list.then(|| cat!("-XX:DumpLoadedClassList=", entry.class_list()));
    // Rotation bounds what a long-lived server writes.
    let log = start.records_load_log.then(|| {
        cat!("-Xlog:class+load=debug:file=\"", entry.load_log(), "\":none:filecount=1,filesize=64m")
    });
    list.into_iter().chain(log).collect()
}

/// Removes what we gave a parent JVM that has passed its options on. They are for its class
/// path, and were checked for it alone.
pub fn drop_inherited(options: &mut Vec<Bytes>, start: &StartUp) {
    let names_our_file =
        |option: &Bytes| option.starts_with(b"-X") && option.position_of(entry::MARK).is_some();
    let Some(anchor) = options.iter().position(names_our_file) else { return };
    let may_precede = |option: &&Bytes| {
        option.is_any(&[SILENCE, SILENCE_AOT, UNLOCK, SHARE, HUGE_PAGES])
            || option.is_any(start.quick_compiler)
            || option.is_any(start.quick_collector)
    };
    let may_follow = |option: &&Bytes| names_our_file(option) || option.is_any(&[RELOCK]);
    let (before, from_anchor) = options.split_at(anchor);
    let first = anchor - before.iter().rev().take_while(may_precede).count();
    let end = anchor + from_anchor.iter().take_while(may_follow).count();
    options.drain(first..end);
    options.retain(|option| !names_our_file(option));
}
