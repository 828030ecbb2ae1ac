//! The options beside which an archive may be used. Any other one means a start without it.
//!
//! An option is listed if it cannot change which class a name leads to, how a class is parsed, or
//! what runs before the switch of the class path, or else if the key or the switch of the class path accounts for it. A final `*`
//! stands for any text.

use bstr::ByteSlice;

use super::options::LogOption;
use crate::command::judged_flags::{self, is_in};
use crate::command::vm_options::{GivenBy, VmOption, VmOptions};
use crate::release::{StartUp, Version};
use crate::text::BytesExt;

const OPTIONS: &str = "
    -Xms* -Xmx* -Xmn* -Xss* -Xint -Xcomp -Xmixed -Xbatch -Xrs -Xdiag -Xdebug -Xnoagent -Xnoclassgc
    -Xcheck:jni -Xshare:auto -Xloggc:* -verbose:gc -ea* -da* -esa -dsa -enableassertions*
    -disableassertions* -enablesystemassertions -disablesystemassertions
    --add-opens --add-exports --add-reads --add-modules --module-path --enable-preview
    --enable-native-access --illegal-access --illegal-native-access --sun-misc-unsafe-memory-access
    --enable-final-field-mutation --illegal-final-field-mutation";

/// The `-XX:` flags that print, write or start something. Those that only tune are in [`judged_flags`].
const DIAGNOSIS: &str = "
    AllocateHeapAt AltTempDir CITime CompileCommand CompileCommandFile CompileOnly CrashOnOutOfMemoryError
    CreateCoredumpOnCrash DisableAttachMechanism DisplayVMOutputToStderr DisplayVMOutputToStdout
    DumpReplayDataOnError DumpSharedMappingsInCore EnableDynamicAgentLoading ErrorFile ErrorFileToStderr
    ErrorFileToStdout ErrorLogTimeout ExitOnOutOfMemoryError ExtensiveErrorReports FlightRecorder
    FlightRecorderOptions FullGCHeapDumpLimit HeapDumpAfterFullGC HeapDumpBeforeFullGC HeapDumpGzipLevel
    HeapDumpOnOutOfMemoryError HeapDumpPath NativeMemoryTracking OnError OnOutOfMemoryError
    PauseAtStartup PauseAtStartupFile PerfDataSaveFile PerfDataSaveToFile PrintClassHistogram
    PrintCodeCache PrintCodeCacheOnCompilation PrintCompilation PrintConcurrentLocks
    PrintExtendedThreadInfo PrintGC PrintGCDetails PrintHeapAtSIGBREAK PrintSafepointStatistics
    PrintSafepointStatisticsCount PrintSafepointStatisticsTimeout PrintTieredEvents PrintVMQWaitTime
    PrintWarnings ShowMessageBoxOnError StartAttachListener TraceSuspendWaitFailures UseOSErrorReporting
    ZPath";

/// A property whose name starts otherwise is the program's own.
const JDK_PROPERTIES: &str =
    "java.* javax.* jdk.* sun.* com.sun.* jvmci.* graal.* file.separator path.separator";

const PROPERTIES: &str = "
    java.class.path jdk.module.main sun.java.launcher* jdk.internal.javac.source
    java.io.tmpdir java.library.path java.awt.* sun.awt.* sun.java2d.* javax.swing.* javax.accessibility.*
    java.locale.* java.time.* java.util.logging.* java.util.concurrent.* java.util.prefs.*
    java.util.secureRandomSeed jdk.virtualThreadScheduler.* jdk.tracePinnedThreads
    sun.jnu.encoding sun.stdout.encoding sun.stderr.encoding sun.err.encoding sun.io.useCanonCaches
    sun.zip.disableMemoryMapping jdk.lang.Process.* jdk.console jdk.nio.maxCachedBufferSize jdk.reflect.*
    java.net.* sun.net.* jdk.http.* jdk.httpclient.* jdk.net.hosts.file jdk.includeInExceptions
    java.rmi.* sun.rmi.* java.naming.* com.sun.jndi.* jdk.serialFilter
    javax.net.* jdk.tls.* com.sun.net.ssl.* com.sun.security.* sun.security.* javax.security.*
    java.security.egd java.security.properties java.security.policy java.security.auth.*
    java.security.krb5.* javax.xml.* jdk.xml.* com.sun.xml.*
    com.sun.management.* jdk.attach.allowAttachSelf";

const LOG_TAGS: [&str; 6] = ["gc", "heap", "age", "promotion", "safepoint", "jfr"];

/// The names of the options that are not allowed. They have no values, which may be secrets.
pub fn obstacles<'a>(options: &'a VmOptions, version: Version, start: &StartUp) -> Vec<&'a [u8]> {
    let unknown = options.iter().filter(|&option| !is_allowed(option, version, start));
    unknown.map(|option| option.text.before("=")).collect()
}

fn is_allowed(option: VmOption, version: Version, start: &StartUp) -> bool {
    // The builder's own VMs cannot avoid what is built into the runtime.
    let reaches_builder = option.given_by == GivenBy::Runtime;
    let name = option.text.before("=");
    if let Some(flag) = judged_flags::name_in(name) {
        return judged_flags::only_tunes(flag) || !reaches_builder && is_in(DIAGNOSIS, flag);
    }
    if let Some(property) = name.after_prefix("-D") {
        if property == b"java.security.manager" {
            return version.feature > 11
                && option
                    .text
                    .after_prefix("-Djava.security.manager=")
                    .is_some_and(|value| value.is_any(&["allow", "disallow"]));
        }
        if property == b"java.protocol.handler.pkgs" {
            return version.update >= start.first_update_with_ordered_jars;
        }
        let starts_jmx = property.starts_with(b"com.sun.management");
        return !is_in(JDK_PROPERTIES, property)
            || is_in(PROPERTIES, property) && !(reaches_builder && starts_jmx);
    }
    if reaches_builder && !name.starts_with_any(&["-Xm", "-Xss", "--add-", "--enable-"]) {
        return false;
    }
    match LogOption::parse(option.text) {
        Some(log) => log.selections.split_str(",").all(|selection| {
            // We can keep the VM's complaints about archives off a stream, but not after it.
            let can_be_silenced = log.stream.is_some() && !option.comes_last();
            selection.starts_with_any(&LOG_TAGS)
                || selection.is_any(&["disable", "async", "all=off"])
                || selection.is_any(&["all=warning", "all=error"]) && can_be_silenced
        }),
        None => is_in(OPTIONS, name),
    }
}
