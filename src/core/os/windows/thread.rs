//! The thread that the VM runs on. `std::thread` does not tell the C runtime of it, and gives up the
//! work when creation fails.

use std::ffi::{c_uint, c_void};
use std::{io, ptr};

use windows_sys::Win32::Foundation::{CloseHandle, HANDLE};
use windows_sys::Win32::System::Threading::{
    INFINITE, STACK_SIZE_PARAM_IS_A_RESERVATION, WaitForSingleObject,
};

pub use crate::os::preconditions::{SingleThreaded, ThreadsAllowed};

/// Windows rounds any size up.
pub const SMALLEST_STACK: usize = 1;

unsafe extern "C" {
    fn _beginthreadex(
        security: *mut c_void,
        stack_size: c_uint,
        start: extern "system" fn(*mut c_void) -> c_uint,
        argument: *mut c_void,
        flags: c_uint,
        id: *mut c_uint,
    ) -> HANDLE;
}

pub struct Stack {
    /// `None` leaves the executable's default.
    pub size: Option<usize>,
    /// Windows always has one.
    pub guard_page: bool,
}

/// Runs `work` on a new thread and `meanwhile` on this one, and waits. If there can be no new
/// thread, `work` runs on this one, and is told why.
pub fn run_on_new_thread<T: Send>(
    _: ThreadsAllowed,
    stack: &Stack,
    work: impl FnOnce(Option<io::Error>) -> T + Send,
    meanwhile: impl FnOnce(),
) -> Option<T> {
    type Task<'a> = &'a mut (dyn FnMut(Option<io::Error>) + Send);

    extern "system" fn enter(task: *mut c_void) -> c_uint {
        // SAFETY: this is the pointer to `task` below, whose owner waits until we return.
        unsafe { (*task.cast::<Task>())(None) };
        0
    }

    let mut work = Some(work);
    let mut result = None;
    let mut task: Task = &mut |error| result = work.take().map(|work| work(error));
    // Stock, too, keeps only the low 32 bits.
    let size = stack.size.unwrap_or(0) as c_uint;
    let argument = (&raw mut task).cast();
    let thread = [STACK_SIZE_PARAM_IS_A_RESERVATION, 0].into_iter().find_map(|flags| {
        // SAFETY: one thread is created at most, and it ends before what it borrows goes away.
        let thread = unsafe {
            _beginthreadex(ptr::null_mut(), size, enter, argument, flags, ptr::null_mut())
        };
        (!thread.is_null()).then_some(thread)
    });
    match thread {
        Some(thread) => {
            meanwhile();
            // SAFETY: the handle is ours, and is not used again.
            unsafe {
                WaitForSingleObject(thread, INFINITE);
                CloseHandle(thread);
            }
        }
        None => task(Some(io::Error::last_os_error())),
    }
    result
}
