//! The launcher's own use of the desktop, of which there is none here.

use std::convert::Infallible;
use std::path::Path;

use crate::text::Bytes;

pub const MESSAGE_BOX: Option<fn(&[u8])> = None;

pub fn prepare() {}

pub fn is_preloading_requested(_args: &[Bytes]) -> bool {
    false
}

pub fn preload_awt(_libraries: &Path) -> Option<Box<Infallible>> {
    None
}
