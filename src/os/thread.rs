//! The pthread that the VM runs on. `std::thread` cannot drop the guard page, rounds the size,
//! and gives up the work when creation fails.

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::ptr;

pub const SMALLEST_STACK: usize = libc::PTHREAD_STACK_MIN;

pub struct Stack {
    /// `None` leaves the C library's default.
    pub size: Option<usize>,
    pub guard_page: bool,
}

/// Runs `work` on a new thread and waits for it, or on this thread if there can be no new one.
pub fn run_on_new_thread<T: Send>(stack: &Stack, work: impl FnOnce() -> T + Send) -> Option<T> {
    type Task<'a> = &'a mut (dyn FnMut() + Send);

    extern "C" fn enter(task: *mut c_void) -> *mut c_void {
        // SAFETY: this is the pointer to `task` below, whose owner waits until we return.
        unsafe { (*task.cast::<Task>())() };
        ptr::null_mut()
    }

    let (mut work, mut result) = (Some(work), None);
    let mut task: Task = &mut || result = work.take().map(|work| work());
    let mut attributes = MaybeUninit::uninit();
    let mut thread = MaybeUninit::uninit();
    // SAFETY: the attributes are initialised before use and destroyed once. The thread is read
    // only if it was created, and joined before what it borrows goes away.
    let created = unsafe {
        let attributes = attributes.as_mut_ptr();
        libc::pthread_attr_init(attributes);
        if let Some(size) = stack.size {
            libc::pthread_attr_setstacksize(attributes, size);
        }
        if !stack.guard_page {
            libc::pthread_attr_setguardsize(attributes, 0);
        }
        let argument = (&raw mut task).cast();
        let created = libc::pthread_create(thread.as_mut_ptr(), attributes, enter, argument) == 0;
        if created {
            libc::pthread_join(thread.assume_init(), ptr::null_mut());
        }
        libc::pthread_attr_destroy(attributes);
        created
    };
    if !created {
        task();
    }
    result
}
