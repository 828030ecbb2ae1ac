//! Linux.

mod files;
mod fitting;
mod preloading;
pub mod processes;

pub use files::*;
pub use fitting::*;
pub use preloading::*;
