//! Re-executing this launcher without expanding its arguments twice.
//!
//! A variable tells the next image that its arguments are final. If they are too long for the
//! kernel, it also names an inherited memory file that holds them. Both are gone before the VM
//! starts.

use std::io::{self, Read, Seek, Write};
use std::os::fd::AsRawFd;
use std::path::Path;

use crate::text::{Bytes, BytesExt};
use crate::{cat, os};

/// `<pid>` or `<pid>:<descriptor>`. The pid keeps a stray copy from meaning anything.
const VARIABLE: &str = "_JLI_REEXEC";

/// Replaces this process, and returns only on failure.
pub fn exec(executable: &Path, argv: &[&Bytes], variable: (&str, &[u8])) -> io::Error {
    let pid = std::process::id();
    let error =
        os::process::exec(executable, argv.iter().copied(), &[variable, (VARIABLE, &cat!(pid))]);
    let Some((program, args)) =
        argv.split_first().filter(|_| error.kind() == io::ErrorKind::ArgumentListTooLong)
    else {
        return error;
    };
    let stored = os::process::inheritable_memory_file().and_then(|mut file| {
        file.write_all(
            &args.iter().flat_map(|arg| arg.iter().copied().chain([0])).collect::<Bytes>(),
        )?;
        file.rewind().and(Ok(file))
    });
    let Ok(file) = stored else { return error };
    let mark = cat!(pid, ":", file.as_raw_fd());
    os::process::exec(executable, [*program].into_iter(), &[variable, (VARIABLE, &mark)])
}

/// Whether this image was started by [`exec`].
pub fn is_pending() -> bool {
    mark().is_some()
}

/// Removes the traces of a re-exec, and returns the arguments if they came in a file.
pub fn finish() -> Option<Vec<Bytes>> {
    let mark = mark()?;
    os::env::remove(VARIABLE);
    let mut content = Bytes::new();
    os::process::adopt_memory_file(mark.cut(":")?.1.decimal()?)?.read_to_end(&mut content).ok()?;
    Some(content.strip_suffix(b"\0")?.split_on(0).map(<[u8]>::to_vec).collect())
}

fn mark() -> Option<Bytes> {
    let is_ours = |mark: &Bytes| mark.before(":").decimal() == Some(std::process::id());
    os::env::get(VARIABLE).filter(|mark| is_ours(mark) && !os::process::is_secure_execution())
}
