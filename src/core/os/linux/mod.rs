//! Linux.

pub mod arch;
pub mod c_library;
pub mod carrying;
pub mod child;
pub mod config_files;
pub mod desktop;
pub mod env;
pub mod files;
pub mod jdk_files;
pub mod jdk_places;
pub mod library;
pub mod linkage;
pub mod loader;
pub mod locale;
pub mod machine_class;
pub mod other_jres;
pub mod parent;
pub mod paths;
pub mod preloading;
pub mod process;
pub mod re_exec;
pub mod resources;
pub mod shell;
pub mod stamp;
pub mod stdio;
pub mod thread;
pub mod trust;

use std::io;

use crate::text::{Bytes, BytesExt};

pub const NAME: &str = "Linux";

/// The text of `error` as `strerror` gives it, without Rust's "(os error 2)".
pub fn describe(error: &io::Error) -> Bytes {
    error.to_string().as_bytes().before(" (os error").to_vec()
}
