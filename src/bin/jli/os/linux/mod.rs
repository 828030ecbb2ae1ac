//! Linux.

mod adding;
mod files;
mod fitting;
mod preloading;
pub mod processes;

pub use adding::*;
pub use files::*;
pub use fitting::*;
pub use preloading::*;

/// Not that in `SHELL`, since direnv and scripts use sh whatever the user types in.
pub const USUAL_SHELL: &str = "sh";
