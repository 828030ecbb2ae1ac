//! The entry of the JVMTI agent that the start-up cache names among the VM's options.

use std::ffi::{c_char, c_void};

use jni_sys::{JNI_OK, JavaVM, jint};

/// It is for the VM alone. Under the plain name `Agent_OnLoad`, it would take the place of another
/// agent's own function of that name.
///
/// cbindgen:ignore
#[unsafe(no_mangle)]
pub unsafe extern "C" fn Agent_OnLoad_jli(vm: *mut JavaVM, _: *mut c_char, _: *mut c_void) -> jint {
    // SAFETY: the VM passes itself as it loads its agents.
    unsafe { jli_core::vm::agent::on_load(vm) };
    JNI_OK
}
