//! Linux.

mod adding;
mod elf;
mod files;
mod fitting;
mod preloading;
pub mod processes;

pub use adding::*;
pub use files::*;
pub use fitting::*;
pub use preloading::*;
