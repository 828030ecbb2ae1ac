//! What an installed library carries with it: its mark, and its settings.

pub mod identity;
pub mod in_jdk;
pub mod settings;
pub mod sources;
