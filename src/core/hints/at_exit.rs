//! Explaining a main class that does not load. Java mostly reports that itself and then exits, so
//! the explanation has to come from an exit handler.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{AttemptedLaunch, print_for_main_class};
use crate::os;
use crate::vm::java_main::LoadObserver;

/// It is due only while the main class has not loaded, so a program's own failure gets no hint.
#[derive(Clone)]
pub struct MainClassHint {
    /// `None` if hints are off.
    attempt: Option<Arc<AttemptedLaunch>>,
    is_due: Arc<AtomicBool>,
}

impl MainClassHint {
    pub fn new(attempt: Option<Arc<AttemptedLaunch>>) -> Self {
        Self { attempt, is_due: Arc::default() }
    }

    /// Prints it once at most. The launch calls this before it returns to its host.
    pub fn print_if_due(&self) {
        if let Some(attempt) = &self.attempt
            && self.is_due.swap(false, Ordering::AcqRel)
        {
            print_for_main_class(attempt);
        }
    }
}

impl LoadObserver for MainClassHint {
    fn loading(&self) {
        if self.attempt.is_none() {
            return;
        }
        self.is_due.store(true, Ordering::Release);
        let hint = self.clone();
        os::process::on_exit(move |status| {
            if status == 1 {
                hint.print_if_due();
            }
        });
    }

    fn loaded(&self) {
        self.is_due.store(false, Ordering::Release);
    }
}
