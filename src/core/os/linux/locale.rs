//! The locale, by which Java decodes the names of files.

use std::ffi::CStr;

use super::{c_library, env};
use crate::text::Bytes;

/// The first of these that is set decides.
const VARIABLES: [&str; 3] = ["LC_ALL", "LC_CTYPE", "LANG"];

/// The variable that chooses the locale.
pub struct Setting {
    pub variable: &'static str,
    pub value: Bytes,
}

pub fn setting() -> Option<Setting> {
    VARIABLES.into_iter().find_map(|variable| match env::get(variable) {
        Some(value) if !value.is_empty() => Some(Setting { variable, value }),
        _ => None,
    })
}

pub fn name() -> Bytes {
    setting().map_or_else(|| c_library::DEFAULT_LOCALE.into(), |setting| setting.value)
}

/// Native text as hints take it. Bytes that are not UTF-8 stay as they are.
pub fn to_utf8(native: &[u8]) -> Bytes {
    native.into()
}

pub fn from_utf8(text: &str) -> Bytes {
    text.into()
}

/// The launcher gets the bytes of a path as they are.
pub fn may_have_lost_character(_path: &[u8]) -> bool {
    false
}

/// Whether the locale in force, which the VM has set from the environment, is the plain C one.
pub fn is_ascii() -> bool {
    // SAFETY: the result is a C string that stays valid until the locale changes.
    unsafe { CStr::from_ptr(libc::nl_langinfo(libc::CODESET)) == c_library::ASCII_CODESET }
}
