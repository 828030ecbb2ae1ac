//! The `_JAVA_LAUNCHER_DEBUG` trace.

use std::time::Instant;

use crate::bytes::Bytes;
use crate::os;

pub const VARIABLE: &str = "_JAVA_LAUNCHER_DEBUG";
pub const BANNER: &str = "----_JAVA_LAUNCHER_DEBUG----";

#[derive(Clone, Copy, Debug)]
pub struct Trace {
    pub on: bool,
}

/// Writes one line of the trace. Its pieces, as for `cat!`, are evaluated only when tracing.
#[macro_export]
macro_rules! trace {
    ($trace:expr, $($piece:expr),+ $(,)?) => {
        if $trace.on {
            $crate::os::stdio::print_line(&$crate::cat!($($piece),+));
        }
    };
}

impl Trace {
    pub const OFF: Self = Self { on: false };

    pub fn elapsed(self, since: Instant, activity: &str) {
        trace!(self, since.elapsed().as_micros(), " micro seconds to ", activity);
    }

    /// Lists `items` as `    name[ 0] = 'item'`.
    pub fn list(self, name: &str, items: &[Bytes]) {
        for (index, item) in items.iter().enumerate().take_while(|_| self.on) {
            trace!(self, format!("    {name}[{index:2}] = '"), item, "'");
        }
    }
}

/// Output that a deciding stage leaves for its caller to write at the right moment.
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    Stderr(Bytes),
    Trace(Bytes),
}

pub fn write_notes(notes: &[Note], trace: Trace) {
    for note in notes {
        match note {
            Note::Stderr(line) => os::stdio::error_line(line),
            Note::Trace(line) => trace!(trace, line),
        }
    }
}
