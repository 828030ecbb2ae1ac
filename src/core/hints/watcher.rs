//! Explaining failures that do not return to the launcher. Java mostly reports a main class that
//! does not load by itself and then exits, so that explanation has to come from an exit handler.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use super::output::{lines, print};
use super::{AttemptedLaunch, main_class, other_java};
use crate::text::Bytes;
use crate::vm::java_main::Observer;
use crate::{message, os};

#[derive(Clone)]
pub struct Watcher(Arc<Shared>);

struct Shared {
    /// `None` if hints are off.
    attempt: Option<Arc<AttemptedLaunch>>,
    /// True only while the main class has not loaded, so a program's own failure gets no hint.
    is_due: AtomicBool,
    exception: OnceLock<Bytes>,
}

impl Watcher {
    pub fn new(attempt: Option<Arc<AttemptedLaunch>>) -> Self {
        Self(Arc::new(Shared {
            attempt,
            is_due: AtomicBool::new(false),
            exception: OnceLock::new(),
        }))
    }

    /// Prints once at most. The launch calls this before it returns to its host.
    pub fn print_if_due(&self) {
        self.take_hints().iter().for_each(|line| os::stdio::error_line(line));
    }
}

impl Observer for Watcher {
    /// The VM cannot do without threads. Any other error may be due to our thread's stack alone.
    fn lacking_thread(&self, error: &io::Error) {
        if self.0.attempt.is_some() && error.kind() == io::ErrorKind::PermissionDenied {
            print(vec![message!(
                "this process is forbidden to create threads, whatever the VM says about memory. \
                 A container runtime that does not know clone3, such as Docker before 20.10.10, \
                 does this to newer images; update it"
            )]);
        }
    }

    fn loading(&self) {
        if self.0.attempt.is_none() {
            return;
        }
        self.0.is_due.store(true, Ordering::Release);
        let watcher = self.clone();
        os::process::on_exit(move |status| {
            if matches!(status, Some(1) | None) {
                watcher.print_if_due();
            }
        });
    }

    fn threw(&self, describe: &dyn Fn() -> Bytes) {
        if self.0.attempt.is_some() {
            self.0.exception.get_or_init(describe);
        }
    }

    fn loaded(&self) {
        self.0.is_due.store(false, Ordering::Release);
    }

    fn cares_for_linkage(&self) -> bool {
        self.0.attempt.as_ref().is_some_and(|attempt| attempt.arrival.hint().is_some())
    }

    /// Such an error is the usual sign of a program on the wrong Java.
    fn failed_to_link(&self, version_error: Option<&[u8]>) {
        let Some(attempt) = &self.0.attempt else { return };
        let Some(about_pin) = attempt.arrival.hint() else { return };
        let about_version =
            version_error.map(|message| other_java::for_version_error(message, attempt));
        print([about_version.unwrap_or_default(), vec![about_pin]].concat());
    }

    fn take_hints(&self) -> Vec<Bytes> {
        let Shared { attempt, is_due, exception } = &*self.0;
        match attempt {
            Some(attempt) if is_due.swap(false, Ordering::AcqRel) => {
                let causes = main_class::explain(attempt, exception.get().map(Bytes::as_slice));
                [lines(causes), lines(Vec::from_iter(attempt.arrival.hint()))].concat()
            }
            _ => Vec::new(),
        }
    }
}
