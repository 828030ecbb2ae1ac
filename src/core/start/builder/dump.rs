//! Having the VM write an archive, and trying it before it is kept.

use std::cell::Cell;
use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use bstr::ByteSlice;

use super::proof;
use crate::command::argfile;
use crate::command::vm_options;
use crate::command::vm_options::CLASS_PATH;
use crate::hotspot::options::{ARCHIVE, ARCHIVE_NAME};
use crate::os::{self, ToPath, child, files, paths};
use crate::start::running::starter::own_java;
use crate::start::stored::{BuildFailure, KnownJar, Program, Run, StandIn, archive};
use crate::text::{Bytes, BytesExt};
use crate::{cat, own_vms};

/// For each VM. A large program takes some seconds.
const MOST_PROCESSOR_TIME: Duration = Duration::from_secs(55);
/// For all the VMs that one archive needs, which may get little of a busy machine.
const TIME_LIMIT: Duration = Duration::from_secs(5 * 60);
/// How often a VM is started if it is killed each time, as when memory runs out.
const MOST_ATTEMPTS: usize = 3;

pub struct Dump<'a> {
    program: &'a Program,
    locale: &'a [u8],
    folder: &'a Path,
    scratch: PathBuf,
    library: &'a Path,
    is_called_off: &'a dyn Fn() -> bool,
    /// The numbers of the stand-ins.
    numbers: Vec<usize>,
    deadline: Instant,
}

impl<'a> Dump<'a> {
    pub fn new(
        run: &'a Run,
        folder: &'a Path,
        jars: &[KnownJar],
        library: &'a Path,
        is_called_off: &'a dyn Fn() -> bool,
    ) -> Self {
        let numbers =
            (0..).zip(jars).filter_map(|(number, jar)| jar.stand_in.map(|_| number)).collect();
        let scratch = folder.join("scratch");
        let deadline = Instant::now() + TIME_LIMIT;
        Self {
            program: &run.program,
            locale: &run.locale,
            folder,
            scratch,
            library,
            is_called_off,
            numbers,
            deadline,
        }
    }

    pub fn make(&self, classes: &[u8]) -> Result<Metadata, BuildFailure> {
        files::create_private(&self.scratch)?;
        // The candidate's name lacks the mark for which a `java` on this library would drop the option.
        let list = self.scratch.join("list");
        let candidate = self.scratch.join("candidate");
        let anchors: Bytes =
            self.numbers.iter().flat_map(|&number| cat!(StandIn::anchor(number), "\n")).collect();
        fs::write(&list, cat!("java/lang/Object\n", anchors, classes))?;
        let mut options = vec![
            cat!("-XX:SharedClassListFile=", list),
            cat!(ARCHIVE, candidate),
            "-Xshare:dump".into(),
        ];
        options.extend(self.collector()?);
        self.run(self.folder, &options, &list, BuildFailure::DumpFailed)?;
        let archive = self.folder.join(ARCHIVE_NAME);
        fs::rename(candidate, &archive)?;
        let file = archive::finish_file(&archive)?;

        // Copies of the stand-ins play the user's jars.
        for &number in &self.numbers {
            fs::copy(StandIn::path(self.folder, number), StandIn::path(&self.scratch, number))?;
        }
        self.run(&self.scratch, &[proof::MAIN_CLASS.into()], &archive, BuildFailure::ProofFailed)?;
        fs::remove_dir_all(&self.scratch)?;
        Ok(file)
    }

    /// G1 also puts objects into an archive, as it has for the JDK's own. Where stock has none, they
    /// would take heap from the program, and on 17 could put a class into another loader.
    fn collector(&self) -> io::Result<Vec<Bytes>> {
        let built_in = vm_options::built_into_runtime(&self.program.root.to_path())?;
        let collectors = built_in.iter().filter(|option| option.ends_with(b"GC"));
        let switched_off = collectors
            .filter_map(|option| Some(cat!("-XX:-Use", option.after_prefix("-XX:+Use")?)));
        let ours = if self.program.stock_shares { "-XX:+UseG1GC" } else { "-XX:+UseSerialGC" };
        Ok(switched_off.chain([ours.into()]).collect())
    }

    /// Runs `java` with the stand-ins in `jars` as its class path. `input` is the other file that it needs.
    fn run(
        &self,
        jars: &Path,
        args: &[Bytes],
        input: &Path,
        failure: fn(Bytes) -> BuildFailure,
    ) -> Result<(), BuildFailure> {
        let stand_ins: Vec<_> =
            self.numbers.iter().map(|&number| cat!(StandIn::path(jars, number))).collect();
        // In a file, since it may be too long for the kernel.
        let file = self.scratch.join("class-path");
        fs::write(&file, argfile::quoted(&cat!(CLASS_PATH, paths::join_list(&stand_ins))))?;
        let unlocking = ["-XX:+UnlockDiagnosticVMOptions", "-XX:+UnlockExperimentalVMOptions"];
        let mut all: Vec<Bytes> =
            unlocking.into_iter().chain(own_vms::LEAVE_NO_FILES).map(Bytes::from).collect();
        all.push(cat!("@", file));
        all.extend(self.program.layout.iter().chain(&self.program.modules).chain(args).cloned());
        let has_lost_a_file = || {
            let stand_ins = self.numbers.iter().flat_map(|&number| {
                [jars, self.folder].map(|folder| StandIn::path(folder, number))
            });
            stand_ins.chain([input.into(), file.clone()]).any(|path| !path.exists())
        };
        for _ in 0..MOST_ATTEMPTS {
            match self.run_once(&all)?.code() {
                Some(0) => return Ok(()),
                _ if has_lost_a_file() => return Err(BuildFailure::Disturbed),
                Some(_) => return Err(failure(last_words(&fs::read(self.scratch.join("log"))?))),
                None => {}
            }
        }
        Err(BuildFailure::DumpKilled)
    }

    fn run_once(&self, args: &[Bytes]) -> Result<ExitStatus, BuildFailure> {
        let search_path = os::env::get(os::loader::SEARCH_PATH);
        let (mut java, _preload) =
            own_java(&self.program.java(), self.library, search_path.as_deref());
        let log = files::create(&self.scratch.join("log"), files::Readers::Owner)?;
        java.args(args.iter().map(|arg| arg.to_path())).current_dir(&self.scratch);
        // Without the locale, a VM cannot name a home or a folder that is not ASCII.
        java.env("LC_CTYPE", self.locale.to_path()).env(proof::VARIABLE, self.folder);
        let java = java.stdout(log.try_clone()?).stderr(log).spawn()?;
        let is_too_slow = Cell::new(false);
        let outcome = child::wait_while(java, |java| {
            is_too_slow
                .set(child::processor_time(java).is_some_and(|time| time >= MOST_PROCESSOR_TIME));
            !is_too_slow.get() && Instant::now() < self.deadline && !(self.is_called_off)()
        });
        outcome
            .map_err(|error| if is_too_slow.get() { BuildFailure::TooSlow } else { error.into() })
    }
}

fn last_words(log: &[u8]) -> Bytes {
    let lines: Vec<_> = log.trim_ascii().lines().collect();
    lines.rchunks(3).next().unwrap_or_default().join(&b' ')
}
