//! Output through C's streams, so that it is buffered and ordered as stock's is, and a closed
//! or full stream is no error.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::OpenOptionsExt;

use libc::FILE;
use rustix::stdio::{dup2_stderr, dup2_stdout};

unsafe extern "C" {
    static mut stdout: *mut FILE;
    static mut stderr: *mut FILE;
}

/// Writes to stdout's buffer, which is flushed at exit.
pub fn print_line(text: &[u8]) {
    // SAFETY: the C library keeps `stdout` valid.
    unsafe { write_line(stdout, text) }
}

pub fn error_line(text: &[u8]) {
    // SAFETY: the C library keeps `stderr` valid.
    unsafe { write_line(stderr, text) }
}

/// Flushes stdout, and tells whether everything was written.
pub fn flush() -> io::Result<()> {
    // SAFETY: the C library keeps `stdout` valid.
    let failed = unsafe { libc::fflush(stdout) != 0 || libc::ferror(stdout) != 0 };
    if failed { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Until it is dropped, what is written to stdout and stderr goes nowhere.
pub struct Muted(Vec<(Redirect, OwnedFd)>);

/// Makes one of the streams lead to another file.
type Redirect = fn(&OwnedFd) -> rustix::io::Result<()>;

impl Muted {
    /// A stream that cannot be muted stays as it is.
    pub fn begin() -> Self {
        // What cannot be written now is lost anyway.
        let _ = flush();
        let muted = [
            mute(io::stdout().as_fd(), |file| dup2_stdout(file)),
            mute(io::stderr().as_fd(), |file| dup2_stderr(file)),
        ];
        Self(muted.into_iter().flatten().collect())
    }
}

impl Drop for Muted {
    fn drop(&mut self) {
        let _ = flush();
        for (redirect, original) in &self.0 {
            // Both descriptors are open, so this cannot fail.
            let _ = redirect(original);
        }
    }
}

fn mute(stream: BorrowedFd, redirect: Redirect) -> io::Result<(Redirect, OwnedFd)> {
    // Java chooses a stream's encoding by whether it is a terminal, so one is replaced by a new one.
    let sink = if stream.is_terminal() { "/dev/ptmx" } else { "/dev/null" };
    let sink =
        File::options().write(true).custom_flags(libc::O_NOCTTY | libc::O_NONBLOCK).open(sink)?;
    let original = stream.try_clone_to_owned()?;
    redirect(&sink.into())?;
    Ok((redirect, original))
}

/// # Safety
/// `stream` is open.
unsafe fn write_line(stream: *mut FILE, text: &[u8]) {
    let line = [text, b"\n"].concat();
    // SAFETY: `line` is readable for its length.
    unsafe { libc::fwrite(line.as_ptr().cast(), 1, line.len(), stream) };
}
