//! What the VMs share that we start for our own ends: to try a library, or to build an archive.

/// With these a VM writes no crash report and nothing to `hsperfdata`. `-XX:-UsePerfData` would do
/// the latter too, but with it JDK 8 often idles for four seconds before it exits.
pub const LEAVE_NO_FILES: [&str; 2] =
    ["-XX:+PerfDisableSharedMem", "-XX:+SuppressFatalErrorMessage"];

/// With these a VM is of the JDK that we name, and has no options from the start-up cache.
pub const PLAIN_SETTINGS: [(&str, &str); 2] = [("JLI_START", "stock"), ("JLI_JDK", "own")];
