//! The locale, by which Java decodes the names of files.

use std::ffi::CStr;
use std::path::Path;

use super::{c_library, env, paths};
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

/// Whether a VM that has yet to start is sure to decode `path` and find the file again. Java cannot
/// follow a class path with a character beyond 16 bits.
pub fn can_name(path: &Path) -> bool {
    let name = paths::to_bytes(path);
    let is_narrow = |text: &str| text.chars().all(|character| character.len_utf16() == 1);
    name.is_ascii() || str::from_utf8(&name).is_ok_and(is_narrow) && will_be_utf8()
}

/// If any part of the environment's locale is not installed, the VM stays in the plain C one.
fn will_be_utf8() -> bool {
    // SAFETY: the name is a C string. The code set is one too, and is read before its locale is freed.
    unsafe {
        let locale =
            libc::newlocale(c_library::ALL_LOCALE_CATEGORIES, c"".as_ptr(), std::ptr::null_mut());
        if locale.is_null() {
            return false;
        }
        let is_utf8 = CStr::from_ptr(libc::nl_langinfo_l(libc::CODESET, locale)) == c"UTF-8";
        libc::freelocale(locale);
        is_utf8
    }
}

/// Whether the locale in force, which the VM has set from the environment, is the plain C one.
pub fn is_ascii() -> bool {
    // SAFETY: the result is a C string that stays valid until the locale changes.
    unsafe { CStr::from_ptr(libc::nl_langinfo(libc::CODESET)) == c_library::ASCII_CODESET }
}
