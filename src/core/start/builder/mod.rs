//! The builder, which turns records into archives. No code of the user's program runs in it.

mod build;
mod daemon;
mod dump;
pub mod jars;
pub mod loaded;
pub(super) mod proof;
mod selection;
mod stand_in;

pub use build::{Builder, Built, Occasion};
pub use daemon::serve_if_asked;
