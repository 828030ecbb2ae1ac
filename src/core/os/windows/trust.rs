//! Who can change a file.

use std::os::windows::ffi::OsStrExt;
use std::path::Path;
use std::ptr;

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::Security::{
    ACCESS_ALLOWED_ACE, DACL_SECURITY_INFORMATION, EqualSid, GetAce, GetFileSecurityW,
    GetSecurityDescriptorDacl, GetSecurityDescriptorOwner, GetTokenInformation, INHERIT_ONLY_ACE,
    IsWellKnownSid, OBJECT_SECURITY_INFORMATION, OWNER_SECURITY_INFORMATION, PSID, TOKEN_USER,
    TokenUser, WELL_KNOWN_SID_TYPE, WinAuthenticatedUserSid, WinBuiltinAdministratorsSid,
    WinBuiltinUsersSid, WinLocalSystemSid, WinWorldSid,
};
use windows_sys::Win32::Storage::FileSystem::{FILE_APPEND_DATA, FILE_WRITE_DATA};

use crate::text::Bytes;

/// Whether the groups that every user is in cannot write the file or folder.
pub fn is_protected(path: &Path) -> bool {
    lets_write(path, &[WinWorldSid, WinAuthenticatedUserSid, WinBuiltinUsersSid]) == Some(false)
}

/// Like [`is_protected`], for a file that another user may have created, as anyone can in `ProgramData`.
/// An owner can always change a file, so that must be this user, the administrators or the system.
pub fn is_owned_and_protected(path: &Path) -> bool {
    let Some(mut descriptor) = security_of(path, OWNER_SECURITY_INFORMATION) else { return false };
    let mut owner = ptr::null_mut();
    let mut is_default = 0;
    // SAFETY: the descriptor is whole, and the owner points into it.
    let has_trusted_owner = unsafe {
        GetSecurityDescriptorOwner(descriptor.as_mut_ptr().cast(), &mut owner, &mut is_default) != 0
            && !owner.is_null()
            && (IsWellKnownSid(owner, WinBuiltinAdministratorsSid) != 0
                || IsWellKnownSid(owner, WinLocalSystemSid) != 0
                || is_this_user(owner))
    };
    has_trusted_owner && is_protected(path)
}

/// # Safety
/// `identity` points to a whole security identifier.
unsafe fn is_this_user(identity: PSID) -> bool {
    /// Stands for this process's own token, and needs no closing.
    const OWN_TOKEN: isize = -4;
    /// For a `TOKEN_USER`, and the identifier of at most 68 bytes that it points to.
    const WORDS: usize = 16;
    let mut buffer = [0u64; WORDS];
    let mut needed = 0;
    let size = size_of_val(&buffer) as u32;
    // SAFETY: the buffer is aligned and as long as we say, and is read only once it has been filled.
    unsafe {
        GetTokenInformation(
            OWN_TOKEN as HANDLE,
            TokenUser,
            buffer.as_mut_ptr().cast(),
            size,
            &mut needed,
        ) != 0
            && EqualSid((*buffer.as_ptr().cast::<TOKEN_USER>()).User.Sid, identity) != 0
    }
}

/// The right to add to a folder gives none to replace what is in it.
pub fn protects_its_entries(_folder: &Path) -> bool {
    true
}

/// Why a project's file is not obeyed.
pub fn objection_to_pin(file: &Path) -> Option<Bytes> {
    let is_open = |path: &Path| lets_write(path, &[WinWorldSid]) != Some(false);
    file.ancestors().take(2).any(is_open).then(|| "everyone may write it, or its folder".into())
}

/// A security descriptor with the wanted parts, in an aligned buffer.
fn security_of(path: &Path, parts: OBJECT_SECURITY_INFORMATION) -> Option<Vec<u64>> {
    /// An access list has at most 64 KiB.
    const BUFFER_SIZE: usize = 72 << 10;
    let name: Vec<u16> = path.as_os_str().encode_wide().chain([0]).collect();
    let mut buffer = vec![0u64; BUFFER_SIZE / size_of::<u64>()];
    let mut needed = 0;
    // SAFETY: the name ends with a NUL, and the buffer is as long as we say.
    let is_read = unsafe {
        GetFileSecurityW(
            name.as_ptr(),
            parts,
            buffer.as_mut_ptr().cast(),
            BUFFER_SIZE as u32,
            &mut needed,
        ) != 0
    };
    is_read.then_some(buffer)
}

/// `None` if the access list cannot be read.
fn lets_write(path: &Path, groups: &[WELL_KNOWN_SID_TYPE]) -> Option<bool> {
    const ALLOWS: u8 = 0;
    let mut buffer = security_of(path, DACL_SECURITY_INFORMATION)?;
    let mut is_present = 0;
    let mut is_default = 0;
    let mut list = ptr::null_mut();
    // SAFETY: the descriptor is whole. The list and its entries point into it, and an entry is read as
    // one that allows only if its header says so.
    unsafe {
        let descriptor = buffer.as_mut_ptr().cast();
        if GetSecurityDescriptorDacl(descriptor, &mut is_present, &mut list, &mut is_default) == 0 {
            return None;
        }
        // Without a list, everyone may do everything.
        let Some(count) = list.as_ref().map(|list| list.AceCount) else { return Some(true) };
        Some((0..count).any(|index| {
            let mut entry = ptr::null_mut();
            let found = GetAce(list, index.into(), &mut entry) != 0;
            let entry: *mut ACCESS_ALLOWED_ACE = entry.cast();
            found
                && (*entry).Header.AceType == ALLOWS
                && u32::from((*entry).Header.AceFlags) & INHERIT_ONLY_ACE == 0
                && (*entry).Mask & (FILE_WRITE_DATA | FILE_APPEND_DATA) != 0
                && groups
                    .iter()
                    .any(|&group| IsWellKnownSid((&raw mut (*entry).SidStart).cast(), group) != 0)
        }))
    }
}
