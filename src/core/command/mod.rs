//! From the command line to a [`Plan`]. Nothing here prints, or changes the process.

#![forbid(unsafe_code)]

pub mod argfile;
pub mod classify;
pub mod early;
pub mod globbing;
pub mod invocation;
pub mod judged_flags;
mod old_options;
pub mod options;
mod plan;
pub mod preprocess;
mod tool;
pub mod typed;
pub mod vm_flags;
pub mod vm_options;
pub mod wildcards;

pub use plan::{Mode, Plan, Reports, SplashRequest, Stream, Target, Usage, parse_size};
