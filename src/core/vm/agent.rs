//! This library as a JVMTI agent, which gets into a VM before the user's agents do.

use std::ffi::{CStr, c_char, c_void};
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use jni_sys::{JNI_OK, JNIEnv, JavaVM, jint, jobject};

use super::jni::Env;
use super::libjvm;
use crate::os::library::Library;

/// Each step runs once, on the thread that creates the VM.
pub(crate) trait EarlySteps: Send + Sync {
    /// The module system is up, and nothing has been loaded from the class path.
    fn at_start(&self, env: &Env);
    /// Whether the VM loads this class as it is about to start an agent.
    fn precedes_agents(&self, class: &[u8]) -> bool;
    /// The VM is initialised. A class that is loaded here passes a hook, as under a transformer.
    fn before_agents(&self, env: &Env);
    /// The steps cannot be taken.
    fn give_up(&self);
}

/// JVMTI's callbacks carry no argument of ours, and a process has one VM.
static STEPS: OnceLock<Arc<dyn EarlySteps>> = OnceLock::new();
static IS_SECOND_STEP_DUE: AtomicBool = AtomicBool::new(false);

/// A pointer to the table of JVMTI's functions, which its specification numbers from 1.
type Jvmti = *const *const *const c_void;

const VERSION_1_2: jint = 0x3001_0200;
const SET_EVENT_NOTIFICATION_MODE: usize = 2;
const DEALLOCATE: usize = 47;
const GET_CLASS_SIGNATURE: usize = 48;
const SET_EVENT_CALLBACKS: usize = 122;
const DISPOSE_ENVIRONMENT: usize = 127;
const VM_INIT: jint = 50;
const CLASS_FILE_LOAD_HOOK: jint = 54;
const CLASS_LOAD: jint = 55;
const VM_START: jint = 57;

/// The start of `jvmtiEventCallbacks`.
#[repr(C)]
struct Callbacks {
    vm_init: unsafe extern "C" fn(Jvmti, *mut JNIEnv, jobject),
    _vm_death_and_threads: [usize; 3],
    /// It ignores its arguments, as C's calling convention allows.
    class_file_load_hook: extern "C" fn(),
    class_load: unsafe extern "C" fn(Jvmti, *mut JNIEnv, jobject, jobject),
    _class_prepare: usize,
    vm_start: unsafe extern "C" fn(Jvmti, *mut JNIEnv),
}

/// A host may have loaded this library where the VM does not look.
pub(crate) fn can_be_found() -> bool {
    Library::of_loaded_vm().is_some_and(|process| process.has(c"Agent_OnLoad_jli"))
}

pub(crate) fn register(steps: Arc<dyn EarlySteps>) {
    STEPS.get_or_init(|| steps);
}

/// Does nothing in a VM that has only inherited the option.
///
/// # Safety
/// `vm` is the VM that is loading its agents.
pub unsafe fn on_load(vm: *mut JavaVM) {
    let Some(steps) = STEPS.get() else { return };
    let callbacks = Callbacks {
        vm_init,
        _vm_death_and_threads: [0; 3],
        class_file_load_hook,
        class_load,
        _class_prepare: 0,
        vm_start,
    };
    let mut jvmti: Jvmti = ptr::null();
    // SAFETY: by this function's contract. The types are the specification's, and the VM copies
    // as much of the callbacks as it is told.
    let is_set_up = unsafe {
        type SetCallbacks = unsafe extern "C" fn(Jvmti, *const Callbacks, jint) -> jint;
        let size = size_of::<Callbacks>() as jint;
        ((**vm).v1_2.GetEnv)(vm, (&raw mut jvmti).cast(), VERSION_1_2) == JNI_OK
            && function::<SetCallbacks>(jvmti, SET_EVENT_CALLBACKS)(jvmti, &callbacks, size) == 0
            && [VM_START, CLASS_LOAD, VM_INIT].into_iter().all(|event| enable(jvmti, event))
    };
    if !is_set_up {
        steps.give_up();
    }
}

unsafe extern "C" fn vm_start(_: Jvmti, jni: *mut JNIEnv) {
    let (Some(steps), Some(jni)) = (STEPS.get(), NonNull::new(jni)) else { return };
    // SAFETY: the VM passes this thread's interface.
    steps.at_start(&unsafe { libjvm::env_of(jni) });
    IS_SECOND_STEP_DUE.store(true, Ordering::Release);
}

extern "C" fn class_file_load_hook() {}

/// An agent that stands before ours is told of `VMInit` before we are.
unsafe extern "C" fn class_load(jvmti: Jvmti, jni: *mut JNIEnv, _thread: jobject, class: jobject) {
    type GetSignature =
        unsafe extern "C" fn(Jvmti, jobject, *mut *mut c_char, *mut *mut c_char) -> jint;
    let (Some(steps), true) = (STEPS.get(), IS_SECOND_STEP_DUE.load(Ordering::Acquire)) else {
        return;
    };
    let mut signature = ptr::null_mut();
    // SAFETY: the VM passes our own environment, this thread's interface and a class. On success
    // the signature is a C string, which is copied before its release.
    unsafe {
        if function::<GetSignature>(jvmti, GET_CLASS_SIGNATURE)(
            jvmti,
            class,
            &mut signature,
            ptr::null_mut(),
        ) != 0
        {
            return;
        }
        let text = CStr::from_ptr(signature).to_bytes().to_vec();
        function::<unsafe extern "C" fn(Jvmti, *mut c_char) -> jint>(jvmti, DEALLOCATE)(
            jvmti, signature,
        );
        if let [b'L', name @ .., b';'] = text.as_slice()
            && steps.precedes_agents(name)
        {
            take_second_step(jvmti, jni);
        }
    }
}

unsafe extern "C" fn vm_init(jvmti: Jvmti, jni: *mut JNIEnv, _thread: jobject) {
    // SAFETY: the VM passes this thread's interface and our own environment, which is not used again.
    unsafe {
        take_second_step(jvmti, jni);
        function::<unsafe extern "C" fn(Jvmti) -> jint>(jvmti, DISPOSE_ENVIRONMENT)(jvmti);
    }
}

/// # Safety
/// `jvmti` is a live environment, and `jni` this thread's interface.
unsafe fn take_second_step(jvmti: Jvmti, jni: *mut JNIEnv) {
    let (Some(steps), Some(jni)) = (STEPS.get(), NonNull::new(jni)) else { return };
    if !IS_SECOND_STEP_DUE.swap(false, Ordering::AcqRel) {
        return;
    }
    // SAFETY: by this function's contract.
    unsafe {
        if enable(jvmti, CLASS_FILE_LOAD_HOOK) {
            steps.before_agents(&libjvm::env_of(jni));
        } else {
            steps.give_up();
        }
    }
}

/// # Safety
/// `jvmti` is a live environment.
unsafe fn enable(jvmti: Jvmti, event: jint) -> bool {
    type SetMode = unsafe extern "C" fn(Jvmti, jint, jint, jobject, ...) -> jint;
    // SAFETY: by this function's contract. 1 is `JVMTI_ENABLE`, and null stands for all threads.
    unsafe {
        function::<SetMode>(jvmti, SET_EVENT_NOTIFICATION_MODE)(jvmti, 1, event, ptr::null_mut())
            == 0
    }
}

/// # Safety
/// `jvmti` is a live environment, and `F` the type of the function with this number.
unsafe fn function<F: Copy>(jvmti: Jvmti, number: usize) -> F {
    // SAFETY: by this function's contract.
    unsafe { *(*jvmti).add(number - 1).cast() }
}
