//! The verdict on the dynamic loader's search path.

use crate::text::Bytes;

/// What the loader's search path needs before libjvm is loaded.
pub enum Correction {
    Needless,
    /// It is needed, and an earlier image has made it.
    Made,
    /// The variable and value to re-execute with.
    Due(&'static str, Bytes),
}
