//! The functions of the JDK's splash library. A missing library or function skips the call.

use std::cell::OnceCell;
use std::ffi::{CStr, CString, c_char, c_int};
use std::path::Path;
use std::ptr;

use crate::os;
use crate::os::library::{Binding, Library};
use crate::os::thread::ThreadsAllowed;

pub struct SplashLibrary<'a> {
    path: &'a Path,
    /// Runs before each search for a function, and is told whether the library has been loaded.
    announce: &'a dyn Fn(bool),
    loaded: OnceCell<Library>,
}

/// A better image for this screen.
pub struct Scaled {
    pub name: CString,
    pub factor: f32,
}

type Text = *const c_char;

fn nullable(text: Option<&CStr>) -> Text {
    text.map_or(ptr::null(), CStr::as_ptr)
}

impl<'a> SplashLibrary<'a> {
    /// The window gets a thread of its own.
    pub fn new(path: &'a Path, announce: &'a dyn Fn(bool), _: ThreadsAllowed) -> Self {
        Self { path, announce, loaded: OnceCell::new() }
    }

    /// # Safety
    /// `F` is the type of the function.
    unsafe fn function<F: Copy>(&self, name: &CStr) -> Option<F> {
        (self.announce)(self.loaded.get().is_some());
        if self.loaded.get().is_none() {
            // SAFETY: this is the runtime's own library.
            let library = unsafe { Library::open(self.path, Binding::Lazy) }?;
            self.loaded.get_or_init(|| library);
        }
        // SAFETY: by this function's contract; the library stays loaded.
        unsafe { self.loaded.get()?.function(name) }
    }

    pub fn init(&self) {
        type Init = unsafe extern "C" fn();
        // SAFETY: the signature of JDK 8 and 11.
        unsafe { self.function(c"SplashInit").map(|init: Init| init()) };
    }

    pub fn checked_init(&self) -> bool {
        type Init = unsafe extern "C" fn() -> c_int;
        // SAFETY: the signature from JDK 17 on.
        unsafe { self.function(c"SplashInit").is_some_and(|init: Init| init() != 0) }
    }

    pub fn allocated_scaled_name(&self, jar: Option<&CStr>, file: &CStr) -> Option<Scaled> {
        type GetName = unsafe extern "C" fn(Text, Text, *mut f32) -> *mut c_char;
        let mut factor = 1.0;
        // SAFETY: the signature of JDK 8, whose result is null or a C string from `malloc`.
        unsafe {
            let get_name: GetName = self.function(c"SplashGetScaledImageName")?;
            let name = get_name(nullable(jar), file.as_ptr(), &mut factor);
            let scaled =
                (!name.is_null()).then(|| Scaled { name: CStr::from_ptr(name).into(), factor });
            os::library::free(name.cast());
            scaled
        }
    }

    pub fn buffered_scaled_name(&self, jar: Option<&CStr>, file: &CStr) -> Option<Scaled> {
        type GetSize = unsafe extern "C" fn(Text) -> c_int;
        type GetName = unsafe extern "C" fn(Text, Text, *mut f32, *mut u8, usize) -> u8;
        let jar = nullable(jar);
        let file = file.as_ptr();
        let mut factor = 1.0;
        // SAFETY: the signatures from JDK 11 on; the buffer is as long as we say.
        unsafe {
            let get_size: Option<GetSize> = self.function(c"SplashGetScaledImgNameMaxPstfixLen");
            let size = get_size.and_then(|get_size| get_size(file).try_into().ok());
            let mut buffer = vec![0; size.unwrap_or(0)];
            let get_name: GetName = self.function(c"SplashGetScaledImageName")?;
            let found = get_name(jar, file, &mut factor, buffer.as_mut_ptr(), buffer.len());
            if found == 0 {
                return None;
            }
            let name = CStr::from_bytes_until_nul(&buffer).ok()?;
            Some(Scaled { name: name.into(), factor })
        }
    }

    pub fn set_scale_factor(&self, factor: f32) {
        type Set = unsafe extern "C" fn(f32);
        // SAFETY: the signature of every release.
        unsafe { self.function(c"SplashSetScaleFactor").map(|set: Set| set(factor)) };
    }

    pub fn load_file(&self, file: &CStr) {
        type Load = unsafe extern "C" fn(Text) -> c_int;
        // SAFETY: the signature of every release.
        unsafe { self.function(c"SplashLoadFile").map(|load: Load| load(file.as_ptr())) };
    }

    pub fn load_memory(&self, image: &mut [u8]) {
        type Load = unsafe extern "C" fn(*mut u8, c_int) -> c_int;
        let (start, Ok(size)) = (image.as_mut_ptr(), image.len().try_into()) else { return };
        // SAFETY: the signature of every release; the image is decoded before the call returns.
        unsafe { self.function(c"SplashLoadMemory").map(|load: Load| load(start, size)) };
    }

    pub fn set_names(&self, file: &CStr, jar: Option<&CStr>) {
        type Set = unsafe extern "C" fn(Text, Text);
        let file = file.as_ptr();
        let jar = nullable(jar);
        // SAFETY: the signature of every release; the names are copied.
        unsafe { self.function(c"SplashSetFileJarName").map(|set: Set| set(file, jar)) };
    }

    pub fn close(&self) {
        type Close = unsafe extern "C" fn();
        // SAFETY: the signature of every release.
        unsafe { self.function(c"SplashClose").map(|close: Close| close()) };
    }
}
