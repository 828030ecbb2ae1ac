//! Taking the steps of a plan.
//!
//! Files change only by rename, so that each name always leads to a whole file, and neither hard links
//! nor running JVMs are affected. Only a library that is in use and cannot be replaced takes two renames,
//! between which the JDK has none. The next run repairs that.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use jli_core::os::files;

use super::folder::{Folder, RETIRED};
use super::steps::{Plan, StartCheck, Step};
use crate::os;

pub struct Hands<'a> {
    /// The content of this package's library.
    pub library: &'a [u8],
    pub start: &'a dyn Fn(&StartCheck) -> Result<()>,
    pub say: &'a dyn Fn(&str),
}

impl Hands<'_> {
    /// Leaves no temporary file, whatever fails.
    pub fn apply(&self, plan: &Plan) -> Result<()> {
        let folders = plan.folders();
        for Folder(path) in &folders {
            ensure!(
                os::may_write(path),
                "may not write in {}: {}",
                path.display(),
                os::HOW_TO_GET_RIGHTS
            );
        }
        let outcome = self.take_all(plan);
        let tidied = folders.iter().try_for_each(tidy);
        outcome.and(tidied)
    }

    fn take_all(&self, plan: &Plan) -> Result<()> {
        let take = |steps: &[Step]| steps.iter().try_for_each(|step| self.take(step));
        take(&plan.preparing).context("nothing was changed")?;
        if let Err(error) = take(&plan.placing) {
            let mut due = plan.rollback.iter().filter(|step| is_due_in_rollback(step));
            due.try_for_each(|step| self.take(step))
                .with_context(|| format!("{error:#}\nand rolling back failed"))?;
            return Err(error.context("the installation failed and was rolled back"));
        }
        take(&plan.finishing)?;
        match &plan.failure {
            Some(failure) => bail!("{failure}"),
            None => Ok(()),
        }
    }

    pub fn take(&self, step: &Step) -> Result<()> {
        match step {
            Step::Tidy(folder) => tidy(folder),
            Step::Stage { path, model, may_be_executable } => {
                write(path, self.library, model, *may_be_executable)
            }
            Step::Write { path, text, model } => write(path, text, model, false),
            Step::Keep { from, to } => {
                let draft = Folder::of_file(to).draft();
                os::keep(from, &draft)
                    .with_context(|| format!("cannot keep {}", from.display()))?;
                rename(&draft, to)
            }
            Step::Rename { from, to } => rename(from, to),
            Step::Remove(path) => discard(path),
            Step::RemoveIfEmpty(path) => {
                let _ = fs::remove_dir(path);
                Ok(())
            }
            Step::Start(wanted) => (self.start)(wanted),
            Step::Say(text) => {
                (self.say)(text);
                Ok(())
            }
        }
    }
}

pub fn is_due_in_rollback(step: &Step) -> bool {
    !matches!(step, Step::Rename { from, .. } if from.symlink_metadata().is_err())
}

fn write(path: &Path, content: &[u8], model: &Path, may_be_executable: bool) -> Result<()> {
    let folder = Folder::of_file(path);
    let written = model.metadata().and_then(|model| {
        let mut file = File::create_new(folder.draft())?;
        file.write_all(content)?;
        os::copy_ownership(&file, &model, may_be_executable)?;
        file.sync_all()
    });
    written.with_context(|| format!("cannot write in {}", folder.0.display()))?;
    rename(&folder.draft(), path)
}

fn rename(from: &Path, to: &Path) -> Result<()> {
    let folder = Folder::of_file(to);
    let renamed = match os::rename(from, to) {
        Err(error) if os::is_in_use(&error) && to == folder.library() && to.exists() => {
            discard(&folder.displaced())?;
            os::rename(to, &folder.displaced()).and_then(|()| os::rename(from, to))
        }
        renamed => renamed,
    };
    renamed.with_context(|| format!("cannot replace {}", to.display()))?;
    // Between two names of one file, a rename does nothing.
    remove(from)
}

fn tidy(folder: &Folder) -> Result<()> {
    if folder.is_half_replaced() {
        rename(&folder.displaced(), &folder.library())?;
    }
    // A retired library that is still in use waits for a later run.
    let _ = patiently(|| remove_retired(folder));
    folder.temporary_files().iter().try_for_each(|path| discard(path))
}

/// Tries every file, and returns the first error.
fn remove_retired(folder: &Folder) -> Result<()> {
    let mut outcome = Ok(());
    for entry in files::entries_in(&folder.0) {
        if entry.file_name().to_string_lossy().starts_with(RETIRED) {
            outcome = outcome.and(remove(&entry.path()));
        }
    }
    outcome
}

/// Removes a file, or puts it out of the way if it is in use.
fn discard(path: &Path) -> Result<()> {
    match patiently(|| remove(path)) {
        Err(error) if is_in_use(&error) => {
            let mut names = (1..).map(|number| path.with_file_name(format!("{RETIRED}{number}")));
            let free = names.find(|name| !name.exists()).unwrap_or_default();
            os::rename(path, &free).map_err(|_| error)
        }
        removed => removed,
    }
}

fn remove(path: &Path) -> Result<()> {
    if path.symlink_metadata().is_err() {
        return Ok(());
    }
    fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))
}

/// Repeats a removal for a while if a file is in use. A process that has just ended, such as the one
/// that tried a library, holds its files a little longer.
fn patiently(removal: impl Fn() -> Result<()>) -> Result<()> {
    const ATTEMPTS: u32 = 40;
    const PAUSE: Duration = Duration::from_millis(50);
    for _ in 1..ATTEMPTS {
        match removal() {
            Err(error) if is_in_use(&error) => std::thread::sleep(PAUSE),
            removed => return removed,
        }
    }
    removal()
}

fn is_in_use(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(os::is_in_use)
}
