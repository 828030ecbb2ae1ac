//! Windows on x86-64, with the Universal C Runtime (UCRT) that JDK 11 and later use.

pub mod arch;
pub mod config_files;
pub mod desktop;
pub mod env;
pub mod files;
pub mod jdk_files;
pub mod jdk_places;
pub mod library;
mod linux_only;
pub mod locale;
pub mod other_jres;
pub mod parent;
pub mod paths;
pub mod process;
mod registry;
pub mod shell;
pub mod stdio;
pub mod thread;
pub mod trust;

use std::io;

use crate::text::Bytes;
pub use linux_only::{carrying, linkage, loader, machine_class, re_exec, resources};

pub const NAME: &str = "Windows";

/// The system's text for `error`, without its full stop and Rust's "(os error 2)".
pub fn describe(error: &io::Error) -> Bytes {
    let text = error.to_string();
    let own = text.split_once(" (os error").map_or(text.as_str(), |(own, _)| own);
    locale::from_utf8(own.trim_end_matches('.'))
}
