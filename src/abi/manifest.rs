//! `JLI_ManifestIterate`, through which `-javaagent` reads an agent's jar.

use std::ffi::{CStr, c_char, c_int, c_void};

use jli_core::formats::jar::{self, JarError};
use jli_core::os;
use jli_core::text::BytesExt;

use super::bytes_of;

versioned!(JLI_ManifestIterate);

/// Calls `callback` for each attribute of the manifest's main section, in file order. The strings
/// last only for that call. Needs no earlier `JLI_Launch`.
///
/// Returns 0, -1 if the file cannot be opened, or -2 for a bad jar or manifest, possibly after
/// callbacks for the lines before the bad one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn JLI_ManifestIterate(
    jarfile: *const c_char,
    callback: Option<
        unsafe extern "C" fn(name: *const c_char, value: *const c_char, user_data: *mut c_void),
    >,
    user_data: *mut c_void,
) -> c_int {
    // SAFETY: the caller passes a C string.
    let path = unsafe { bytes_of(jarfile) }.unwrap_or_default();
    let visit = |name: &CStr, value: &CStr| {
        if let Some(callback) = callback {
            // SAFETY: the caller vouches for its callback, and both strings outlive the call.
            unsafe { callback(name.as_ptr(), value.as_ptr(), user_data) };
        }
    };
    match for_each_attribute(path, visit) {
        Ok(()) => 0,
        Err(JarError::Open(_)) => -1,
        Err(error @ JarError::ManifestTooLarge) => {
            // The caller could only say that the manifest is missing.
            os::stdio::error_line(&error.into_failure(path).text);
            -2
        }
        Err(_) => -2,
    }
}

fn for_each_attribute(path: &[u8], visit: impl Fn(&CStr, &CStr)) -> Result<(), JarError> {
    let manifest = jar::open(path)?.manifest()?;
    for attribute in manifest.attributes() {
        let attribute = attribute?;
        visit(&attribute.name.to_c_string(), &attribute.value.to_c_string());
    }
    Ok(())
}
