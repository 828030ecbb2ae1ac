//! The operating system and the C library. Porting starts here.

pub mod arch;
pub mod child;
pub mod env;
pub mod files;
pub mod process;
pub mod resources;
pub mod stamp;
pub mod stdio;
pub mod thread;

use std::ffi::CStr;
use std::io;
use std::path::PathBuf;

use crate::text::{Bytes, BytesExt};

/// The text of `error` as `strerror` gives it, without Rust's "(os error 2)".
pub fn describe(error: &io::Error) -> Bytes {
    error.to_string().as_bytes().before(" (os error").to_vec()
}

/// The file that this code was loaded from, as the loader names it.
pub fn library_path() -> Option<PathBuf> {
    let mut info = std::mem::MaybeUninit::<libc::Dl_info>::zeroed();
    // SAFETY: `info` is writable and valid when zeroed. A name that `dladdr` gives is a C string
    // that lives as long as this library is loaded.
    let name = unsafe {
        libc::dladdr(library_path as *const libc::c_void, info.as_mut_ptr());
        let name = info.assume_init().dli_fname;
        (!name.is_null()).then(|| CStr::from_ptr(name))?
    };
    Some(name.to_bytes().as_path().to_owned())
}

/// The installed hardware, whatever the affinity or cgroup of this process.
pub struct Machine {
    pub pages: u64,
    pub page_size: u64,
    pub processors: u64,
}

pub fn machine() -> Machine {
    // SAFETY: `sysconf` takes any name.
    let ask = |name| u64::try_from(unsafe { libc::sysconf(name) }).unwrap_or(0);
    Machine {
        pages: ask(libc::_SC_PHYS_PAGES),
        page_size: ask(libc::_SC_PAGESIZE),
        processors: ask(libc::_SC_NPROCESSORS_CONF),
    }
}

/// Whether the locale in force, which the VM has set from the environment, is the plain C one.
pub fn locale_is_ascii() -> bool {
    // SAFETY: the result is a C string that stays valid until the locale changes.
    unsafe { CStr::from_ptr(libc::nl_langinfo(libc::CODESET)) == c"ANSI_X3.4-1968" }
}
