//! The files of the cache, and what they hold. Nothing here knows of a running VM.

pub mod archive;
mod cache;
pub mod class_path;
mod entry;
mod jdk_seal;
mod keys;
pub mod memo;
pub mod names;
mod notes;
mod program;
mod reasons;
pub mod record;
pub mod report;
pub mod root;
mod run_mark;
pub mod store;

pub use archive::{Archive, Held, KnownJar, StandIn};
pub use cache::Cache;
pub use class_path::{AbsentJar, ClassPathEntry};
pub use entry::{Entry, Index};
pub use jdk_seal::JdkSeal;
pub use memo::FileMemo;
pub use notes::Notes;
pub use program::{Program, Run};
pub use reasons::{BuildFailure, Exclusion, Miss};
pub use record::{Progress, Record};
pub use report::Report;
pub use run_mark::RunMark;
