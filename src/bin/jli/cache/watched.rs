//! Running a command whose JVMs report on the cache, and stopping it if it is a service.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use jli_core::os::files;
use jli_core::start::stored::report::{FOLDER_VARIABLE, WARM_VARIABLE};
use jli_core::start::stored::{Record, Report, store};
use jli_core::text::BytesExt;
use regex_lite::Regex;
use tempfile::TempDir;

use crate::cache::cli::CommandArgs;
use crate::os::{self, processes};
use crate::run;

const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// For a service to end after it has been asked to.
const LONGEST_SHUTDOWN: Duration = Duration::from_secs(60);
/// The same, if we have been asked to end ourselves.
const LONGEST_INTERRUPTION: Duration = Duration::from_secs(5);
/// For the last output of a command that has ended, if something else still holds its pipes.
const LAST_OUTPUT: Duration = Duration::from_millis(500);
/// Of a longer line, only the end is matched.
const LONGEST_LINE: usize = 64 << 10;

pub struct WatchedCommand<'a> {
    pub command: Command,
    /// The command's stdout goes to our stderr.
    pub keeps_stdout_free: bool,
    args: &'a CommandArgs,
    folder: TempDir,
    libraries: BTreeMap<u32, PathBuf>,
}

pub struct Jvm {
    pub pid: u32,
    pub report: Report,
    /// The VM's log of its classes, if it was asked for one.
    pub load_log: Vec<u8>,
    pub record: Record,
}

pub struct TrialEnd {
    /// The command's own, or 0 if we have stopped it.
    pub status: u8,
    pub jvms: Vec<Jvm>,
    /// The launcher library of each JVM that has lived long enough to be seen.
    pub libraries: BTreeMap<u32, PathBuf>,
    /// Holds their records.
    _folder: TempDir,
}

enum End {
    Own(ExitStatus),
    TimeIsUp,
    /// By a match, or by a signal to us.
    Stopped,
}

/// A line of output has matched.
struct Match;

impl<'a> WatchedCommand<'a> {
    pub fn new(args: &'a CommandArgs) -> Result<Self> {
        let mut command = run::command_of(&args.command)?;
        processes::catch_interruptions();
        let folder = TempDir::with_prefix("jli-").context("cannot create a temporary folder")?;
        os::let_all_add_files(folder.path())?;
        command.env(FOLDER_VARIABLE, folder.path()).env_remove(WARM_VARIABLE);
        Ok(Self { command, keeps_stdout_free: false, args, folder, libraries: BTreeMap::new() })
    }

    pub fn run(mut self) -> Result<TrialEnd> {
        if self.args.until.is_some() {
            self.command.stdout(Stdio::piped()).stderr(Stdio::piped());
        } else if self.keeps_stdout_free {
            self.command.stdout(io::stderr());
        }
        let program = self.command.get_program().display().to_string();
        let mut child = self.command.spawn().with_context(|| format!("cannot run {program}"))?;
        let (sender, matches) = mpsc::channel();
        self.relay_output(&mut child, sender);
        let end = self.wait(&mut child, &matches)?;
        if self.args.is_stopped_by_us() || processes::interruption().is_some() {
            self.stop(&mut child)?;
        }
        // Each relay drops its sender when its pipe is empty and closed.
        while matches.recv_timeout(LAST_OUTPUT).is_ok() {}
        ensure!(processes::interruption().is_none(), "interrupted; {program} has been stopped");
        let status = match (end, &self.args.until) {
            (End::Own(status), Some(pattern)) => {
                bail!("{program} ended with {status} before it printed a match for {pattern}")
            }
            (End::TimeIsUp, Some(pattern)) => {
                bail!("the time is up, and nothing has matched {pattern}")
            }
            (End::Own(status), None) => processes::shell_status(status),
            (End::Stopped | End::TimeIsUp, _) => 0,
        };
        Ok(TrialEnd { status, jvms: self.jvms(), libraries: self.libraries, _folder: self.folder })
    }

    fn relay_output(&self, child: &mut Child, sender: Sender<Match>) {
        let Some(pattern) = &self.args.until else { return };
        let (Some(stdout), Some(stderr)) = (child.stdout.take(), child.stderr.take()) else {
            return;
        };
        let own_stdout: Box<dyn Write + Send> =
            if self.keeps_stdout_free { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
        spawn_relay(stdout, own_stdout, pattern.clone(), sender.clone());
        spawn_relay(stderr, io::stderr(), pattern.clone(), sender);
    }

    fn wait(&mut self, child: &mut Child, matches: &Receiver<Match>) -> io::Result<End> {
        let began = Instant::now();
        while processes::interruption().is_none() {
            match matches.recv_timeout(POLL_INTERVAL) {
                Ok(Match) => break,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => std::thread::sleep(POLL_INTERVAL),
            }
            let running = self.processes();
            self.note_libraries(&running);
            if self.args.duration.is_some_and(|duration| began.elapsed() >= duration) {
                return Ok(End::TimeIsUp);
            }
            // A start script may end while its service runs on.
            if let Some(status) = child.try_wait()?
                && (!self.args.is_stopped_by_us() || !status.success() || running.is_empty())
            {
                let has_matched =
                    self.args.until.is_some() && matches.recv_timeout(LAST_OUTPUT).is_ok();
                return Ok(if has_matched { End::Stopped } else { End::Own(status) });
            }
        }
        self.note_libraries(&self.processes());
        Ok(End::Stopped)
    }

    /// A JVM on another library leaves no report. Scripts ask any `java` for its version.
    fn note_libraries(&mut self, running: &[u32]) {
        for &pid in running {
            let asks_for_version = || {
                processes::arguments_of(pid)
                    .iter()
                    .any(|arg| arg.is_any(&["-version", "--version"]))
            };
            if !self.libraries.contains_key(&pid)
                && let Some(library) =
                    processes::launcher_library_of(pid).filter(|_| !asks_for_version())
            {
                self.libraries.insert(pid, library);
            }
        }
    }

    /// Asks the command and all that it has started to end, and at last kills what has not.
    fn stop(&self, child: &mut Child) -> io::Result<()> {
        let mut running = || {
            let mut pids = self.processes();
            if let Ok(None) = child.try_wait()
                && !pids.contains(&child.id())
            {
                pids.push(child.id());
            }
            pids
        };
        running().into_iter().for_each(processes::ask_to_end);
        let began = Instant::now();
        let patience = || {
            if processes::interruption().is_some() {
                LONGEST_INTERRUPTION
            } else {
                LONGEST_SHUTDOWN
            }
        };
        while !running().is_empty() && began.elapsed() < patience() {
            std::thread::sleep(POLL_INTERVAL);
        }
        running().into_iter().for_each(processes::kill);
        child.wait().map(drop)
    }

    fn processes(&self) -> Vec<u32> {
        processes::processes_with(FOLDER_VARIABLE, self.folder.path())
    }

    fn jvms(&self) -> Vec<Jvm> {
        // Any user may have put anything there.
        let content_of = |path: &Path| store::content_of(files::open_regular(path).ok()?);
        let read = |path: &Path| {
            let pid = path.file_name()?.to_str()?.strip_suffix(".report")?;
            Some(Jvm {
                pid: pid.parse().ok()?,
                report: store::decode(&content_of(path)?)?,
                load_log: content_of(&path.with_extension("loads")).unwrap_or_default(),
                record: Record { folder: path.with_extension("record") },
            })
        };
        let listing = files::entries_in(self.folder.path());
        let mut jvms: Vec<_> = listing.filter_map(|file| read(&file.path())).collect();
        jvms.sort_by_key(|jvm| jvm.pid);
        jvms
    }
}

/// Copies a stream, and tells once when a line matches. A prompt needs no line end for that.
fn spawn_relay(
    mut from: impl Read + Send + 'static,
    mut to: impl Write + Send + 'static,
    pattern: Regex,
    sender: Sender<Match>,
) {
    std::thread::spawn(move || {
        let mut buffer = [0; 8192];
        let mut line = Vec::new();
        let mut has_matched = false;
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            // Our own stream may be closed, which is no reason to stop the command.
            let _ = to.write_all(&buffer[..count]).and_then(|()| to.flush());
            for piece in buffer[..count].split_inclusive(|&byte| byte == b'\n') {
                line.drain(..line.len().saturating_sub(LONGEST_LINE));
                line.extend(piece);
                if !has_matched
                    && pattern
                        .is_match(String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']))
                {
                    has_matched = sender.send(Match).is_ok();
                }
                if piece.ends_with(b"\n") {
                    line.clear();
                }
            }
        }
    });
}
