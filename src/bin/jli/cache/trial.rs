//! Running a command whose JVMs report on the cache, and stopping it if it is a service.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use jli_core::installation::settings::Start;
use jli_core::os::files;
use jli_core::start::cache::Cache;
use jli_core::start::record::Record;
use jli_core::start::report::{FOLDER_VARIABLE, Report};
use jli_core::start::store;
use regex_lite::Regex;
use tempfile::TempDir;

use super::Setup;
use crate::cache::cli::TrialArgs;
use crate::{os, run, warn};

const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// For a service to end after it has been asked to.
const LONGEST_SHUTDOWN: Duration = Duration::from_secs(60);
/// For the last output of a command that has ended, if something else still holds its pipes.
const LAST_OUTPUT: Duration = Duration::from_millis(500);
/// Of a longer line, only the end is matched.
const LONGEST_LINE: usize = 64 << 10;

pub struct Trial<'a> {
    pub command: Command,
    /// The command's stdout goes to our stderr.
    pub keeps_stdout_free: bool,
    args: &'a TrialArgs,
    folder: TempDir,
}

pub struct Jvm {
    pub pid: u32,
    pub report: Report,
    /// The VM's log of its classes, if it was asked for one.
    pub load_log: Vec<u8>,
    pub record: Record,
}

pub struct Ending {
    /// The command's own, or 0 if we have stopped it.
    pub status: u8,
    pub jvms: Vec<Jvm>,
    /// Holds their records.
    _folder: TempDir,
}

/// A line of output has matched.
struct Match;

impl<'a> Trial<'a> {
    pub fn new(setup: &Setup, args: &'a TrialArgs) -> Result<Self> {
        let folder = TempDir::with_prefix("jli-").context("cannot create a temporary folder")?;
        os::let_all_add_files(folder.path())?;
        let mut command = run::preloaded(&args.command, &setup.library)?;
        command.env(FOLDER_VARIABLE, folder.path());
        command.env(
            "JLI_START",
            match setup.settings.start {
                Start::Quick => "quick",
                Start::Auto => "auto",
                _ => "cached",
            },
        );
        if let Ok(cache) = setup.cache(Cache::find) {
            command.env("JLI_CACHE_DIR", cache.folder);
        }
        Ok(Self { command, keeps_stdout_free: false, args, folder })
    }

    pub fn run(mut self) -> Result<Ending> {
        if self.args.until.is_some() {
            self.command.stdout(Stdio::piped()).stderr(Stdio::piped());
        } else if self.keeps_stdout_free {
            self.command.stdout(io::stderr());
        }
        let program = self.command.get_program().display().to_string();
        let mut child = self.command.spawn().with_context(|| format!("cannot run {program}"))?;
        let (sender, matches) = mpsc::channel();
        self.relay_output(&mut child, sender);
        let own_end = self.wait(&mut child, &matches)?;
        if self.args.is_stopped_by_us() {
            self.stop(&mut child)?;
        }
        // Each relay drops its sender when its pipe is empty and closed.
        while matches.recv_timeout(LAST_OUTPUT).is_ok() {}
        if let (Some(status), Some(pattern)) = (own_end, &self.args.until) {
            bail!("{program} ended with {status} before it printed a match for {pattern}");
        }
        Ok(Ending {
            status: own_end.map_or(0, os::shell_status),
            jvms: self.jvms(),
            _folder: self.folder,
        })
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

    /// The command's status if it ends by itself, and `None` once it is time to stop it.
    fn wait(&self, child: &mut Child, matches: &Receiver<Match>) -> io::Result<Option<ExitStatus>> {
        if !self.args.is_stopped_by_us() {
            return child.wait().map(Some);
        }
        let began = Instant::now();
        loop {
            match matches.recv_timeout(POLL_INTERVAL) {
                Ok(Match) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => std::thread::sleep(POLL_INTERVAL),
            }
            if self.args.duration.is_some_and(|duration| began.elapsed() >= duration) {
                if let Some(pattern) = &self.args.until {
                    warn(&format!("the time is up, and nothing has matched {pattern}"));
                }
                return Ok(None);
            }
            // A start script may end while its service runs on.
            if let Some(status) = child.try_wait()?
                && (!status.success() || self.processes().is_empty())
            {
                let has_matched = matches.recv_timeout(LAST_OUTPUT).is_ok();
                return Ok(if has_matched { None } else { Some(status) });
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
        running().into_iter().for_each(os::ask_to_end);
        let began = Instant::now();
        while !running().is_empty() && began.elapsed() < LONGEST_SHUTDOWN {
            std::thread::sleep(POLL_INTERVAL);
        }
        running().into_iter().for_each(os::kill);
        child.wait().map(drop)
    }

    fn processes(&self) -> Vec<u32> {
        os::processes_with(FOLDER_VARIABLE, self.folder.path())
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
        let (mut buffer, mut line, mut has_matched) = ([0; 8192], Vec::new(), false);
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
