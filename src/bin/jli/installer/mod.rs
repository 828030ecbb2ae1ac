//! `jli install`, `refresh` and `uninstall`. For each JDK the installer takes a lock, has [`observe`] read
//! one [`installation::Installation`], has `plan` turn that into steps, and has `apply` take them.

mod apply;
pub mod every_jdk;
pub mod folder;
pub mod installation;
pub mod list;
pub mod objections;
pub mod observe;
pub mod one_jdk;
mod plan;
mod start_check;
mod steps;
#[cfg(test)]
mod tests;
