//! What can differ between releases.

use super::old_options::OldOption;
use super::version::Version;

#[derive(Debug)]
pub struct Release {
    /// The first version that this row describes.
    pub first: Version,
    /// Whether the tests compare that release with stock at length.
    pub tested: bool,

    // Finding the runtime.
    pub layout: Layout,
    /// The runtime may lie in `jre` below the executable's home.
    pub has_jre_folder: bool,
    /// Server-class machines and `IF_SERVER_CLASS` in jvm.cfg.
    pub has_machine_classes: bool,
    /// `-d32` and `-d64`.
    pub has_data_models: bool,
    pub early_scan: EarlyScan,
    /// The jar check lets shifted or unannounced zip64 records pass, and leaves them to Java.
    pub follows_odd_zip64: bool,
    /// A re-exec also puts the `lib` folder beside the runtime on the library path.
    pub searches_parent_lib: bool,

    // The command line.
    pub syntax: Syntax,
    /// The executable has the arguments expanded, and so tells where the application's begin.
    pub knows_first_app_arg: bool,
    /// `-Djava.class.path` comes first even where a later option overrides it.
    pub always_sets_class_path: bool,
    pub sets_pid_property: bool,
    /// The VM learns of native memory tracking through `NMT_LEVEL_<pid>`.
    pub needs_nmt_variable: bool,
    pub source_launcher: &'static str,
    pub sets_source_mode_property: bool,

    // The VM and its Java side.
    pub main_thread: MainThread,
    pub splash: SplashProtocol,
    pub version_class: VersionClass,
    /// Where to ask which kind of `main` was found; the first that the VM offers answers.
    pub main_queries: &'static [MainQuery],
    /// With nothing to run, print the short usage.
    pub has_concise_usage: bool,

    pub start: StartUp,
    pub messages: Messages,
    pub trace: TraceStyle,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// `lib/amd64/libjava.so`, and classes in `rt.jar`.
    PerArchitecture,
    /// `lib/libjava.so`, and classes in `lib/modules`.
    Modular,
}

/// What happens before the runtime is located.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EarlyScan {
    /// The jar is checked, the splash image chosen, and another JRE selected on request.
    SelectsJre,
    /// The same, but a request for another JRE only draws an error text.
    RefusesJreSelection,
    /// Nothing. The splash image is chosen after the options are read.
    Absent,
}

#[derive(Clone, Copy, Debug)]
pub struct Syntax {
    /// `--class-path`, `--version`, `--dry-run` and their like.
    pub long_options: bool,
    pub modules: Modules,
    /// `--enable-native-access` takes a value as `--add-opens` does.
    pub native_access_option: bool,
    /// So does `--enable-final-field-mutation`, and `--finalization` and its like may take a separate value.
    pub mode_options: bool,
    /// `JDK_JAVA_OPTIONS` may hold `--module=…`.
    pub inline_module_in_variable: bool,
    /// A value option takes the next argument whatever it is, and its absence prints the usage.
    pub greedy_values: bool,
    /// `-cp` after `-jar` makes the operand a class again.
    pub class_path_cancels_jar: bool,
    /// Groups of options from earlier releases. The first match counts.
    pub old_options: &'static [&'static [OldOption]],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Modules {
    /// Their options mean nothing to the launcher.
    Unknown,
    /// Options that only relax their rules are dropped, and the others refused.
    Tolerated,
    Supported,
}

#[derive(Debug)]
pub struct MainThread {
    pub has_guard_page: bool,
    /// A size that pthreads would reject leaves its default, and is not raised to the minimum.
    pub tiny_stack_means_default: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SplashProtocol {
    /// The library allocates the scaled image's name.
    AllocatedName,
    /// The caller provides a buffer for that name.
    BufferedName,
    /// The same, after a `SplashInit` that can fail.
    CheckedInit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum VersionClass {
    /// `sun.misc.Version`, which writes to stderr only.
    SunMisc,
    VersionProps,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MainQuery {
    /// `static void main(String[])` is the only kind.
    AlwaysClassic,
    /// `LauncherHelper.getMainType()`.
    TypeMethod,
    /// `LauncherHelper.isStaticMain` and `noArgMain`.
    Fields,
}

/// What the VM offers for a faster start.
#[derive(Clone, Copy, Debug)]
pub struct StartUp {
    /// The VM can archive a program's classes. An archive of the JDK's alone gains nothing on 8.
    pub has_archives: bool,
    /// Earlier updates, numbered as in `1.8.0_40`, refuse the flag that marks our options.
    pub first_update_with_marks: u32,
    /// Under `-Djava.protocol.handler.pkgs`, earlier updates open all jars, the last one first.
    pub first_update_with_ordered_jars: u32,
    /// From this update on, a dump is known to find a jar whose path is not ASCII.
    pub first_update_that_decodes_urls: Option<u32>,
    /// A heap that is sized as a share of the memory may outgrow compressed pointers.
    pub share_of_memory_widens_pointers: bool,
    /// Under G1, compressed pointers reach a heap of 32 GiB less so many bytes.
    pub range_reserved_by_g1: u64,
    /// How the application's loader keeps the jars that it is to open next.
    pub jar_queue: JarQueue,
    /// It still obeys `-XX:MaxRAM`.
    pub has_max_ram: bool,
    /// Objects have compact headers unless an option says otherwise.
    pub compacts_headers: bool,
    /// `--enable-preview` changes the JDK's own classes, and so needs an archive of its own.
    pub has_preview_classes: bool,
    /// The further logs about archives that are to be kept off the program's streams.
    pub further_silence: &'static str,
    /// The oldest major version of a class file that can be archived.
    pub oldest_class_version: u16,
    /// `-XX:DumpLoadedClassList` works without printing into the program's output.
    pub records_class_list: bool,
    pub quick_compiler: &'static [&'static str],
    pub quick_metaspace: &'static [&'static str],
}

#[derive(Clone, Copy, Debug)]
pub enum JarQueue {
    /// One queue has all of them.
    Unopened,
    /// A stack has those that manifests name, which come before the rest of the class path.
    OfManifests,
}

#[derive(Clone, Copy, Debug)]
pub struct Messages {
    /// The number in `dl failure on line`, which varies between stock builds.
    pub dl_failure_line: u32,
    pub missing_vm_advice: &'static str,
    pub argument_file_unreadable: &'static str,
    /// Where the loader gives no reason.
    pub library_unloadable: &'static str,
}

#[derive(Clone, Copy, Debug)]
pub struct TraceStyle {
    pub shows_preprocessing: bool,
    pub mentions_jre_selection: bool,
    /// What precedes the main class is written out before the program runs.
    pub flushes: bool,
    /// Lines before the home is sought from the executable's path, and from the library's.
    pub home_attempts: Option<[&'static str; 2]>,
    pub home_found: &'static str,
}
