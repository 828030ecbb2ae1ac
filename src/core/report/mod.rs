//! What the launcher itself says: failures, and the debug trace.

pub mod errors;
pub mod failure;
pub mod trace;
