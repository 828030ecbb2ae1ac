//! Everything that differs between JDK releases, as data.
//!
//! Each row names only its changes from the row before. To add a release, add a row and put it
//! in [`RELEASES`].

/// The rows, oldest first. A release without one behaves as the nearest earlier row.
const RELEASES: [&Release; 6] = [&JDK_8, &JDK_11, &JDK_17, &JDK_21, &JDK_22, &JDK_25];
pub const NEWEST: &Release = {
    let [.., newest] = RELEASES;
    newest
};

#[derive(Debug)]
pub struct Release {
    /// The first feature release that this row describes.
    pub first: u32,
    /// Whether the whole test suite runs on that release.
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
    /// Java's own message for a main class that fails to load names the class that it lacks.
    pub names_missing_superclass: bool,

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

#[derive(Clone, Copy, Debug)]
pub struct OldOption {
    pub name: &'static str,
    pub rewrite: Rewrite,
    pub warning: Option<Warning>,
}

#[derive(Clone, Copy, Debug)]
pub enum Rewrite {
    To(&'static str),
    Drop,
    /// The name is a prefix; drop whatever starts with it.
    DropAll,
    /// The name is a prefix; `-mx1g` becomes `-Xmx1g`.
    InsertX,
    /// The name is a prefix; one byte and the profile's file name may follow.
    Profiler,
}

#[derive(Clone, Copy, Debug)]
pub enum Warning {
    Deprecated,
    Unsupported,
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
    /// The files in `lib` that the JDK's archived classes come from.
    pub class_files: &'static [&'static str],
    /// Earlier updates, numbered as in `1.8.0_40`, refuse the flags.
    pub first_update: u32,
    pub archives_application: bool,
    pub links_classes: bool,
    /// The oldest major version of a class file that can be archived.
    pub oldest_class_version: u16,
    /// `-XX:DumpLoadedClassList` works without printing into the program's output.
    pub records_class_list: bool,
    /// That list is unusable or lacks other loaders' classes, so `-Xlog` records too.
    pub records_load_log: bool,
    pub quick_compiler: &'static [&'static str],
    pub quick_collector: &'static [&'static str],
}

#[derive(Clone, Copy, Debug)]
pub struct Messages {
    /// The number in `dl failure on line`, which varies between stock builds.
    pub dl_failure_line: u32,
    pub missing_vm_advice: &'static str,
    pub argument_file_unreadable: &'static str,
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

const fn old(name: &'static str, rewrite: Rewrite) -> OldOption {
    OldOption { name, rewrite, warning: None }
}

const fn deprecated(name: &'static str, rewrite: Rewrite) -> OldOption {
    OldOption { name, rewrite, warning: Some(Warning::Deprecated) }
}

const fn unsupported(name: &'static str) -> OldOption {
    OldOption { name, rewrite: Rewrite::Drop, warning: Some(Warning::Unsupported) }
}

const OLD_IN_8_ONLY: &[OldOption] = &[
    old("-prof", Rewrite::Profiler),
    old("-jre-restrict-search", Rewrite::Drop),
    old("-no-jre-restrict-search", Rewrite::Drop),
    old("-version:", Rewrite::DropAll),
    old("-d32", Rewrite::DropAll),
    old("-d64", Rewrite::DropAll),
];

const OLD_UNTIL_21: &[OldOption] = &[
    old("-verbosegc", Rewrite::To("-verbose:gc")),
    old("-t", Rewrite::To("-Xt")),
    old("-tm", Rewrite::To("-Xtm")),
    old("-debug", Rewrite::To("-Xdebug")),
    old("-noclassgc", Rewrite::To("-Xnoclassgc")),
    old("-Xfuture", Rewrite::To("-Xverify:all")),
    old("-verify", Rewrite::To("-Xverify:all")),
    old("-verifyremote", Rewrite::To("-Xverify:remote")),
    old("-noverify", Rewrite::To("-Xverify:none")),
    old("-ss", Rewrite::InsertX),
    old("-oss", Rewrite::InsertX),
    old("-ms", Rewrite::InsertX),
    old("-mx", Rewrite::InsertX),
    unsupported("-checksource"),
    unsupported("-cs"),
    unsupported("-noasyncgc"),
];

const OLD_IN_25: &[OldOption] = &[
    deprecated("-verbosegc", Rewrite::To("-verbose:gc")),
    deprecated("-debug", Rewrite::Drop),
    deprecated("-noclassgc", Rewrite::To("-Xnoclassgc")),
    deprecated("-verify", Rewrite::To("-Xverify:all")),
    deprecated("-verifyremote", Rewrite::To("-Xverify:remote")),
    old("-noverify", Rewrite::To("-Xverify:none")),
    deprecated("-ss", Rewrite::InsertX),
    deprecated("-ms", Rewrite::InsertX),
    deprecated("-mx", Rewrite::InsertX),
];

pub const JDK_8: Release = Release {
    first: 8,
    tested: true,
    layout: Layout::PerArchitecture,
    has_jre_folder: true,
    has_machine_classes: true,
    has_data_models: true,
    early_scan: EarlyScan::SelectsJre,
    follows_odd_zip64: false,
    searches_parent_lib: true,
    syntax: Syntax {
        long_options: false,
        modules: Modules::Unknown,
        native_access_option: false,
        inline_module_in_variable: false,
        greedy_values: true,
        class_path_cancels_jar: true,
        old_options: &[OLD_IN_8_ONLY, OLD_UNTIL_21],
    },
    always_sets_class_path: true,
    sets_pid_property: true,
    needs_nmt_variable: true,
    source_launcher: "",
    sets_source_mode_property: false,
    main_thread: MainThread { has_guard_page: true, tiny_stack_means_default: true },
    splash: SplashProtocol::AllocatedName,
    version_class: VersionClass::SunMisc,
    main_queries: &[MainQuery::AlwaysClassic],
    has_concise_usage: false,
    names_missing_superclass: false,
    start: StartUp {
        class_files: &["rt.jar", "resources.jar", "jsse.jar", "jce.jar", "charsets.jar", "jfr.jar"],
        first_update: 40,
        archives_application: false,
        links_classes: false,
        oldest_class_version: 50,
        records_class_list: true,
        records_load_log: false,
        // Without an archive of the application, more of a start runs in the interpreter and
        // fills the metaspace.
        quick_compiler: &[
            "-XX:TieredStopAtLevel=1",
            "-XX:Tier3InvocationThreshold=60",
            "-XX:Tier3MinInvocationThreshold=30",
            "-XX:Tier3CompileThreshold=600",
            "-XX:Tier3BackEdgeThreshold=5000",
            "-XX:Tier0InvokeNotifyFreqLog=5",
        ],
        quick_collector: &["-XX:+UseSerialGC", "-XX:MetaspaceSize=128m"],
    },
    messages: Messages {
        dl_failure_line: 927,
        missing_vm_advice: "Please install or use the JRE or JDK that contains these missing components.",
        argument_file_unreadable: "Error: loading: ",
    },
    trace: TraceStyle {
        shows_preprocessing: false,
        mentions_jre_selection: false,
        flushes: false,
        home_attempts: None,
        home_found: "JRE path is ",
    },
};

/// JDK 8 under `JLI_SYNTAX=modern`.
const JDK_8_MODERN: Release = Release {
    syntax: Syntax {
        long_options: true,
        modules: Modules::Tolerated,
        native_access_option: true,
        ..JDK_8.syntax
    },
    ..JDK_8
};

pub const JDK_11: Release = Release {
    first: 11,
    layout: Layout::Modular,
    has_machine_classes: false,
    has_data_models: false,
    early_scan: EarlyScan::RefusesJreSelection,
    follows_odd_zip64: true,
    syntax: Syntax {
        long_options: true,
        modules: Modules::Supported,
        native_access_option: false,
        inline_module_in_variable: true,
        greedy_values: false,
        class_path_cancels_jar: false,
        old_options: &[OLD_UNTIL_21],
    },
    always_sets_class_path: false,
    source_launcher: "jdk.compiler/com.sun.tools.javac.launcher.Main",
    main_thread: MainThread { has_guard_page: false, tiny_stack_means_default: false },
    splash: SplashProtocol::BufferedName,
    version_class: VersionClass::VersionProps,
    names_missing_superclass: true,
    start: StartUp {
        class_files: &["modules"],
        first_update: 0,
        archives_application: true,
        records_class_list: false,
        records_load_log: true,
        quick_compiler: &["-XX:TieredStopAtLevel=1"],
        quick_collector: &["-XX:+UseSerialGC"],
        ..JDK_8.start
    },
    messages: Messages { dl_failure_line: 606, ..JDK_8.messages },
    trace: TraceStyle { shows_preprocessing: true, flushes: true, ..JDK_8.trace },
    ..JDK_8
};

const JDK_17: Release = Release {
    first: 17,
    syntax: Syntax {
        native_access_option: true,
        inline_module_in_variable: false,
        old_options: &[&[deprecated("-Xfuture", Rewrite::To("-Xverify:all"))], OLD_UNTIL_21],
        ..JDK_11.syntax
    },
    sets_pid_property: false,
    needs_nmt_variable: false,
    splash: SplashProtocol::CheckedInit,
    start: StartUp { records_class_list: true, oldest_class_version: 45, ..JDK_11.start },
    messages: Messages { dl_failure_line: 542, ..JDK_11.messages },
    ..JDK_11
};

const JDK_21: Release = Release {
    first: 21,
    has_jre_folder: false,
    main_queries: &[MainQuery::TypeMethod],
    start: StartUp { records_load_log: false, ..JDK_17.start },
    messages: Messages {
        dl_failure_line: 533,
        argument_file_unreadable: "Error: Failed to read ",
        ..JDK_17.messages
    },
    trace: TraceStyle {
        home_attempts: Some([
            "Attempt to get JRE path from launcher executable path",
            "Attempt to get JRE path from shared lib of the image",
        ]),
        ..JDK_17.trace
    },
    ..JDK_17
};

/// 22 to 24 behave as 21, but their Java side has moved.
const JDK_22: Release = Release {
    first: 22,
    tested: false,
    source_launcher: "jdk.compiler/com.sun.tools.javac.launcher.SourceLauncher",
    main_queries: &[MainQuery::Fields, MainQuery::TypeMethod],
    ..JDK_21
};

pub const JDK_25: Release = Release {
    first: 25,
    tested: true,
    early_scan: EarlyScan::Absent,
    searches_parent_lib: false,
    syntax: Syntax { old_options: &[OLD_IN_25], ..JDK_22.syntax },
    sets_source_mode_property: true,
    has_concise_usage: true,
    start: StartUp { links_classes: true, ..JDK_22.start },
    messages: Messages {
        dl_failure_line: 532,
        missing_vm_advice: "Please install a JDK that contains these missing components.",
        ..JDK_22.messages
    },
    trace: TraceStyle {
        mentions_jre_selection: true,
        home_attempts: Some([
            "Attempt to get JDK installation root from launcher executable path",
            "Attempt to get JDK installation root path from shared lib of the image",
        ]),
        home_found: "JDK installation root path is ",
        ..JDK_22.trace
    },
    ..JDK_22
};

impl Release {
    /// The row for a feature release. There is none for 9, 10, or anything before 8.
    pub fn of(feature: u32) -> Option<&'static Self> {
        let nearest = RELEASES.into_iter().rfind(|release| release.first <= feature)?;
        (nearest.layout == Layout::Modular || nearest.first == feature).then_some(nearest)
    }

    pub fn is_tested(feature: u32) -> bool {
        RELEASES.iter().any(|release| release.tested && release.first == feature)
    }

    /// This release with today's command line, unless it has that already.
    pub fn modernised(&self) -> Option<&'static Self> {
        (!self.syntax.long_options).then_some(&JDK_8_MODERN)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_release_behaves_as_the_nearest_earlier_one() {
        let rows = [7, 8, 9, 10, 11, 16, 20, 24, 29].map(|n| Release::of(n).map(|row| row.first));
        assert_eq!(
            rows,
            [None, Some(8), None, None, Some(11), Some(11), Some(17), Some(22), Some(25)]
        );
        assert_eq!(
            (1..40).filter(|&n| Release::is_tested(n)).collect::<Vec<_>>(),
            [8, 11, 17, 21, 25]
        );
    }
}
