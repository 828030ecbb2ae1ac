//! What a run leaves behind at its end: its record, and a note if it fell short or got an agent.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::recording::Recording;
use crate::os;
use crate::start::look_up::decision;
use crate::start::stored::{Notes, RunMark};
use crate::vm::class_counter::ClassCounter;

#[derive(Default)]
pub struct Learning {
    pub recording: Option<Arc<Recording>>,
    /// The program's notes, and the key for the run's jars. A run for `jli cache warm` has none.
    pub notes: Option<(PathBuf, String)>,
    pub hit: Option<Hit>,
    /// The counter is set once the main class is loaded.
    pub counter: OnceLock<Option<ClassCounter>>,
}

/// What is needed to judge a run that has an archive.
pub struct Hit {
    pub unavoidable: Vec<u64>,
    /// `None` if it could not be written.
    pub mark: Option<RunMark>,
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
        let has_reached_main = self.counter.get().is_some();
        if let Some(mark) =
            self.hit.as_ref().and_then(|hit| hit.mark.as_ref()).filter(|_| has_reached_main)
        {
            mark.clear();
        }
        let got_agent =
            self.hit.as_ref().is_some_and(|hit| os::library::is_loaded(&hit.library_for_agents));
        let has_recorded = self.recording.is_some();
        if let Some((path, key)) = &self.notes
            && (got_agent || fell_short || has_recorded)
        {
            Notes::update(path, |notes| {
                notes.got_agent.extend(got_agent.then(|| key.clone()));
                notes.count_run(key, fell_short || got_agent, has_recorded);
            });
        }
        if let Some(recording) = &self.recording {
            recording.end(fell_short);
        }
    }
}
