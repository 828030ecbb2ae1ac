//! Output through C's streams, so that it is buffered and ordered as stock's is, and a closed
//! or full stream is no error.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd, RawFd};
use std::os::unix::fs::OpenOptionsExt;

use libc::FILE;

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
pub struct Muted(Vec<(RawFd, OwnedFd)>);

impl Muted {
    /// A stream that cannot be muted stays as it is.
    pub fn begin() -> Self {
        // What cannot be written now is lost anyway.
        let _ = flush();
        let muted = [mute(io::stdout().as_fd()), mute(io::stderr().as_fd())];
        Self(muted.into_iter().flatten().collect())
    }
}

impl Drop for Muted {
    fn drop(&mut self) {
        let _ = flush();
        for (stream, original) in &self.0 {
            // SAFETY: both descriptors are open, and the stream gets back what it was.
            unsafe { libc::dup2(original.as_raw_fd(), *stream) };
        }
    }
}

fn mute(stream: BorrowedFd) -> io::Result<(RawFd, OwnedFd)> {
    // Java chooses a stream's encoding by whether it is a terminal, so one is replaced by a new one.
    let sink = if stream.is_terminal() { "/dev/ptmx" } else { "/dev/null" };
    let sink =
        File::options().write(true).custom_flags(libc::O_NOCTTY | libc::O_NONBLOCK).open(sink)?;
    let original = stream.try_clone_to_owned()?;
    // SAFETY: both descriptors are open, and the stream stays so.
    unsafe { libc::dup2(sink.as_raw_fd(), stream.as_raw_fd()) };
    Ok((stream.as_raw_fd(), original))
}

/// # Safety
/// `stream` is open.
unsafe fn write_line(stream: *mut FILE, text: &[u8]) {
    let line = [text, b"\n"].concat();
    // SAFETY: `line` is readable for its length.
    unsafe { libc::fwrite(line.as_ptr().cast(), 1, line.len(), stream) };
}
