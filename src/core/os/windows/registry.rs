//! Reading the registry, with names and values in the ANSI code page.

use std::ptr;

use windows_sys::Win32::Foundation::ERROR_SUCCESS;
use windows_sys::Win32::System::Registry::{
    HKEY, KEY_READ, RRF_NOEXPAND, RRF_RT_REG_SZ, RegCloseKey, RegEnumKeyA, RegGetValueA,
    RegOpenKeyExA,
};

use crate::text::{Bytes, BytesExt};

/// More than a key's name or a home's path can take.
const BUFFER_SIZE: u32 = 1024;

pub struct Key(HKEY);

impl Key {
    /// `hive` is one of the predefined keys.
    pub fn open(hive: HKEY, name: &str) -> Option<Self> {
        let name = name.as_bytes().to_c_string();
        let mut key = ptr::null_mut();
        // SAFETY: the name is a C string, and `key` is writable. Windows checks a handle.
        let result = unsafe { RegOpenKeyExA(hive, name.as_ptr().cast(), 0, KEY_READ, &mut key) };
        (result == ERROR_SUCCESS).then(|| Self(key))
    }

    /// A string value of `subkey`, or of this key if that is empty.
    pub fn string(&self, subkey: &[u8], name: &str) -> Option<Bytes> {
        let subkey = subkey.to_c_string();
        let name = name.as_bytes().to_c_string();
        let mut buffer = [0u8; BUFFER_SIZE as usize];
        let mut size = BUFFER_SIZE;
        // SAFETY: both names are C strings, and the buffer is as long as we say.
        let result = unsafe {
            let subkey = subkey.as_ptr().cast();
            let name = name.as_ptr().cast();
            let kind = RRF_RT_REG_SZ | RRF_NOEXPAND;
            RegGetValueA(
                self.0,
                subkey,
                name,
                kind,
                ptr::null_mut(),
                buffer.as_mut_ptr().cast(),
                &mut size,
            )
        };
        (result == ERROR_SUCCESS).then(|| buffer.before("\0").to_vec())
    }

    pub fn subkeys(&self) -> impl Iterator<Item = Bytes> {
        (0..).map_while(|index| {
            let mut buffer = [0u8; BUFFER_SIZE as usize];
            // SAFETY: the buffer is as long as we say.
            let result = unsafe { RegEnumKeyA(self.0, index, buffer.as_mut_ptr(), BUFFER_SIZE) };
            (result == ERROR_SUCCESS).then(|| buffer.before("\0").to_vec())
        })
    }
}

impl Drop for Key {
    fn drop(&mut self) {
        // SAFETY: this value owns the handle.
        unsafe { RegCloseKey(self.0) };
    }
}
