//! Starting the background builder from a JVM's process.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::{SPARE_THREADS, VARIABLE, builder_vm};
use crate::os::child::{self, Child};
use crate::os::loader::Preload;
use crate::os::{self, files, resources};
use crate::start::cache::Cache;
use crate::text::Bytes;
use crate::{cat, message};

/// On any other library, `java` does nothing with this argument.
pub(super) const ARGUMENT: &str = "-fullversion";

/// For the builder to detach itself, which takes a few milliseconds.
const LONGEST_START: Duration = Duration::from_secs(2);

/// Holds all that it needs from the environment and the loader, which are not safe to ask while
/// the VM's threads run.
pub struct Starter {
    cache: Cache,
    java: PathBuf,
    library: Option<PathBuf>,
    variables: Vec<Bytes>,
}

impl Starter {
    /// The error says why this process can start no builder.
    pub fn new(cache: &Cache, java: PathBuf) -> Result<Self, Bytes> {
        if std::process::id() == 1 {
            return Err(message!("process 1 starts no builder; use jli cache warm"));
        }
        if !files::may_execute(&java) {
            return Err(message!("there is no {} to build an archive with", java));
        }
        if !resources::has_spare_threads(SPARE_THREADS) {
            return Err(message!("the limit on processes leaves no room for a builder"));
        }
        let mut variables = builder_vm::environment();
        variables.push(cat!(VARIABLE, "=", cache.folder));
        Ok(Self { cache: cache.clone(), java, library: os::library::own_path(), variables })
    }

    /// For a process that is about to exit.
    pub fn start(&self) {
        self.spawn();
    }

    /// For a process that lives on, and must not be left with a child that it does not know.
    pub fn start_and_wait(&self) {
        if let Some(child) = self.spawn() {
            let _ = child.succeeds_by(Instant::now() + LONGEST_START);
        }
    }

    /// If no builder can start, a later run tries again.
    fn spawn(&self) -> Option<Child> {
        // A builder that is at work will find the new record too.
        drop(self.cache.try_lock_for_builder().ok()?);
        // The JDK may be on our library only through a preload, as under `jli run`.
        let preload = self.library.as_deref().and_then(|path| Preload::of(path).ok());
        let mut variables = self.variables.clone();
        variables.extend(preload.as_ref().map(Preload::variable));
        child::spawn(&self.java, &[ARGUMENT.into()], &variables, None).ok()
    }
}
