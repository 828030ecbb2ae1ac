//! Output through C's streams, so that it is buffered and ordered as stock's is, and a closed
//! or full stream is no error.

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
pub fn flush() -> std::io::Result<()> {
    // SAFETY: the C library keeps `stdout` valid.
    let failed = unsafe { libc::fflush(stdout) != 0 || libc::ferror(stdout) != 0 };
    if failed { Err(std::io::Error::last_os_error()) } else { Ok(()) }
}

/// # Safety
/// `stream` is open.
unsafe fn write_line(stream: *mut FILE, text: &[u8]) {
    let line = [text, b"\n"].concat();
    // SAFETY: `line` is readable for its length.
    unsafe { libc::fwrite(line.as_ptr().cast(), 1, line.len(), stream) };
}
