//! Explaining a main class that does not load. Java reports that itself and then exits, so the
//! explanation has to come from an exit handler.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Scene, for_main_class};
use crate::os;
use crate::vm::java_main::LoadObserver;

/// Armed only while the main class loads, so that a program's own failure gets no hint.
pub struct HintAtExit {
    /// `None` if hints are off.
    scene: Option<Arc<Scene>>,
    armed: Arc<AtomicBool>,
}

impl HintAtExit {
    pub fn new(scene: Option<Arc<Scene>>) -> Self {
        Self { scene, armed: Arc::default() }
    }
}

impl LoadObserver for HintAtExit {
    fn loading(&self) {
        let Some(scene) = self.scene.clone() else { return };
        let armed = Arc::clone(&self.armed);
        armed.store(true, Ordering::Release);
        os::process::on_exit(move |status| {
            if status == 1 && armed.load(Ordering::Acquire) {
                for_main_class(&scene).iter().for_each(|hint| os::stdio::error_line(hint));
            }
        });
    }

    fn loaded(&self) {
        self.armed.store(false, Ordering::Release);
    }
}
