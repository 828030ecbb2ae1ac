//! Starting the background builder, which is a `java` on this library.
//!
//! A JVM starts a go-between, which starts the builder and ends, so that no program is left with a
//! child that it does not know. The builder's lock is passed along as the standard input, so it is held
//! without a gap.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::os::loader::SEARCH_PATH;
use crate::os::preloading::{self, Preload};
use crate::os::{self, ToPath, child, files, resources};
use crate::start::stored::Cache;
use crate::text::Bytes;
use crate::{message, own_vms};

/// These variables name the cache that a `java` is to build for, and its limit in bytes.
pub const FOLDER_VARIABLE: &str = "_JLI_BUILD";
pub const SIZE_VARIABLE: &str = "JLI_CACHE_SIZE";
/// On any other library, `java` does nothing with this argument.
pub const ARGUMENT: &str = "-fullversion";
/// The builder's VM needs some dozens of threads, and so does the user's next VM.
pub const SPARE_THREADS: u64 = 128;
/// The time for the go-between to start the builder, which takes a few milliseconds.
const LONGEST_START: Duration = Duration::from_secs(2);

/// A `java` on `library`, with none of the user's variables. The preload must live until it starts.
pub fn own_java(
    java: &Path,
    library: &Path,
    search_path: Option<&[u8]>,
) -> (Command, Option<Preload>) {
    let mut command = Command::new(java);
    command.env_clear().envs(own_vms::PLAIN_SETTINGS).stdin(Stdio::null());
    command.envs(search_path.map(|path| (SEARCH_PATH, path.to_path())));
    // The JDK may be on our library only through a preload, as under `jli run`.
    let preload = Preload::for_next_program(library).ok();
    command.envs(
        preload.as_ref().map(|preload| (preloading::VARIABLE, preload.after(None).to_path())),
    );
    (command, preload)
}

/// Holds all that it needs from the environment and the loader, which are not safe to ask while
/// the VM's threads run.
pub struct Starter {
    pub cache: Cache,
    pub library: PathBuf,
    java: PathBuf,
    search_path: Option<Bytes>,
}

impl Starter {
    pub fn new(cache: Cache, java: PathBuf) -> Self {
        let library = os::library::own_path().unwrap_or_default();
        Self { cache, library, java, search_path: os::env::get(SEARCH_PATH) }
    }

    /// The error says why this process can start no builder.
    pub fn checked(self) -> Result<Self, Bytes> {
        if !files::may_write(&self.cache.folder) {
            Err(message!("{} is read-only", self.cache.folder))
        } else if std::process::id() == 1 {
            Err(message!("process 1 starts no builder; use jli cache warm"))
        } else if !files::may_execute(&self.java) {
            Err(message!("there is no {} to build an archive with", self.java))
        } else if !resources::has_spare_threads(SPARE_THREADS) {
            Err(message!("the limit on processes leaves no room for a builder"))
        } else {
            Ok(self)
        }
    }

    /// If no builder can start, a later run tries again. A builder that is at work finds the record too.
    pub fn start(&self) {
        if let Ok(lock) = self.cache.try_lock_for_builder() {
            let (mut command, _preload) = self.command();
            command.stdin(lock);
            let began = Instant::now();
            let go_between = child::outside_our_group(&mut command).spawn();
            let _ = go_between.and_then(|go_between| {
                child::wait_while(go_between, |_| began.elapsed() < LONGEST_START)
            });
        }
    }

    pub fn command(&self) -> (Command, Option<Preload>) {
        let (mut command, preload) =
            own_java(&self.java, &self.library, self.search_path.as_deref());
        command.arg(ARGUMENT).stdout(Stdio::null()).stderr(Stdio::null());
        command
            .env(FOLDER_VARIABLE, &self.cache.folder)
            .env(SIZE_VARIABLE, self.cache.most_bytes.to_string());
        (command, preload)
    }
}
