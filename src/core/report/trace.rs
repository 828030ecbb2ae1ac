//! The `_JAVA_LAUNCHER_DEBUG` trace.

use std::time::Instant;

use super::errors::ErrorDisplay;
use crate::os;
use crate::release::Release;
use crate::text::Bytes;

pub const VARIABLE: &str = "_JAVA_LAUNCHER_DEBUG";
pub const BANNER: &str = "----_JAVA_LAUNCHER_DEBUG----";

#[derive(Clone, Copy, Debug)]
pub struct Trace {
    pub on: bool,
}

/// Writes a `message!` as a line of the trace. Its pieces are evaluated only when tracing.
#[macro_export]
macro_rules! trace {
    ($trace:expr, $($message:tt)+) => {
        if $trace.on {
            $crate::os::stdio::print_line(&$crate::message!($($message)+));
        }
    };
}

impl Trace {
    pub const OFF: Self = Self { on: false };

    pub fn elapsed(self, since: Instant, activity: &str) {
        trace!(self, "{} micro seconds to {}", since.elapsed().as_micros(), activity);
    }

    /// Writes out the trace so far, if this release does that.
    pub fn flush(self, release: &Release) {
        if self.on && release.trace.flushes {
            // A trace that cannot be written is no reason to stop.
            let _ = os::stdio::flush();
        }
    }

    /// Lists `items` as `    name[ 0] = 'item'`.
    pub fn list(self, name: &str, items: &[impl AsRef<[u8]>]) {
        for (index, item) in items.iter().enumerate().take_while(|_| self.on) {
            trace!(self, "    {}[{}] = '{}'", name, format!("{index:2}"), item.as_ref());
        }
    }
}

/// Output that a deciding stage leaves for its caller to write at the right moment.
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// An error or warning that does not end the launch.
    Error(Bytes),
    Trace(Bytes),
}

pub fn write_notes(notes: &[Note], errors: ErrorDisplay, trace: Trace) {
    for note in notes {
        match note {
            Note::Error(line) => errors.show(line),
            Note::Trace(line) => trace!(trace, "{}", line),
        }
    }
}
