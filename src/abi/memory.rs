//! Memory and lists that the executables of JDK 11 and later share with the library. All of it
//! is C's heap, since they free parts of it themselves.

use std::ffi::{c_char, c_void};

use jli_core::report::errors::ErrorDisplay;
use jli_core::report::failure::Failure;
use jli_core::text::{Bytes, BytesExt};
use jli_core::{launch, message, os};

/// A growing array of strings. Callers read `elements` and `size` directly. The array and the
/// struct are separate allocations, each for `JLI_MemFree`.
#[repr(C)]
pub struct JLI_List_ {
    pub elements: *mut *mut c_char,
    pub size: usize,
    pub capacity: usize,
}

pub type JLI_List = *mut JLI_List_;

/// `malloc` that exits with status 1 when memory runs out.
#[unsafe(no_mangle)]
pub extern "C" fn JLI_MemAlloc(size: usize) -> *mut c_void {
    // SAFETY: `malloc` takes any size.
    allocated("malloc", unsafe { libc::malloc(size) })
}

/// `strdup` that exits with status 1 when memory runs out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn JLI_StringDup(text: *const c_char) -> *mut c_char {
    // SAFETY: the caller passes a C string.
    allocated("strdup", unsafe { libc::strdup(text) })
}

/// `free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn JLI_MemFree(pointer: *mut c_void) {
    // SAFETY: the caller passes null or what `malloc` gave it.
    unsafe { libc::free(pointer) }
}

/// An empty list.
#[unsafe(no_mangle)]
pub extern "C" fn JLI_List_new(capacity: usize) -> JLI_List {
    let list: JLI_List = JLI_MemAlloc(size_of::<JLI_List_>()).cast();
    // SAFETY: the allocation is fresh, large enough and suitably aligned.
    unsafe {
        list.write(JLI_List_ {
            elements: JLI_MemAlloc(array_size(capacity)).cast(),
            size: 0,
            capacity,
        })
    };
    list
}

/// Appends `element`, which may be NULL, without copying it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn JLI_List_add(list: JLI_List, element: *mut c_char) {
    // SAFETY: the caller passes a list from `JLI_List_new`, and there is room before the write.
    unsafe {
        let list = &mut *list;
        if list.size >= list.capacity {
            list.capacity = list.size.saturating_mul(2).max(1);
            list.elements = allocated(
                "realloc",
                libc::realloc(list.elements.cast(), array_size(list.capacity)),
            )
            .cast();
        }
        list.elements.add(list.size).write(element);
        list.size += 1;
    }
}

/// Appends copies of `args`, which are never freed.
///
/// # Safety
/// `list` comes from `JLI_List_new`.
pub(super) unsafe fn append(list: JLI_List, args: Vec<Bytes>) {
    for arg in args {
        // SAFETY: by this function's contract; the argument is a C string.
        unsafe { JLI_List_add(list, JLI_StringDup(arg.to_c_string().as_ptr())) };
    }
}

fn array_size(capacity: usize) -> usize {
    capacity.saturating_mul(size_of::<*mut c_char>())
}

fn allocated<T>(function: &str, pointer: *mut T) -> *mut T {
    if pointer.is_null() {
        let reason = os::describe(&std::io::Error::last_os_error());
        launch::exit_early(
            &Failure::new(message!("{}: {}", function, reason)),
            ErrorDisplay::Stderr,
        );
    }
    pointer
}
