//! The options beside which an archive may be used. Any other one means a start without it.
//!
//! An option is listed if it cannot change which class a name leads to, how a class is parsed, or
//! what runs before the hand-over, or else if the key or the hand-over accounts for it. A final `*`
//! stands for any text.

use bstr::ByteSlice;

use super::options::LogOption;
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

/// The names of `-XX:` flags that size and tune the heap and the compilers.
const TUNING: &str = "
    MaxHeapSize InitialHeapSize MinHeapSize SoftMaxHeapSize MaxRAM MaxRAMPercentage MinRAMPercentage
    InitialRAMPercentage MaxRAMFraction MinRAMFraction InitialRAMFraction NewSize MaxNewSize NewRatio
    SurvivorRatio TargetSurvivorRatio MaxTenuringThreshold InitialTenuringThreshold MinHeapFreeRatio
    MaxHeapFreeRatio ShrinkHeapInSteps MetaspaceSize MaxMetaspaceSize MinMetaspaceFreeRatio
    MaxMetaspaceFreeRatio CompressedClassSpaceSize PermSize MaxPermSize MaxDirectMemorySize
    ThreadStackSize AlwaysPreTouch UseLargePages UseTransparentHugePages LargePageSizeInBytes UseNUMA
    UseTLAB ResizeTLAB ResizePLAB UseContainerSupport ActiveProcessorCount TrimNativeHeapInterval
    UseSerialGC UseParallelGC UseParallelOldGC UseG1GC UseZGC UseShenandoahGC UseEpsilonGC
    UseConcMarkSweepGC CMS* UseCMS* G1* Shenandoah* ZGenerational ZUncommit* ZCollectionInterval
    ZAllocationSpikeTolerance ParallelGCThreads ConcGCThreads UseDynamicNumberOfGCThreads
    ParallelRefProcEnabled MaxGCPauseMillis GCPauseIntervalMillis GCTimeRatio GCTimeLimit GCHeapFreeLimit
    GCLockerRetryAllocationCount UseGCOverheadLimit UseAdaptiveSizePolicy AdaptiveSizePolicyWeight
    InitiatingHeapOccupancyPercent ExplicitGCInvokesConcurrent DisableExplicitGC ScavengeBeforeFullGC
    SoftRefLRUPolicyMSPerMB UseStringDeduplication StringDeduplicationAgeThreshold StringTableSize
    TieredCompilation TieredStopAtLevel Tier0* Tier3* Tier4* CICompilerCount CompileThreshold*
    ReservedCodeCacheSize InitialCodeCacheSize SegmentedCodeCache UseCodeCacheFlushing MaxInlineLevel
    MaxInlineSize FreqInlineSize DoEscapeAnalysis OptimizeStringConcat UseCountedLoopSafepoints
    UseBiasedLocking UseAVX UseSVE AutoBoxCacheMax OmitStackTraceInFastThrow MaxJavaStackTraceDepth
    ShowCodeDetailsInExceptionMessages PreserveFramePointer DebugNonSafepoints
    UnlockDiagnosticVMOptions UnlockExperimentalVMOptions IgnoreUnrecognizedVMOptions
    UsePerfData PerfDisableSharedMem SuppressFatalErrorMessage
    UseCompressedOops UseCompressedClassPointers UseCompactObjectHeaders CompactStrings
    ObjectAlignmentInBytes";

/// The names of those that print, write or start something.
const DIAGNOSIS: &str = "
    HeapDumpOnOutOfMemoryError HeapDumpPath HeapDumpGzipLevel ExitOnOutOfMemoryError
    CrashOnOutOfMemoryError OnOutOfMemoryError OnError ErrorFile ErrorFileToStderr ErrorFileToStdout
    CreateCoredumpOnCrash DumpSharedMappingsInCore NativeMemoryTracking PrintGC PrintGCDetails
    PrintConcurrentLocks PrintWarnings DisplayVMOutputToStderr DisableAttachMechanism
    StartAttachListener EnableDynamicAgentLoading PauseAtStartup PauseAtStartupFile
    FlightRecorder FlightRecorderOptions";

/// A property whose name starts otherwise is the program's own.
const JDK_PROPERTIES: &str =
    "java.* javax.* jdk.* sun.* com.sun.* jvmci.* graal.* file.separator path.separator";

const PROPERTIES: &str = "
    java.class.path jdk.module.main sun.java.launcher* jdk.internal.javac.source
    java.io.tmpdir java.library.path java.awt.* sun.awt.* sun.java2d.* javax.swing.* javax.accessibility.*
    java.locale.* java.time.* java.util.logging.* java.util.concurrent.* java.util.prefs.*
    java.util.secureRandomSeed jdk.virtualThreadScheduler.* jdk.tracePinnedThreads
    sun.jnu.encoding sun.stdout.encoding sun.stderr.encoding sun.io.useCanonCaches
    sun.zip.disableMemoryMapping jdk.lang.Process.* jdk.console jdk.nio.maxCachedBufferSize
    java.net.* sun.net.* jdk.http.* jdk.httpclient.* jdk.net.hosts.file jdk.includeInExceptions
    java.rmi.* sun.rmi.* java.naming.* com.sun.jndi.* jdk.serialFilter
    javax.net.* jdk.tls.* com.sun.net.ssl.* com.sun.security.* sun.security.* javax.security.*
    java.security.egd java.security.properties java.security.policy java.security.auth.*
    java.security.krb5.* javax.xml.* jdk.xml.* com.sun.xml.*
    com.sun.management.* jdk.attach.allowAttachSelf";

const LOG_TAGS: [&str; 3] = ["gc", "safepoint", "jfr"];

/// The name of the first option that is not allowed. It has no value, which may be a secret.
pub fn obstacle<'a>(options: &'a VmOptions, version: Version, start: &StartUp) -> Option<&'a [u8]> {
    let unknown = options.iter().find(|&option| !is_allowed(option, version, start))?;
    Some(unknown.text.before("="))
}

fn is_allowed(option: VmOption, version: Version, start: &StartUp) -> bool {
    // The builder's own VMs cannot avoid what is built into the runtime.
    let reaches_builder = option.given_by == GivenBy::Runtime;
    let name = option.text.before("=");
    if let Some(flag) = name.after_prefix("-XX:") {
        let flag = flag.trim_start_with(|sign| sign == '+' || sign == '-').before(":");
        return is_in(TUNING, flag) || !reaches_builder && is_in(DIAGNOSIS, flag);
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

fn is_in(list: &str, name: &[u8]) -> bool {
    list.split_ascii_whitespace().any(|listed| match listed.strip_suffix('*') {
        Some(start) => name.starts_with(start.as_bytes()),
        None => name == listed.as_bytes(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::release::{JDK_25, Release};

    fn culprit(words: &str, given_by: GivenBy) -> Option<String> {
        obstacle(&VmOptions::of_words(words, given_by), Version::latest(25), &JDK_25.start)
            .map(|name| name.as_bstr().to_string())
    }

    #[test]
    fn what_is_not_listed_stands_in_the_way() {
        for option in [
            "-XX:+NewInSomeRelease",
            "-XX:-UseSharedSpaces",
            "-XX:SharedArchiveFile=PerfDisableSharedMem",
            "-javaagent:a.jar",
            "-Xnew",
            "--new=x",
            "--patch-module=a=b",
            "-Djdk.new=secret",
            "-Djdk.internal.lambda.dumpProxyClasses=x",
            "-Djava.security.manager=Own",
            "-verbose",
            "-Xlog",
            "-Xlog:gc,class+load",
            "-Xlog:all=warning:file=x",
        ] {
            let found = culprit(&format!("-Xmx1g -Down=1 {option}"), GivenBy::Launcher);
            assert_eq!(found.as_deref(), option.split('=').next());
        }
    }

    #[test]
    fn protocol_handlers_need_an_update_that_opens_jars_in_order() {
        let options = VmOptions::of_words("-Djava.protocol.handler.pkgs=a", GivenBy::Launcher);
        for (feature, first_good) in [(11, 25), (17, 13), (21, 2)] {
            let is_allowed = [first_good - 1, first_good].map(|update| {
                let version = Version::new(feature, update);
                obstacle(&options, version, &Release::of(version).unwrap().start).is_none()
            });
            assert_eq!(is_allowed, [false, true], "{feature}");
        }
    }

    #[test]
    fn a_built_in_option_must_be_harmless_in_the_builder() {
        for option in ["-XX:OnError=page-me", "-Dcom.sun.management.jmxremote"] {
            assert!(culprit(option, GivenBy::Runtime).is_some(), "{option}");
            assert!(culprit(option, GivenBy::Launcher).is_none(), "{option}");
        }
        assert_eq!(culprit("-XX:+UseParallelGC -Dx=y -Xmx1g", GivenBy::Runtime), None);
    }
}
