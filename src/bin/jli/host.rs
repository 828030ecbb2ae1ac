//! Calling `JLI_Launch` as a jpackage application does, for a runtime that has no `java`.

use std::ffi::{CString, c_char, c_int};
use std::path::Path;
use std::ptr::null;

use anyhow::{Result, bail};
use jli_core::os::library::{self, Binding, Library};

type CText = *const c_char;
type LaunchFunction = unsafe extern "C" fn(
    argc: c_int,
    argv: *const CText,
    jargc: c_int,
    jargv: *const CText,
    appclassc: c_int,
    appclassv: *const CText,
    fullversion: CText,
    dotversion: CText,
    pname: CText,
    lname: CText,
    javaargs: u8,
    cpwildcard: u8,
    javaw: u8,
    ergo: i32,
) -> c_int;

pub fn launch(library: &Path, args: &[String]) -> Result<i32> {
    let args = args.iter().map(|arg| CString::new(arg.as_str())).collect::<Result<Vec<_>, _>>()?;
    let name = c"java".as_ptr();
    let empty = c"".as_ptr();
    let none = null();
    let argv: Vec<CText> =
        [name].into_iter().chain(args.iter().map(|arg| arg.as_ptr())).chain([null()]).collect();
    let argc = c_int::try_from(argv.len() - 1)?;
    // SAFETY: the file is a libjli.so, whose `JLI_Launch` has this signature; it stays loaded.
    unsafe {
        let opened = Library::open(library, Binding::Lazy);
        let Some(launch) =
            opened.and_then(|opened| opened.function::<LaunchFunction>(c"JLI_Launch"))
        else {
            let reason = library::reason_for_failure(library, Some(c"JLI_Launch"));
            bail!("{}", String::from_utf8_lossy(&reason));
        };
        Ok(launch(argc, argv.as_ptr(), 0, none, 0, none, empty, empty, name, name, 0, 0, 0, 0))
    }
}
