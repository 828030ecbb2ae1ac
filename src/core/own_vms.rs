//! What the VMs share that we start for our own ends: to try a library, or to build an archive.

/// With these a VM writes no crash report and nothing to `hsperfdata`. `-XX:-UsePerfData` would do
/// the latter too, but with it JDK 8 often idles for four seconds before it exits.
pub const LEAVE_NO_FILES: [&str; 2] =
    ["-XX:+PerfDisableSharedMem", "-XX:+SuppressFatalErrorMessage"];
