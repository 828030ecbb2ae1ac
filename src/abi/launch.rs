//! `JLI_Launch`, and the trace switch that it shares with its callers.

use std::ffi::{c_char, c_int};
use std::sync::atomic::{AtomicBool, Ordering};

use jli_core::command::invocation::{Invocation, MachineClassPolicy, Tool};
use jli_core::installation::identity;
use jli_core::os::thread::SingleThreaded;
use jli_core::report::errors::ErrorDisplay;
use jli_core::report::trace::{self, Trace};
use jli_core::text::Bytes;
use jli_core::{launch, os};
use jni_sys::jint;

use super::{bytes_of, jboolean};

versioned!(JLI_Launch, JLI_SetTraceLauncher);

static TRACING: AtomicBool = AtomicBool::new(false);

/// Runs a Java launcher's whole command line, and returns its exit status. Many failures, and
/// `System.exit`, end the process instead; a re-exec restarts it with `argv`.
///
/// `javaargs` selects tool mode, in which `jargv` holds the built-in arguments, `appclassv` the
/// class path below the JDK's home, and `cpwildcard` asks for wildcards in the tool's own `-cp`
/// to be expanded. Otherwise those are not read. `ergo` is 0 to probe for a server-class
/// machine, 1 for never and 2 for always. On Windows, `javaw` turns errors into message boxes.
/// The four names may be NULL.
///
/// It may change the environment before it creates the VM, so no other thread may use that then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn JLI_Launch(
    argc: c_int,
    argv: *mut *mut c_char,
    jargc: c_int,
    jargv: *mut *const c_char,
    appclassc: c_int,
    appclassv: *mut *const c_char,
    fullversion: *const c_char,
    dotversion: *const c_char,
    pname: *const c_char,
    lname: *const c_char,
    javaargs: jboolean,
    cpwildcard: jboolean,
    javaw: jboolean,
    ergo: jint,
) -> c_int {
    // Using the mark keeps it in the file.
    std::hint::black_box(identity::MARK);
    let errors = ErrorDisplay::of_launcher(javaw != 0);
    super::report::display_errors(errors);
    // SAFETY: the caller passes C strings, and arrays of as many as it says.
    let invocation = unsafe {
        let name = |text| bytes_of(text).unwrap_or(b"(null)").to_vec();
        let mut argv = strings(argc, argv.cast()).into_iter();
        Invocation {
            program: argv.next().unwrap_or_default(),
            args: argv.collect(),
            tool: (javaargs != 0).then(|| Tool {
                built_in_args: strings(jargc, jargv),
                class_path: strings(appclassc, appclassv),
                expands_wildcards: cpwildcard != 0,
            }),
            full_version: name(fullversion),
            dot_version: name(dotversion),
            program_name: name(pname),
            launcher_name: name(lname),
            machine_class: match ergo {
                1 => MachineClassPolicy::NeverServer,
                2 => MachineClassPolicy::AlwaysServer,
                _ => MachineClassPolicy::Probe,
            },
            app_arg_index: super::preprocess::app_arg_index(),
            words: super::command_line::words(),
            typed: super::preprocess::typed(),
            errors,
        }
    };
    // SAFETY: the caller keeps its other threads away from the environment.
    let only_thread = unsafe { SingleThreaded::assume() };
    launch::launch(invocation, start_trace(), only_thread)
}

/// If `_JAVA_LAUNCHER_DEBUG` is set, turns the trace on and prints its banner.
#[unsafe(no_mangle)]
pub extern "C" fn JLI_SetTraceLauncher() {
    start_trace();
}

fn start_trace() -> Trace {
    if os::env::is_set(trace::VARIABLE) {
        TRACING.store(true, Ordering::Relaxed);
        os::stdio::print_line(trace::BANNER.as_bytes());
    }
    Trace { on: TRACING.load(Ordering::Relaxed) }
}

/// # Safety
/// `array` is null, or holds `count` pointers to C strings, unless a null one ends it sooner.
unsafe fn strings(count: c_int, array: *const *const c_char) -> Vec<Bytes> {
    let count = if array.is_null() { 0 } else { usize::try_from(count).unwrap_or(0) };
    // SAFETY: by this function's contract.
    (0..count)
        .map_while(|index| unsafe { bytes_of(*array.add(index)) })
        .map(<[u8]>::to_vec)
        .collect()
}
