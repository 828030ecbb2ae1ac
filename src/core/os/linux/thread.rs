//! The pthread that the VM runs on. `std::thread` cannot drop the guard page, rounds the size,
//! and gives up the work when creation fails.

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::{io, ptr};

pub use crate::os::preconditions::{SingleThreaded, ThreadsAllowed};

pub const SMALLEST_STACK: usize = libc::PTHREAD_STACK_MIN;

pub struct Stack {
    /// `None` leaves the C library's default.
    pub size: Option<usize>,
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

    extern "C" fn enter(task: *mut c_void) -> *mut c_void {
        // SAFETY: this is the pointer to `task` below, whose owner waits until we return.
        unsafe { (*task.cast::<Task>())(None) };
        ptr::null_mut()
    }

    let mut work = Some(work);
    let mut result = None;
    let mut task: Task = &mut |error| result = work.take().map(|work| work(error));
    let mut attributes = MaybeUninit::uninit();
    let mut thread = MaybeUninit::uninit();
    // SAFETY: the attributes are initialised before use and destroyed once. The thread is read
    // only if it was created, and joined before what it borrows goes away.
    let error = unsafe {
        let attributes = attributes.as_mut_ptr();
        libc::pthread_attr_init(attributes);
        if let Some(size) = stack.size {
            libc::pthread_attr_setstacksize(attributes, size);
        }
        if !stack.guard_page {
            libc::pthread_attr_setguardsize(attributes, 0);
        }
        let argument = (&raw mut task).cast();
        let error = libc::pthread_create(thread.as_mut_ptr(), attributes, enter, argument);
        if error == 0 {
            meanwhile();
            libc::pthread_join(thread.assume_init(), ptr::null_mut());
        }
        libc::pthread_attr_destroy(attributes);
        error
    };
    if error != 0 {
        task(Some(io::Error::from_raw_os_error(error)));
    }
    result
}

/// Runs `work` on a small thread that nobody waits for, and that takes none of the program's
/// signals. Tells whether there is such a thread now.
pub fn spawn_background(_: ThreadsAllowed, work: impl FnOnce() + Send + 'static) -> bool {
    type Task = Box<dyn FnOnce() + Send>;
    const STACK_SIZE: usize = 256 << 10;

    extern "C" fn enter(task: *mut c_void) -> *mut c_void {
        // SAFETY: this is the box leaked below, and only this thread has it.
        let task = unsafe { Box::from_raw(task.cast::<Task>()) };
        task();
        ptr::null_mut()
    }

    let task: Task = Box::new(work);
    let mut attributes = MaybeUninit::uninit();
    let mut thread = MaybeUninit::uninit();
    let mut all_signals = MaybeUninit::uninit();
    let mut own_mask = MaybeUninit::uninit();
    // SAFETY: the attributes and both masks are initialised before they are read. `enter` stays
    // mapped, since the library is linked with `-z nodelete`.
    unsafe {
        let attributes = attributes.as_mut_ptr();
        libc::pthread_attr_init(attributes);
        libc::pthread_attr_setstacksize(attributes, STACK_SIZE);
        libc::pthread_attr_setdetachstate(attributes, libc::PTHREAD_CREATE_DETACHED);
        libc::sigfillset(all_signals.as_mut_ptr());
        libc::pthread_sigmask(libc::SIG_SETMASK, all_signals.as_ptr(), own_mask.as_mut_ptr());
        let argument = Box::into_raw(Box::new(task)).cast();
        let created = libc::pthread_create(thread.as_mut_ptr(), attributes, enter, argument) == 0;
        libc::pthread_sigmask(libc::SIG_SETMASK, own_mask.as_ptr(), ptr::null_mut());
        libc::pthread_attr_destroy(attributes);
        created
    }
}
