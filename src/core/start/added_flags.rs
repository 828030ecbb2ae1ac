//! The VM options that a faster start adds, and taking them out again in a child JVM.

use std::path::Path;

use super::entry;
use super::user_flags::UserFlags;
use crate::cat;
use crate::os::huge_pages;
use crate::release::StartUp;
use crate::text::{Bytes, BytesExt};

/// These stand before and after our options. Only a VM that dumps an archive reads this flag, and
/// unlike a property it is not among the things that programs list or act on.
const FIRST_MARK: &str = "-XX:ExtraSharedClassListFile=jli-start-begin";
const LAST_MARK: &str = "-XX:ExtraSharedClassListFile=jli-start-end";

const ARCHIVE: &str = "-XX:SharedArchiveFile=";
const CLASS_LIST: &str = "-XX:DumpLoadedClassList=";
const LOAD_LOG: &str = "-Xlog:class+load=debug:file=";
/// The VM warns on stdout about an archive that it cannot use.
const SILENCE: &str = "-Xlog:cds*=off,class+path=off";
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
    // The serial collector fits no object into a heap that is larger than two thirds of it.
    if !user.tunes_collector() && !user.sizes_heap() {
        flags.extend(start.quick_collector);
        if huge_pages::are_worth_requesting() {
            flags.push(HUGE_PAGES);
        }
    }
    flags.into_iter().map(Bytes::from).collect()
}

pub fn for_archive(archive: &Path, user: &UserFlags, start: &StartUp) -> Vec<Bytes> {
    let file = cat!(ARCHIVE, archive);
    if start.archives_application {
        let silence = start.archive_logs.iter().map(|&option| option.into());
        return [SILENCE.into()].into_iter().chain(silence).chain([file]).collect();
    }
    // Here the flag is a diagnostic one, and the user's must stay as locked as they were.
    let mut flags = vec![SHARE.into(), UNLOCK.into(), file];
    if !user.has(UNLOCK) {
        flags.push(RELOCK.into());
    }
    flags
}

pub fn for_class_list(file: &Path) -> Bytes {
    cat!(CLASS_LIST, file)
}

pub fn for_load_log(file: &Path) -> Bytes {
    cat!(LOAD_LOG, "\"", file, "\":none:filecount=0")
}

pub fn between_marks(mut flags: Vec<Bytes>) -> Vec<Bytes> {
    if !flags.is_empty() {
        flags.insert(0, FIRST_MARK.into());
        flags.push(LAST_MARK.into());
    }
    flags
}

/// Removes what we gave a parent JVM that has passed its options on. They are for its class
/// path, and were checked for it alone. The child's own options stay, even those equal to ours.
pub fn drop_inherited(options: &mut Vec<Bytes>, start: &StartUp) {
    let mut is_between_marks = false;
    let mut marks_ahead = options.iter().filter(|option| option.is_any(&[LAST_MARK])).count();
    options.retain(|option| {
        if option.is_any(&[FIRST_MARK]) {
            is_between_marks = marks_ahead > 0;
            return false;
        }
        if option.is_any(&[LAST_MARK]) {
            is_between_marks = false;
            marks_ahead -= 1;
            return false;
        }
        !(names_our_archive(option) || is_between_marks && may_be_ours(option, start))
    });
}

fn names_our_archive(option: &[u8]) -> bool {
    option.starts_with(ARCHIVE.as_bytes()) && option.ends_with(entry::MARK.as_bytes())
}

fn may_be_ours(option: &[u8], start: &StartUp) -> bool {
    option.starts_with_any(&[CLASS_LIST, LOAD_LOG])
        || option.is_any(&[SILENCE, UNLOCK, RELOCK, SHARE, HUGE_PAGES])
        || option.is_any(start.archive_logs)
        || option.is_any(start.quick_compiler)
        || option.is_any(start.quick_collector)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::release::JDK_25;

    fn left_of(options: &str) -> String {
        let options = options.replace('[', FIRST_MARK).replace(']', LAST_MARK);
        let mut options = options.split(' ').map(Bytes::from).collect();
        drop_inherited(&mut options, &JDK_25.start);
        String::from_utf8(options.join(&b' ')).unwrap()
    }

    #[test]
    fn a_child_keeps_its_own_flags_on_both_sides() {
        let own = "-XX:+UnlockDiagnosticVMOptions -XX:+UseSerialGC";
        let inherited = "[ -XX:+UseSerialGC -XX:SharedArchiveFile=/c/1.jli-start ]";
        assert_eq!(left_of(&format!("{own} {inherited} {own}")), format!("{own} {own}"));
    }

    #[test]
    fn a_flag_that_was_put_among_ours_stays() {
        assert_eq!(left_of("[ -XX:+UseSerialGC -Dx -XX:DumpLoadedClassList=/proc/1/fd/5 ]"), "-Dx");
    }

    #[test]
    fn without_both_marks_only_the_archive_goes() {
        let options = "[ -XX:+UseSerialGC -XX:SharedArchiveFile=/c/1.jli-start -Dx=a.jli-start";
        assert_eq!(left_of(options), "-XX:+UseSerialGC -Dx=a.jli-start");
    }
}
