//! Why a jar cannot be used.

pub mod file;
pub mod runnable;
