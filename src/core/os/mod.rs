//! The seam to the platform. Nothing outside a folder named `os` or `abi` may name one.
//!
//! A platform is a folder with the modules that are listed here, and the same items in each.

cfg_select! {
    target_os = "linux" => {
        mod linux;
        use linux as platform;
    }
}

pub use platform::{
    arch, c_library, child, describe, env, files, handover, huge_pages, jdk_files, library, loader,
    locale, paths, process, resources, stamp, stdio, thread,
};

use std::path::{Path, PathBuf};

use crate::text::Bytes;
use crate::text::compose::Piece;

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
