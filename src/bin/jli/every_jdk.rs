//! `jli refresh`, and `--all`. A failure in one JDK does not stop the others.

use anyhow::{Result, ensure};

use crate::jdk::Jdk;
use crate::output::warn;
use crate::slot::Slot;
use crate::{install, os};

/// Does `work` in each JDK that is found and may be written.
pub fn in_each_writable(work: impl Fn(&Jdk) -> Result<()>) -> Result<()> {
    let jdks = Jdk::discover();
    ensure!(!jdks.is_empty(), "no JDK was found; name one");
    in_each(&jdks, |jdk| {
        if jdk.slots().iter().all(|slot| os::may_write(&slot.folder)) {
            return work(jdk);
        }
        say!("skipped {}, which this user may not write", jdk.home.display());
        Ok(())
    })
}

/// The backup marks the JDKs to refresh: `install` makes it, `uninstall` removes it, and a package
/// manager leaves it alone.
pub fn refresh(allow_untested: bool) -> Result<()> {
    let mut jdks = Jdk::discover();
    jdks.retain(|jdk| jdk.slots().iter().any(Slot::has_backup));
    in_each(&jdks, |jdk| {
        install::refresh(jdk, allow_untested).map_err(|error| {
            let library = if jdk.our_library().is_some() { "its earlier libjli" } else { "stock" };
            error.context(format!("{} stays on {library}", jdk.home.display()))
        })
    })
}

fn in_each(jdks: &[Jdk], work: impl Fn(&Jdk) -> Result<()>) -> Result<()> {
    let mut failures = 0;
    for jdk in jdks {
        if let Err(error) = work(jdk) {
            let (text, home) = (format!("{error:#}"), jdk.home.display().to_string());
            warn(&if text.contains(&home) { text } else { format!("{home}: {text}") });
            failures += 1;
        }
    }
    ensure!(failures == 0, "failed in {failures} of {} JDKs", jdks.len());
    Ok(())
}
