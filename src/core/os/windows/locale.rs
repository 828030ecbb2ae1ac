//! The ANSI code page, in which the launcher and the VM have all their text.

use std::ptr;

use windows_sys::Win32::Globalization::{
    CP_ACP, CP_UTF8, GetACP, IsDBCSLeadByte, MultiByteToWideChar, WC_COMPOSITECHECK,
    WC_DEFAULTCHAR, WC_NO_BEST_FIT_CHARS, WideCharToMultiByte,
};

use crate::text::Bytes;

/// The variable that chooses the locale.
pub struct Setting {
    pub variable: &'static str,
    pub value: Bytes,
}

/// No variable chooses the code page.
pub fn setting() -> Option<Setting> {
    None
}

/// Every code page has more than ASCII.
pub fn is_ascii() -> bool {
    false
}

pub fn is_lead_byte(byte: u8) -> bool {
    // SAFETY: this call has no preconditions.
    !byte.is_ascii() && unsafe { IsDBCSLeadByte(byte) != 0 }
}

pub fn may_have_lost_character(path: &[u8]) -> bool {
    path.strip_prefix(br"\\?\").unwrap_or(path).contains(&b'?')
}

pub fn to_utf8(native: &[u8]) -> Bytes {
    String::from_utf16_lossy(&decode(native)).into()
}

pub fn from_utf8(text: &str) -> Bytes {
    encode(&Vec::from_iter(text.encode_utf16()), Substitute::LookAlike)
}

pub(super) fn decode(native: &[u8]) -> Vec<u16> {
    // No code page makes more than one unit of a byte.
    let mut wide = vec![0; native.len()];
    let length = i32::try_from(native.len()).unwrap_or(0);
    // SAFETY: both buffers are at least as long as we say.
    let written = unsafe {
        MultiByteToWideChar(CP_ACP, 0, native.as_ptr(), length, wide.as_mut_ptr(), length)
    };
    wide.truncate(written.try_into().unwrap_or(0));
    wide
}

/// What stands for a character outside the code page.
#[derive(Clone, Copy)]
pub(super) enum Substitute {
    /// As in Windows' own ANSI functions. It is a question mark if nothing looks alike.
    LookAlike,
    /// A letter and its combining accent become one character, if the code page has that.
    QuestionMark,
}

pub(super) fn encode(wide: &[u16], substitute: Substitute) -> Bytes {
    // UTF-8 takes the most, with three bytes for a unit.
    let mut native = vec![0; wide.len() * 3];
    let [length, room] = [wide.len(), native.len()].map(|size| i32::try_from(size).unwrap_or(0));
    // SAFETY: both buffers are at least as long as we say, and the last two arguments may be null.
    let written = unsafe {
        let flags = match substitute {
            Substitute::QuestionMark if GetACP() != CP_UTF8 => {
                WC_NO_BEST_FIT_CHARS | WC_COMPOSITECHECK | WC_DEFAULTCHAR
            }
            _ => 0,
        };
        WideCharToMultiByte(
            CP_ACP,
            flags,
            wide.as_ptr(),
            length,
            native.as_mut_ptr(),
            room,
            ptr::null(),
            ptr::null_mut(),
        )
    };
    native.truncate(written.try_into().unwrap_or(0));
    native
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The tests run with code page 1252.
    #[test]
    fn text_is_in_the_code_page() {
        assert_eq!(from_utf8("é–∞表"), b"\xe9\x968?");
        assert_eq!(to_utf8(b"\xe9\x96"), "é–".as_bytes());
        assert_eq!(encode(&[0x221e], Substitute::QuestionMark), b"?");
        assert!(to_utf8(b"").is_empty() && from_utf8("").is_empty());
    }
}
