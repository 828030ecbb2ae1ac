//! One row for each release, which names only its changes from the row before.

use super::old_options::{
    DEPRECATED_IN_17, OLD_FROM_25, OLD_IN_8_ONLY, OLD_IN_25_AND_26, OLD_UNTIL_21,
};
use super::{
    EarlyScan, JarQueue, Layout, MainQuery, MainThread, Messages, Modules, Release, SplashProtocol,
    StartUp, Syntax, TraceStyle, Version, VersionClass,
};

/// The rows, oldest first. A release without one behaves as the nearest earlier row.
pub(super) const RELEASES: [&Release; 10] =
    [&JDK_8, &JDK_11, &JDK_17, &JDK_17_0_8, &JDK_21, &JDK_22, &JDK_25, &JDK_26, &JDK_27, &JDK_28];

pub const JDK_8: Release = Release {
    first: Version::new(8, 0),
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
        mode_options: false,
        inline_module_in_variable: false,
        greedy_values: true,
        class_path_cancels_jar: true,
        old_options: &[OLD_IN_8_ONLY, OLD_UNTIL_21],
    },
    knows_first_app_arg: false,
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
    start: StartUp {
        has_archives: false,
        first_update_with_marks: 40,
        first_update_with_ordered_jars: 25,
        first_update_that_decodes_urls: None,
        share_of_memory_widens_pointers: false,
        range_reserved_by_g1: 32 << 20,
        jar_queue: JarQueue::Unopened,
        has_max_ram: true,
        compacts_headers: false,
        has_preview_classes: false,
        further_silence: "",
        oldest_class_version: 50,
        records_class_list: false,
        // Without an archive, more of a start runs in the interpreter and
        // fills the metaspace.
        quick_compiler: &[
            "-XX:TieredStopAtLevel=1",
            "-XX:Tier3InvocationThreshold=60",
            "-XX:Tier3MinInvocationThreshold=30",
            "-XX:Tier3CompileThreshold=600",
            "-XX:Tier3BackEdgeThreshold=5000",
            "-XX:Tier0InvokeNotifyFreqLog=5",
        ],
        quick_metaspace: &["-XX:MetaspaceSize=128m"],
    },
    messages: Messages {
        dl_failure_line: 927,
        missing_vm_advice: "Please install or use the JRE or JDK that contains these \
                            missing components.",
        argument_file_unreadable: "Error: loading: ",
        library_unloadable: "Error: loading: ",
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
pub(super) const JDK_8_MODERN: Release = Release {
    syntax: Syntax {
        long_options: true,
        modules: Modules::Tolerated,
        native_access_option: true,
        ..JDK_8.syntax
    },
    ..JDK_8
};

pub const JDK_11: Release = Release {
    first: Version::new(11, 0),
    layout: Layout::Modular,
    has_machine_classes: false,
    has_data_models: false,
    early_scan: EarlyScan::RefusesJreSelection,
    follows_odd_zip64: true,
    syntax: Syntax {
        long_options: true,
        modules: Modules::Supported,
        native_access_option: false,
        mode_options: false,
        inline_module_in_variable: true,
        greedy_values: false,
        class_path_cancels_jar: false,
        old_options: &[OLD_UNTIL_21],
    },
    knows_first_app_arg: true,
    always_sets_class_path: false,
    source_launcher: "jdk.compiler/com.sun.tools.javac.launcher.Main",
    main_thread: MainThread { has_guard_page: false, tiny_stack_means_default: false },
    splash: SplashProtocol::BufferedName,
    version_class: VersionClass::VersionProps,
    start: StartUp {
        has_archives: true,
        first_update_with_marks: 0,
        quick_compiler: &["-XX:TieredStopAtLevel=1"],
        quick_metaspace: &[],
        ..JDK_8.start
    },
    messages: Messages { dl_failure_line: 606, ..JDK_8.messages },
    trace: TraceStyle { shows_preprocessing: true, flushes: true, ..JDK_8.trace },
    ..JDK_8
};

const JDK_17: Release = Release {
    first: Version::new(17, 0),
    syntax: Syntax {
        native_access_option: true,
        inline_module_in_variable: false,
        old_options: &[DEPRECATED_IN_17, OLD_UNTIL_21],
        ..JDK_11.syntax
    },
    sets_pid_property: false,
    splash: SplashProtocol::CheckedInit,
    start: StartUp {
        first_update_with_ordered_jars: 13,
        share_of_memory_widens_pointers: true,
        records_class_list: true,
        oldest_class_version: 45,
        // The first flag alone would shrink the code cache to a fifth.
        quick_compiler: &["-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=240m"],
        ..JDK_11.start
    },
    messages: Messages { dl_failure_line: 542, ..JDK_11.messages },
    ..JDK_11
};

/// 17.0.3 needs the variable and 17.0.8 does not. To an update between them it does no harm.
const JDK_17_0_8: Release =
    Release { first: Version::new(17, 8), needs_nmt_variable: false, ..JDK_17 };

const JDK_21: Release = Release {
    first: Version::new(21, 0),
    has_jre_folder: false,
    main_queries: &[MainQuery::TypeMethod],
    start: StartUp {
        first_update_with_ordered_jars: 2,
        first_update_that_decodes_urls: Some(10),
        range_reserved_by_g1: 512 << 20,
        ..JDK_17.start
    },
    messages: Messages {
        dl_failure_line: 533,
        argument_file_unreadable: "Error: Failed to read ",
        library_unloadable: "Error: Failed to load ",
        ..JDK_17.messages
    },
    trace: TraceStyle {
        home_attempts: Some([
            "Attempt to get JRE path from launcher executable path",
            "Attempt to get JRE path from shared lib of the image",
        ]),
        ..JDK_17.trace
    },
    ..JDK_17_0_8
};

/// 22 to 24 behave as 21, but their Java side has moved.
const JDK_22: Release = Release {
    first: Version::new(22, 0),
    tested: false,
    source_launcher: "jdk.compiler/com.sun.tools.javac.launcher.SourceLauncher",
    main_queries: &[MainQuery::Fields, MainQuery::TypeMethod],
    ..JDK_21
};

pub const JDK_25: Release = Release {
    first: Version::new(25, 0),
    tested: true,
    early_scan: EarlyScan::Absent,
    searches_parent_lib: false,
    syntax: Syntax { old_options: &[OLD_FROM_25, OLD_IN_25_AND_26], ..JDK_22.syntax },
    sets_source_mode_property: true,
    has_concise_usage: true,
    start: StartUp {
        first_update_with_ordered_jars: 0,
        first_update_that_decodes_urls: Some(0),
        range_reserved_by_g1: 32 << 20,
        further_silence: ",aot*=off",
        ..JDK_22.start
    },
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

const JDK_26: Release = Release { first: Version::new(26, 0), ..JDK_25 };

const JDK_27: Release = Release {
    first: Version::new(27, 0),
    syntax: Syntax { old_options: &[OLD_FROM_25], ..JDK_26.syntax },
    start: StartUp {
        compacts_headers: true,
        has_max_ram: false,
        jar_queue: JarQueue::OfManifests,
        ..JDK_26.start
    },
    ..JDK_26
};

const JDK_28: Release = Release {
    first: Version::new(28, 0),
    syntax: Syntax { mode_options: true, ..JDK_27.syntax },
    start: StartUp { has_preview_classes: true, ..JDK_27.start },
    ..JDK_27
};
