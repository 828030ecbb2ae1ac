//! Shared libraries: loading one, and finding our own.

use std::ffi::{CStr, c_int, c_void};
use std::mem::{ManuallyDrop, MaybeUninit};
use std::path::{Path, PathBuf};
use std::ptr::NonNull;
use std::sync::OnceLock;

use libloading::os::unix;

use super::{paths, preloading};
use crate::message;
use crate::release::Release;
use crate::text::Bytes;

/// A VM must have this too, though the launcher does not call it.
pub const FURTHER_VM_SYMBOL: Option<&CStr> = Some(c"JNI_GetCreatedJavaVMs");

/// A library is never unloaded, since threads that it has started run until the process ends.
pub struct Library(ManuallyDrop<unix::Library>);

/// When the library's own references are resolved.
#[derive(Clone, Copy)]
pub enum Binding {
    Now,
    Lazy,
}

impl Binding {
    fn flags(self) -> c_int {
        match self {
            Self::Now => unix::RTLD_NOW | unix::RTLD_GLOBAL,
            Self::Lazy => unix::RTLD_LAZY | unix::RTLD_GLOBAL,
        }
    }
}

impl Library {
    /// # Safety
    /// The library's initialisers run, and must be sound.
    pub unsafe fn open(path: &Path, binding: Binding) -> Option<Self> {
        // SAFETY: by this function's contract.
        let library = unsafe { unix::Library::open(Some(path), binding.flags()) }.ok()?;
        Some(Self(ManuallyDrop::new(library)))
    }

    /// Finds a symbol of the VM that has been loaded, in whichever library has it first.
    pub fn of_loaded_vm() -> Option<Self> {
        Some(Self(ManuallyDrop::new(unix::Library::this())))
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

pub fn is_loaded(path: &Path) -> bool {
    // SAFETY: with this flag nothing is loaded, so no initialiser runs.
    unsafe { unix::Library::open(Some(path), libc::RTLD_NOLOAD | unix::RTLD_LAZY) }.is_ok()
}

/// Stock's message for a library that did not load, or lacks `symbol`.
///
/// # Safety
/// As for [`Library::open`].
pub unsafe fn complaint_about(path: &Path, symbol: Option<&CStr>, release: &Release) -> Bytes {
    let opening = match symbol {
        None => message!("Error: dl failure on line {}\n", release.messages.dl_failure_line),
        Some(_) => Bytes::new(),
    };
    // SAFETY: by this function's contract.
    let reason = unsafe { reason_for_failure(path, symbol) };
    message!("{}Error: failed {}, because {}", opening, path, reason)
}

/// Why the library at `path` did not load, or lacks `symbol`. The reason names paths, and
/// libloading gives it only as UTF-8, so the failed call is made again.
///
/// # Safety
/// As for [`Library::open`].
pub unsafe fn reason_for_failure(path: &Path, symbol: Option<&CStr>) -> Bytes {
    let path = paths::to_c_string(path);
    // SAFETY: by this function's contract. `dlerror` gives null or a C string, copied at once.
    unsafe {
        let library = libc::dlopen(path.as_ptr(), Binding::Now.flags());
        if let Some(symbol) = symbol
            && !library.is_null()
        {
            libc::dlsym(library, symbol.as_ptr());
        }
        let reason = libc::dlerror();
        if reason.is_null() { Bytes::new() } else { CStr::from_ptr(reason).to_bytes().to_vec() }
    }
}

/// # Safety
/// A library has allocated `memory` on C's heap, and handed it over. It may be null.
pub unsafe fn free(memory: *mut c_void) {
    // SAFETY: by this function's contract.
    unsafe { libc::free(memory) }
}

/// The file that this code was loaded from. The answer stays the same once it has been given.
pub fn own_path() -> Option<PathBuf> {
    static PATH: OnceLock<Option<PathBuf>> = OnceLock::new();
    let find =
        || name_given_by_loader().map(|name| preloading::place_behind(&name).unwrap_or(name));
    PATH.get_or_init(find).clone()
}

fn name_given_by_loader() -> Option<PathBuf> {
    let mut info = MaybeUninit::<libc::Dl_info>::zeroed();
    // SAFETY: `info` is writable and valid when zeroed. A name that `dladdr` gives is a C string
    // that lives as long as this library is loaded.
    unsafe {
        libc::dladdr(own_path as *const c_void, info.as_mut_ptr());
        let name = info.assume_init().dli_fname;
        if name.is_null() { None } else { Some(paths::from_bytes(CStr::from_ptr(name).to_bytes())) }
    }
}
