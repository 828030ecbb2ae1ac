//! The seam to the platform. Nothing outside a folder named `os` or `abi` may name one.
//!
//! A platform is a folder with the modules that are listed here, and the same items in each.

mod correction;
pub mod exec_message;
mod preconditions;

cfg_select! {
    target_os = "linux" => {
        mod linux;
        use linux as platform;
        // Only a platform with the start-up cache needs these.
        pub use platform::{c_library, child, preloading, stamp};
    }
    windows => {
        mod windows;
        use windows as platform;
    }
}

pub use correction::Correction;
pub use platform::{
    NAME, arch, carrying, config_files, describe, desktop, env, files, jdk_files, jdk_places,
    library, linkage, loader, locale, machine_class, other_jres, parent, paths, process, re_exec,
    resources, shell, stdio, thread, trust,
};

use std::path::{Path, PathBuf};

use crate::text::Bytes;
use crate::text::compose::Piece;

/// The path that an environment variable holds. A relative one counts as none.
pub fn absolute_path_in(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute())
}

/// Reads a native string as a path. The result is owned, since not every platform's paths are bytes.
pub trait ToPath {
    fn to_path(&self) -> PathBuf;
}

impl ToPath for [u8] {
    fn to_path(&self) -> PathBuf {
        paths::from_bytes(self)
    }
}

impl Piece for Path {
    fn append_to(&self, out: &mut Bytes) {
        out.extend(paths::to_bytes(self));
    }
}
