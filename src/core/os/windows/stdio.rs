//! Output through the C runtime's streams, which the executable and the VM share. Lines end in CR LF
//! until the VM has switched the streams to binary.

use std::ffi::c_uint;

use libc::FILE;

const STDOUT: c_uint = 1;
const STDERR: c_uint = 2;

unsafe extern "C" {
    safe fn __acrt_iob_func(index: c_uint) -> *mut FILE;
}

/// Writes to stdout's buffer, which is flushed at exit.
pub fn print_line(text: &[u8]) {
    write_line(STDOUT, text);
}

pub fn error_line(text: &[u8]) {
    write_line(STDERR, text);
}

/// Flushes stdout, and tells whether everything was written. `javaw` may have no stdout, which is no error.
pub fn flush() -> std::io::Result<()> {
    let stream = __acrt_iob_func(STDOUT);
    // SAFETY: the C runtime keeps its streams valid.
    let failed = unsafe {
        libc::fileno(stream) >= 0 && (libc::fflush(stream) != 0 || libc::ferror(stream) != 0)
    };
    if failed { Err(std::io::Error::last_os_error()) } else { Ok(()) }
}

fn write_line(index: c_uint, text: &[u8]) {
    let line = [text, b"\n"].concat();
    // SAFETY: the C runtime keeps its streams valid, and `line` is readable for its length.
    unsafe { libc::fwrite(line.as_ptr().cast(), 1, line.len(), __acrt_iob_func(index)) };
}
