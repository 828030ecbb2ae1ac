//! The options that we give a VM, and those of the user's that decide which.

use std::path::Path;

use bstr::ByteSlice;

use super::quick;
use crate::cat;
use crate::command::vm_options::VmOptions;
use crate::release::StartUp;
use crate::text::{Bytes, BytesExt};

/// With these options a VM prints its options, dumps an archive, or hands its options to a VM that dumps.
pub const FORBID_ANY_CHANGE: &[&str] = &[
    "-XX:+PrintFlags",
    "-XX:+PrintCommandLineFlags",
    "-XX:+PrintVMOptions",
    "-Xshare:dump",
    "-XX:+DumpSharedSpaces",
    "-XX:DumpLoadedClassList",
    "-XX:ArchiveClassesAtExit",
    "-XX:+AutoCreateSharedArchive",
    "-XX:+RecordDynamicDumpInfo",
    "-XX:AOTMode",
    "-XX:AOTConfiguration",
    "-XX:AOTCacheOutput",
];

/// With these options, something watches the classes load from the start, and would notice an archive.
pub const WATCHERS: &[&str] =
    &["-javaagent", "-agentlib", "-agentpath", "-Xrun", "-XX:StartFlightRecording"];
/// Options that announce an agent which attaches while the program runs.
pub const LATE_AGENTS: &[&str] =
    &["-Djdk.attach.allowAttachSelf", "-XX:+EnableDynamicAgentLoading"];
/// Any such property makes the VM start JMX as the last step of its creation.
pub const JMX: &str = "-Dcom.sun.management";
/// After this flag, the VM still adds JMX's module, but leaves the start to us.
pub const DEFER_JMX: &str = "-XX:-ManagementServer";

/// These marks stand before and after our options. Only a VM that dumps an archive reads this flag, and
/// unlike a property it is not among the things that programs list or act on.
const FIRST_MARK: &str = "-XX:ExtraSharedClassListFile=jli-start-begin";
const LAST_MARK: &str = "-XX:ExtraSharedClassListFile=jli-start-end";

/// The name by which a child JVM knows an archive of ours.
pub const ARCHIVE_NAME: &str = "archive.jli-start";
pub const ARCHIVE: &str = "-XX:SharedArchiveFile=";
const CLASS_LIST: &str = "-XX:DumpLoadedClassList=";
const LOAD_LOG: &str = "-Xlog:class+load=debug:file=";
const SILENCE: &str = "-Xlog:cds*=off,class+path=off";

/// `-Xlog:SELECTIONS:OUTPUT:DECORATORS`.
pub struct LogOption<'a> {
    pub selections: &'a [u8],
    /// `None` for a file.
    pub stream: Option<&'static str>,
    decorators: &'a [u8],
}

impl<'a> LogOption<'a> {
    pub fn parse(option: &'a [u8]) -> Option<Self> {
        let option = if option == b"-verbose:gc" { b"-Xlog:gc" } else { option };
        let mut parts = option.after_prefix("-Xlog:")?.split_str(":");
        let [selections, output, decorators] = [(); 3].map(|()| parts.next().unwrap_or_default());
        let stream = match output {
            _ if selections.starts_with(b"async") => None,
            b"" | b"stdout" | b"#0" => Some("stdout"),
            b"stderr" | b"#1" => Some("stderr"),
            _ => None,
        };
        Some(Self { selections, stream, decorators })
    }
}

/// Whether a second VM would leave a trace in a file: it rotates a log, or begins another.
pub fn logs_to_a_file(options: &VmOptions) -> bool {
    let has_file = |log: LogOption| log.stream.is_none() && !log.selections.starts_with(b"async");
    options.has(&["-Xloggc:"])
        || options.iter().filter_map(|option| LogOption::parse(option.text)).any(has_file)
}

/// The VM warns on the program's streams about an archive that it cannot use in full. Each option
/// for a stream also sets its decorators, so ours repeats the user's.
pub fn for_archive(folder: &Path, user: &VmOptions, start: &StartUp) -> Vec<Bytes> {
    let mut options = vec![cat!(ARCHIVE, folder.join(ARCHIVE_NAME))];
    for stream in ["stdout", "stderr"] {
        let mut logs = user.iter().filter_map(|option| LogOption::parse(option.text));
        let decorators = logs.rfind(|log| log.stream == Some(stream)).map(|log| log.decorators);
        if stream == "stdout" || decorators.is_some() {
            let decorators = decorators.unwrap_or_default();
            options.push(cat!(SILENCE, start.further_silence, ":", stream, ":", decorators));
        }
    }
    options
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
        let may_be_ours = option.starts_with_any(&[CLASS_LIST, LOAD_LOG, SILENCE, DEFER_JMX])
            || quick::may_add(option, start);
        let is_ours = option.starts_with(ARCHIVE.as_bytes()) && option.ends_with(b".jli-start");
        !(is_ours || is_between_marks && may_be_ours)
    });
}
