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
    Archive { file, jdk: Vec::new(), application, jars_to_open: 1, folders_first: None }
}

#[test]
fn each_step_leads_to_its_state() {
    let (folder, others) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (entry, jar) = (Entry { folder: folder.path().into() }, others.path().join("a.jar"));
    let lock = std::cell::RefCell::new(None);
    let record = |keeps_archive| {
        drop(lock.replace(entry.begin_recording(&Recipe::default(), keeps_archive).ok()))
    };
    let die = || lock.take().unwrap().unlock().unwrap();
    let hand_in = || entry.hand_in_so_far().unwrap();
    let conclude = |result| entry.conclude(entry.take_request().unwrap(), result);
    let archive = std::cell::OnceCell::new();
    let succeed =
        || conclude(BuildResult::Archive(archive.get_or_init(|| archive_of(&entry, &jar))));
    let build_while_more_comes = || {
        let request = entry.take_request().unwrap();
        hand_in();
        entry.conclude(request, BuildResult::Nothing);
    };
    let steps: [(&dyn Fn(), _, _); _] = [
        (&|| {}, "empty", Activity::Idle),
        (&|| record(false), "empty", Activity::Recording),
        (&die, "empty", Activity::Interrupted),
        (&|| conclude(BuildResult::Failure), "failed", Activity::Idle),
        (&|| record(false), "empty", Activity::Recording),
        (&hand_in, "empty", Activity::Building),
        (&build_while_more_comes, "empty", Activity::Building),
        (&succeed, "ready", Activity::Recording),
        (&|| assert!(entry.remove().is_err()), "ready", Activity::Recording),
        (&|| entry.finish_recording().unwrap(), "ready", Activity::Building),
        (&die, "ready", Activity::Building),
        (&|| conclude(BuildResult::Nothing), "ready", Activity::Idle),
        (&|| record(true), "ready", Activity::Recording),
        (&die, "ready", Activity::Interrupted),
        (&|| conclude(BuildResult::Failure), "ready", Activity::Idle),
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
