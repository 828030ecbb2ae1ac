//! The background builder. A cache has one at most, which works through all the records that wait.
//!
//! It is a `java` on this library. A JVM starts a first one, which starts the real one and ends, so
//! that no program is left with a child that it does not know.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::{Builder, SPARE_THREADS};
use crate::os::loader::Preload;
use crate::os::{self, ToPath, child, files, paths, resources};
use crate::start::cache::Cache;
use crate::start::record::Progress;
use crate::text::Bytes;
use crate::{message, own_vms};

/// Names the cache that a `java` is to build for.
const VARIABLE: &str = "_JLI_BUILD";
const DETACHED_VARIABLE: &str = "_JLI_DETACHED";
/// On any other library, `java` does nothing with this argument.
const ARGUMENT: &str = "-fullversion";

/// For the first one to start the real one, which takes a few milliseconds.
const LONGEST_START: Duration = Duration::from_secs(2);

/// A `java` on `library`, with none of the user's variables. The preload must live until it starts.
pub(super) fn own_java(
    java: &Path,
    library: &Path,
    search_path: Option<&[u8]>,
) -> (Command, Option<Preload>) {
    let mut command = Command::new(java);
    command.env_clear().envs(own_vms::PLAIN_SETTINGS).stdin(Stdio::null());
    command.envs(search_path.map(|path| (os::loader::SEARCH_PATH, path.to_path())));
    // The JDK may be on our library only through a preload, as under `jli run`.
    let preload = Preload::of(library).ok();
    command.envs(preload.as_ref().map(Preload::variable));
    (command, preload)
}

/// Holds all that it needs from the environment and the loader, which are not safe to ask while
/// the VM's threads run.
pub struct Starter {
    cache: Cache,
    java: PathBuf,
    library: PathBuf,
    search_path: Option<Bytes>,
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
        Ok(Self::unchecked(cache.clone(), java))
    }

    fn unchecked(cache: Cache, java: PathBuf) -> Self {
        // The loader may know it by a descriptor, which the builder will not have.
        let library =
            os::library::own_path().and_then(|path| paths::real(&path).ok()).unwrap_or_default();
        Self { cache, java, library, search_path: os::env::get(os::loader::SEARCH_PATH) }
    }

    /// If no builder can start, a later run tries again. One that is at work finds the record too.
    pub fn start(&self) {
        if self.cache.try_lock_for_builder().is_ok() {
            let (mut command, _preload) = self.command();
            let (began, first) = (Instant::now(), child::outside_our_group(&mut command).spawn());
            let _ = first
                .and_then(|first| child::wait_while(first, || began.elapsed() < LONGEST_START));
        }
    }

    fn command(&self) -> (Command, Option<Preload>) {
        let (mut command, preload) =
            own_java(&self.java, &self.library, self.search_path.as_deref());
        command.arg(ARGUMENT).env(VARIABLE, &self.cache.folder);
        command.stdout(Stdio::null()).stderr(Stdio::null());
        (command, preload)
    }

    fn drain(&self) -> Option<()> {
        let builder = Builder {
            cache: &self.cache,
            library: &self.library,
            is_in_background: true,
            is_called_off: || false,
        };
        let next = || {
            let mut records = self
                .cache
                .folders("")
                .filter(|entry| entry.is_trusted())
                .map(|entry| entry.record());
            records.find(|record| matches!(record.progress(), Progress::Killed | Progress::Ended))
        };
        loop {
            let only_builder = self.cache.try_lock_for_builder().ok()?;
            loop {
                let _lock = self.cache.lock().ok()?;
                let Some(record) = next() else { break self.cache.trim(0) };
                if let Some(request) = record.request() {
                    // The index has the reason, if that is worth keeping.
                    let _ = builder.build(request, std::slice::from_ref(&record));
                }
                (record.remove() || record.progress() == Progress::Absent).then_some(())?;
            }
            // A run that ends while the lock is held starts no builder, so look again without it.
            drop(only_builder);
            next()?;
        }
    }
}

/// Does not return if this process was started as a builder.
pub fn serve_if_asked(program: &[u8], args: &[Bytes]) {
    let Some(folder) = os::env::get(VARIABLE) else { return };
    if os::process::is_secure_execution() || args != [ARGUMENT.as_bytes()] {
        return;
    }
    let Ok(cache) = Cache::at(folder.to_path()) else { return };
    let starter = Starter::unchecked(cache, program.to_path());
    if os::env::is_set(DETACHED_VARIABLE) {
        child::become_humble_daemon();
        starter.drain();
    } else {
        child::Inheritance::only_streams().restore();
        let (mut command, _preload) = starter.command();
        let _ = command.env(DETACHED_VARIABLE, "1").spawn();
    }
    os::process::exit(0)
}
