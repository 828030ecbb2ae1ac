//! The functions of libsplashscreen.so. A missing library or function skips the call.

use std::cell::OnceCell;
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::ptr;

use libloading::os::unix::{Library, RTLD_GLOBAL, RTLD_LAZY};

pub struct SplashLibrary<'a> {
    path: PathBuf,
    /// Runs at each attempt to load the library.
    announce: &'a dyn Fn(),
    /// Never unloaded: the window has its own thread, and AWT closes it later.
    loaded: OnceCell<ManuallyDrop<Library>>,
}

/// A better image for this screen.
pub struct Scaled {
    pub name: CString,
    pub factor: f32,
}

/// Calls a function of the library, giving `None` if it is not there.
macro_rules! call {
    ($library:expr, $name:literal: fn($($parameter:ty),*) $(-> $result:ty)?, $($argument:expr),*) => {
        $library
            .open()
            .and_then(|library| library.get::<unsafe extern "C" fn($($parameter),*) $(-> $result)?>($name).ok())
            .map(|function| function($($argument),*))
    };
}

fn nullable(text: Option<&CStr>) -> *const c_char {
    text.map_or(ptr::null(), CStr::as_ptr)
}

impl<'a> SplashLibrary<'a> {
    pub fn new(path: PathBuf, announce: &'a dyn Fn()) -> Self {
        Self { path, announce, loaded: OnceCell::new() }
    }

    fn open(&self) -> Option<&Library> {
        if self.loaded.get().is_none() {
            (self.announce)();
            // SAFETY: this is the runtime's own library.
            let library =
                unsafe { Library::open(Some(&self.path), RTLD_LAZY | RTLD_GLOBAL) }.ok()?;
            self.loaded.get_or_init(|| ManuallyDrop::new(library));
        }
        self.loaded.get().map(|library| &**library)
    }

    pub fn init(&self) {
        // SAFETY: the signature of JDK 8 and 11.
        unsafe { call!(self, c"SplashInit": fn(),) };
    }

    pub fn checked_init(&self) -> bool {
        // SAFETY: the signature from JDK 17 on.
        unsafe { call!(self, c"SplashInit": fn() -> c_int,) }.is_some_and(|result| result != 0)
    }

    pub fn allocated_scaled_name(&self, jar: Option<&CStr>, file: &CStr) -> Option<Scaled> {
        let mut factor = 1.0;
        // SAFETY: the signature of JDK 8, whose result is null or a C string from `malloc`.
        unsafe {
            let name = call!(self, c"SplashGetScaledImageName": fn(*const c_char, *const c_char, *mut f32) -> *mut c_char,
                nullable(jar), file.as_ptr(), &mut factor)?;
            let scaled =
                (!name.is_null()).then(|| Scaled { name: CStr::from_ptr(name).into(), factor });
            libc::free(name.cast());
            scaled
        }
    }

    pub fn buffered_scaled_name(&self, jar: Option<&CStr>, file: &CStr) -> Option<Scaled> {
        let mut factor = 1.0;
        // SAFETY: the signatures from JDK 11 on; the buffer is as long as we say.
        unsafe {
            let size = call!(self, c"SplashGetScaledImgNameMaxPstfixLen": fn(*const c_char) -> c_int, file.as_ptr());
            let mut buffer = vec![0u8; size.and_then(|size| size.try_into().ok()).unwrap_or(0)];
            let found = call!(self, c"SplashGetScaledImageName": fn(*const c_char, *const c_char, *mut f32, *mut u8, usize) -> u8,
                nullable(jar), file.as_ptr(), &mut factor, buffer.as_mut_ptr(), buffer.len())?;
            let name = CStr::from_bytes_until_nul(&buffer).ok().filter(|_| found != 0)?;
            Some(Scaled { name: name.into(), factor })
        }
    }

    pub fn set_scale_factor(&self, factor: f32) {
        // SAFETY: the signature of every release.
        unsafe { call!(self, c"SplashSetScaleFactor": fn(f32), factor) };
    }

    pub fn load_file(&self, file: &CStr) {
        // SAFETY: the signature of every release.
        unsafe { call!(self, c"SplashLoadFile": fn(*const c_char) -> c_int, file.as_ptr()) };
    }

    pub fn load_memory(&self, image: &mut [u8]) {
        let Ok(size) = c_int::try_from(image.len()) else { return };
        // SAFETY: the signature of every release; the image is decoded before the call returns.
        unsafe {
            call!(self, c"SplashLoadMemory": fn(*mut c_void, c_int) -> c_int, image.as_mut_ptr().cast(), size)
        };
    }

    pub fn set_names(&self, file: &CStr, jar: Option<&CStr>) {
        // SAFETY: the signature of every release; the names are copied.
        unsafe {
            call!(self, c"SplashSetFileJarName": fn(*const c_char, *const c_char), file.as_ptr(), nullable(jar))
        };
    }

    pub fn close(&self) {
        // SAFETY: the signature of every release.
        unsafe { call!(self, c"SplashClose": fn(),) };
    }
}
