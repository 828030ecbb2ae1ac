//! An entry's way through its states.

use std::fs;
use std::path::Path;

use super::*;
use crate::start::inputs::{Input, Watch};

fn describe(entry: &Entry) -> (&'static str, Activity) {
    let state = match entry.state() {
        State::Empty => "empty",
        State::Failed => "failed",
        State::Stale(_) => "stale",
        State::Ready(_) => "ready",
    };
    (state, entry.activity())
}

fn archive_of(entry: &Entry, jar: &Path) -> Archive {
    let input = |path: &Path| {
        fs::write(path, "one").unwrap();
        Input::examine(path.into(), Watch::Content).unwrap()
    };
    let (file, application) = (input(&entry.file("archive")), vec![input(jar)]);
    Archive { file, jdk: Vec::new(), application, jars_to_open: 1 }
}

#[test]
fn each_step_leads_to_its_state() {
    let (folder, others) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (entry, jar) = (Entry { folder: folder.path().into() }, others.path().join("a.jar"));
    let lock = std::cell::RefCell::new(None);
    let record = || {
        lock.replace(Some(entry.try_lock().unwrap()));
        entry.begin_recording(&Recipe::default()).unwrap();
    };
    let die = || lock.take().unwrap().unlock().unwrap();
    let finish = || entry.finish_recording().unwrap();
    let succeed = || assert!(entry.conclude(Some(&archive_of(&entry, &jar))));
    let steps: [(&dyn Fn(), _, _); 10] = [
        (&|| {}, "empty", Activity::Idle),
        (&record, "empty", Activity::Recording),
        (&die, "empty", Activity::Interrupted),
        (&finish, "empty", Activity::Building),
        (&|| assert!(!entry.conclude(None)), "failed", Activity::Idle),
        (&|| (record(), finish(), die()).0, "empty", Activity::Building),
        (&succeed, "ready", Activity::Idle),
        (&|| fs::write(&jar, "other").unwrap(), "stale", Activity::Idle),
        (&|| fs::write(entry.file(INPUTS), "damaged").unwrap(), "empty", Activity::Idle),
        (&|| entry.remove().unwrap(), "empty", Activity::Idle),
    ];
    for (index, (step, state, activity)) in steps.into_iter().enumerate() {
        step();
        assert_eq!(describe(&entry), (state, activity), "after step {index}");
    }
    assert!(!entry.folder.exists());
}
