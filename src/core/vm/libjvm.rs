//! Loading libjvm, and its invocation interface.

use std::ffi::{CStr, c_void};
use std::path::Path;
use std::ptr::{self, NonNull};

use jni_sys::{
    JNI_OK, JNI_VERSION_1_1, JNI_VERSION_1_2, JNIEnv, JavaVM, JavaVMInitArgs, JavaVMOption, jint,
};

use super::jni::Env;
use crate::os::library::{self, Binding, Library};
use crate::os::thread::ThreadsAllowed;
use crate::release::Release;
use crate::report::failure::{Cause, Failure};
use crate::text::{Bytes, BytesExt};

const CREATE_VM: &CStr = c"JNI_CreateJavaVM";
const GET_DEFAULTS: &CStr = c"JNI_GetDefaultJavaVMInitArgs";

type CreateVm =
    unsafe extern "C" fn(*mut *mut JavaVM, *mut *mut JNIEnv, *mut JavaVMInitArgs) -> jint;
type GetDefaultArgs = unsafe extern "C" fn(*mut c_void) -> jint;

/// A loaded libjvm. It is never unloaded: the VM's threads run until the process ends.
pub struct Libjvm {
    create_vm: CreateVm,
    get_default_args: GetDefaultArgs,
    pub is_hotspot: bool,
}

/// A running VM, with the calling thread attached to it.
pub struct Vm {
    vm: NonNull<JavaVM>,
    env: Env,
}

/// JDK 1.1's argument block, through which the VM still states its default stack size.
#[repr(C, align(8))]
#[derive(Default)]
struct LegacyInitArgs {
    version: jint,
    _before: [jint; 5],
    java_stack_size: jint,
    _after: [jint; 17],
}

/// Loads a library of the runtime that libjvm needs. The error is a message.
pub fn load_dependency(path: &Path, release: &Release) -> Result<(), Bytes> {
    // SAFETY: libjvm would load it, and run its initialisers, anyway.
    unsafe {
        let loaded = Library::open(path, Binding::Now);
        loaded.map(drop).ok_or_else(|| library::complaint_about(path, None, release))
    }
}

impl Libjvm {
    pub fn load(path: &Path, release: &Release) -> Result<Self, Failure> {
        let failure = |symbol| {
            // SAFETY: as below.
            let text = unsafe { library::complaint_about(path, symbol, release) };
            Failure::new(text).with_status(6).returning()
        };
        // SAFETY: running libjvm's initialisers is the point of a launcher.
        let Some(library) = (unsafe { Library::open(path, Binding::Now) }) else {
            return Err(failure(None).because(Cause::Library(path.into())));
        };
        let lacking = |symbol| failure(Some(symbol));
        // SAFETY: the types are those of the JNI specification.
        let (create_vm, get_default_args) =
            unsafe { (library.function(CREATE_VM), library.function(GET_DEFAULTS)) };
        let create_vm = create_vm.ok_or_else(|| lacking(CREATE_VM))?;
        let get_default_args = get_default_args.ok_or_else(|| lacking(GET_DEFAULTS))?;
        let has = |symbol| library.address_of(symbol).is_some();
        if let Some(symbol) = library::FURTHER_VM_SYMBOL.filter(|&symbol| !has(symbol)) {
            return Err(lacking(symbol));
        }
        Ok(Self { create_vm, get_default_args, is_hotspot: has(c"gHotSpotVMStructs") })
    }

    pub fn default_stack_size(&self) -> Option<usize> {
        let mut args = LegacyInitArgs { version: JNI_VERSION_1_1, ..LegacyInitArgs::default() };
        // SAFETY: `args` has the size and layout that this version of the call expects.
        unsafe { (self.get_default_args)((&raw mut args).cast()) };
        usize::try_from(args.java_stack_size).ok().filter(|&size| size > 0)
    }

    pub fn create(&self, options: &[&Bytes], _: ThreadsAllowed) -> Option<Vm> {
        // The strings are leaked, as stock's are: a VM may keep pointers into them.
        let leaked = |option: &&Bytes| JavaVMOption {
            optionString: option.to_c_string().into_raw(),
            extraInfo: ptr::null_mut(),
        };
        let mut options: Vec<_> = options.iter().map(leaked).collect();
        let mut args = JavaVMInitArgs {
            version: JNI_VERSION_1_2,
            nOptions: options.len().try_into().ok()?,
            options: options.as_mut_ptr(),
            ignoreUnrecognized: false,
        };
        let mut vm = ptr::null_mut();
        let mut env = ptr::null_mut();
        // SAFETY: all pointers are valid for the call. On success `env` belongs to this thread.
        unsafe {
            if (self.create_vm)(&mut vm, &mut env, &mut args) != JNI_OK {
                return None;
            }
            Some(Vm { vm: NonNull::new(vm)?, env: env_of(NonNull::new(env)?) })
        }
    }
}

/// # Safety
/// `raw` belongs to the current thread, and stays valid while the result is used.
unsafe fn env_of(raw: NonNull<JNIEnv>) -> Env {
    // SAFETY: by this function's contract. The symbol has had this signature in every release.
    unsafe {
        let vm = Library::of_loaded_vm();
        Env::new(raw, vm.and_then(|vm| vm.function(c"JVM_FindClassFromBootLoader")))
    }
}

impl Vm {
    pub(crate) fn env(&self) -> &Env {
        &self.env
    }

    /// Detaches this thread, which hands a pending exception to its handler, and then waits for
    /// the other non-daemon threads. `on_detach_failure` runs between the two.
    /// `after_detaching` is told whether this thread could be detached.
    pub fn shut_down(self, after_detaching: impl FnOnce(bool)) {
        let vm = self.vm.as_ptr();
        // SAFETY: the VM is alive, and nothing that borrows `env` can outlive `self`.
        unsafe {
            after_detaching(((**vm).v1_1.DetachCurrentThread)(vm) == JNI_OK);
            ((**vm).v1_1.DestroyJavaVM)(vm);
        }
    }
}
