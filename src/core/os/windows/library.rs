//! DLLs: loading one, and finding our own.

use std::ffi::{CStr, OsString, c_void};
use std::io;
use std::mem::ManuallyDrop;
use std::os::windows::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::ptr::{self, NonNull};

use libloading::os::windows;
use windows_sys::Win32::Foundation::HMODULE;
use windows_sys::Win32::System::LibraryLoader::{
    GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, GET_MODULE_HANDLE_EX_FLAG_PIN, GetModuleFileNameW,
    GetModuleHandleExW,
};

use super::jdk_files;
use crate::release::Release;
use crate::text::Bytes;
use crate::{cat, message};

/// A VM needs only the functions that the launcher calls.
pub const FURTHER_VM_SYMBOL: Option<&CStr> = None;

/// It is never unloaded, since threads that it has started run until the process ends.
pub struct Library(ManuallyDrop<windows::Library>);

/// When the library's own references are resolved. Windows offers no choice.
#[derive(Clone, Copy)]
pub enum Binding {
    Now,
    Lazy,
}

impl Library {
    /// # Safety
    /// The library's initialisers run, and must be sound.
    pub unsafe fn open(path: &Path, _: Binding) -> Option<Self> {
        // SAFETY: by this function's contract.
        let library = unsafe { windows::Library::new(path) }.ok()?;
        Some(Self(ManuallyDrop::new(library)))
    }

    pub fn of_loaded_vm() -> Option<Self> {
        let library = windows::Library::open_already_loaded(jdk_files::LIBJVM).ok()?;
        Some(Self(ManuallyDrop::new(library)))
    }

    /// # Safety
    /// `F` is the type of the function.
    pub unsafe fn function<F: Copy>(&self, name: &CStr) -> Option<F> {
        // SAFETY: by this function's contract; the library stays loaded.
        unsafe { self.0.get::<F>(name) }.ok().map(|symbol| *symbol)
    }

    /// Where a function or variable lies.
    pub fn address_of(&self, name: &CStr) -> Option<NonNull<c_void>> {
        // SAFETY: any symbol is an address, and this one is not followed here.
        NonNull::new(*unsafe { self.0.get::<*mut c_void>(name) }.ok()?)
    }
}

/// Stock's message for a library that did not load, or lacks `symbol`.
///
/// # Safety
/// Nothing is needed on this platform.
pub unsafe fn complaint_about(path: &Path, symbol: Option<&CStr>, release: &Release) -> Bytes {
    match symbol {
        Some(_) => message!("Error: can't find JNI interfaces in: {}", path),
        None => cat!(release.messages.library_unloadable, path),
    }
}

/// Why the last call on this thread did not load a library, or did not find a symbol in it.
///
/// # Safety
/// Nothing is needed on this platform.
pub unsafe fn reason_for_failure(path: &Path, _symbol: Option<&CStr>) -> Bytes {
    let reason = super::describe(&io::Error::last_os_error());
    message!("{}: {}", path, reason)
}

/// Leaves `memory` alone, since JDK 8's libraries allocate it with another C runtime.
///
/// # Safety
/// Nothing is needed on this platform.
pub unsafe fn free(_memory: *mut c_void) {}

/// The module of this code. From now on it stays loaded, for the sake of its exit handler.
pub(super) fn pin_own_module() -> Option<HMODULE> {
    let flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN;
    let mut module = ptr::null_mut();
    // SAFETY: with this flag the name is any address in the module, and `module` is writable.
    let found = unsafe { GetModuleHandleExW(flags, own_path as *const u16, &mut module) };
    (found != 0).then_some(module)
}

/// The file that this code was loaded from, as the loader names it.
pub fn own_path() -> Option<PathBuf> {
    const LONGEST_PATH: u32 = 1 << 15;
    let module = pin_own_module()?;
    let mut name = vec![0; LONGEST_PATH as usize];
    // SAFETY: the buffer is as long as we say.
    let length = unsafe { GetModuleFileNameW(module, name.as_mut_ptr(), LONGEST_PATH) };
    (length > 0).then_some(OsString::from_wide(name.get(..length as usize)?).into())
}
