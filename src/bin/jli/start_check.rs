//! Checking that a JDK starts.

use std::ffi::{CString, c_char, c_int};
use std::path::Path;
use std::process::{Command, Stdio};
use std::ptr::null;

use anyhow::{Context, Result, ensure};

use crate::jdk::Jdk;
use crate::package;
use crate::slot::Slot;

/// Small, and leaves no file behind even if the VM crashes.
const ARGS: [&str; 4] =
    ["-Xmx64m", "-XX:-UsePerfData", "-XX:+SuppressFatalErrorMessage", "-version"];

/// Starts each `java` of the JDK, on `candidate` if there is one, or else as it is installed.
pub fn check(jdk: &Jdk, slots: &[Slot], candidate: Option<&Path>) -> Result<()> {
    let mut commands: Vec<_> = jdk.launchers().iter().map(Command::new).collect();
    if let Some(slot) = slots.first().filter(|_| commands.is_empty()) {
        let mut host = Command::new(std::env::current_exe()?);
        host.arg("host").arg(candidate.unwrap_or(&slot.library));
        commands.push(host);
    }
    for mut command in commands {
        for variable in ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "LD_PRELOAD"] {
            command.env_remove(variable);
        }
        command.envs(
            candidate.map(package::name_for_loader).transpose()?.map(|name| ("LD_PRELOAD", name)),
        );
        let program = command.get_program().display().to_string();
        let output = command
            .args(ARGS)
            .stdin(Stdio::null())
            .output()
            .with_context(|| format!("cannot run {program}"))?;
        let said =
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).trim().to_owned();
        // The loader only complains about a library that it cannot preload.
        let started =
            output.status.success() && !candidate.is_some_and(|_| said.contains("LD_PRELOAD"));
        ensure!(started, "{program} -version ended with {}:\n{said}", output.status);
    }
    Ok(())
}

/// Calls `JLI_Launch` in `library` as a jpackage application does.
pub fn host(library: &Path, args: &[String]) -> Result<i32> {
    type Text = *const c_char;
    type Launch = unsafe extern "C" fn(
        c_int,
        *const Text,
        c_int,
        *const Text,
        c_int,
        *const Text,
        Text,
        Text,
        Text,
        Text,
        u8,
        u8,
        u8,
        i32,
    ) -> c_int;

    let args = args.iter().map(|arg| CString::new(arg.as_str())).collect::<Result<Vec<_>, _>>()?;
    let (name, no_version) = (c"java".as_ptr(), c"".as_ptr());
    let argv: Vec<Text> =
        [name].into_iter().chain(args.iter().map(|arg| arg.as_ptr())).chain([null()]).collect();
    let argc = c_int::try_from(argv.len() - 1)?;
    // SAFETY: the file is a libjli.so, whose `JLI_Launch` has this signature; it stays loaded.
    unsafe {
        let library = std::mem::ManuallyDrop::new(libloading::Library::new(library)?);
        let launch = library.get::<Launch>(c"JLI_Launch")?;
        Ok(launch(
            argc,
            argv.as_ptr(),
            0,
            null(),
            0,
            null(),
            no_version,
            no_version,
            name,
            name,
            0,
            0,
            0,
            0,
        ))
    }
}
