//! What differs between glibc and musl.

#[cfg(target_env = "gnu")]
mod glibc;
#[cfg(target_env = "musl")]
mod musl;

#[cfg(target_env = "gnu")]
pub use glibc::*;
#[cfg(target_env = "musl")]
pub use musl::*;

#[cfg(not(any(target_env = "gnu", target_env = "musl")))]
compile_error!("only glibc and musl are supported");
