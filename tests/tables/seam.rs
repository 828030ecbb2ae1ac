//! The lint that keeps the platform behind its seam.

use std::process::Command;

use crate::{ROOT, folder_with, write};

#[test]
fn the_platform_may_be_named_only_in_os_and_abi() {
    for line in [
        "use std::os::unix::fs::MetadataExt;",
        "use std::{fs, os::fd::RawFd};",
        "libc::exit(1)",
        "#[cfg(not(windows))]",
        r#"if cfg!(target_os = "linux") {"#,
        r#"folder.join("libjvm.so")"#,
        r#"fs::read("/proc/self/maps")"#,
    ] {
        for (place, is_allowed) in
            [("core/os/linux/a.rs", true), ("abi/a.rs", true), ("core/a.rs", false)]
        {
            let folder = folder_with("");
            write(&folder.path().join(place), line);
            let mut lint = Command::new(format!("{ROOT}/tests/scripts/check-seam.sh"));
            let status = lint.arg(folder.path()).output().unwrap().status;
            assert_eq!(status.success(), is_allowed, "{line} in {place}");
        }
    }
}
