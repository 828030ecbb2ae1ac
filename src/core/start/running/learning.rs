//! What a run leaves behind at its end: its record, and a note if it fell short or got an agent.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::recording::Recording;
use crate::os;
use crate::start::look_up::decision;
use crate::start::stored::Notes;
use crate::vm::class_counter::ClassCounter;

#[derive(Default)]
pub struct Learning {
    pub recording: Option<Arc<Recording>>,
    /// The program's notes, and the key for the run's jars. A run for `jli cache warm` has none.
    pub notes: Option<(PathBuf, String)>,
    pub hit: Option<Hit>,
    /// It is set once the main class is loaded.
    pub counter: OnceLock<Option<ClassCounter>>,
}

/// What is needed to judge a run that has an archive.
pub struct Hit {
    pub unavoidable: Vec<u64>,
    pub attempt: u128,
    pub library_for_agents: PathBuf,
}

impl Learning {
    pub fn until_exit(self) -> Arc<Self> {
        let learning = Arc::new(self);
        let at_exit = Arc::clone(&learning);
        os::process::on_exit(move |_| {
            at_exit.end();
            // Threads of the program may load classes until the process ends.
            std::mem::forget(at_exit);
        });
        learning
    }

    pub fn reached_main(&self) {
        self.counter.get_or_init(|| self.hit.as_ref().and_then(|_| ClassCounter::of_vm()));
        if let Some(recording) = &self.recording {
            recording.reached_main();
        }
    }

    fn end(&self) {
        let fell_short = match (self.counter.get(), &self.hit) {
            (Some(Some(counter)), Some(hit)) => {
                decision::falls_short(counter.archived(), counter.others(), &hit.unavoidable)
            }
            (Some(_), None) => true,
            _ => false,
        };
        let watched =
            self.hit.as_ref().filter(|hit| os::library::is_loaded(&hit.library_for_agents));
        match (&self.notes, watched) {
            (Some((path, _)), Some(hit)) => {
                Notes::update(path, |notes| _ = notes.refusals.insert(hit.attempt))
            }
            (Some((path, key)), None) if fell_short || self.recording.is_some() => {
                Notes::update(path, |notes| {
                    notes.count_run(key, fell_short, self.recording.is_some())
                });
            }
            _ => {}
        }
        if let Some(recording) = &self.recording {
            recording.end(fell_short);
        }
    }
}
