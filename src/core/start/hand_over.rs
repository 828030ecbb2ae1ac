//! Giving Java the user's class path, in a VM that was created with the stand-ins before it.
//!
//! This happens before any code of the program or of an agent runs. Nothing is predicted: Java opens
//! the jars, and they must be the very files that the look-up has checked.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::archive::StandIn;
use super::places::Place;
use super::reasons::Miss;
use crate::cat;
use crate::command::vm_options::{CLASS_PATH, VmOptions};
use crate::hotspot::app_loader::{self, AppLoader, Opened};
use crate::hotspot::{self, options};
use crate::os::{ToPath, paths, stamp};
use crate::release::StartUp;
use crate::text::Bytes;
use crate::text::collections::Set;
use crate::vm::agent::{self, EarlySteps};
use crate::vm::jni::{Env, JniError};

#[derive(Clone, Copy, PartialEq)]
pub enum Timing {
    AfterCreation,
    /// The same, and then we start JMX.
    BeforeJmx,
    /// During the VM's creation, as a JVMTI agent.
    BeforeAgents,
}

/// Is told once whether the archive is in use. If the VM has stand-ins, it may
/// return from no other miss than [`Miss::Refused`].
pub type Verdict = Box<dyn Fn(Option<Miss>) + Send + Sync>;

pub struct HandOver {
    folder: PathBuf,
    places: Vec<Place>,
    stand_ins: Vec<StandIn>,
    timing: Timing,
    verdict: Verdict,
    /// The loader's own index of each stand-in's jar.
    opened: Mutex<Vec<i32>>,
}

impl From<JniError> for Miss {
    fn from(_: JniError) -> Self {
        Self::HandOverFailed
    }
}

impl Timing {
    pub fn for_options(user: &VmOptions) -> Self {
        if options::runs_early_with_jvmti(user) {
            Self::BeforeAgents
        } else if user.has(&[options::JMX]) {
            Self::BeforeJmx
        } else {
            Self::AfterCreation
        }
    }
}

impl HandOver {
    /// Also returns the VM's options for the archive in `folder`.
    pub fn new(
        folder: PathBuf,
        (places, stand_ins): (Vec<Place>, Vec<StandIn>),
        timing: Timing,
        verdict: Verdict,
        (user, start): (&VmOptions, &StartUp),
    ) -> (Arc<Self>, Vec<Bytes>) {
        let mut added = options::for_archive(&folder, user, start);
        let timing = if stand_ins.is_empty() { Timing::AfterCreation } else { timing };
        let new =
            Arc::new(Self { folder, places, stand_ins, timing, verdict, opened: Mutex::default() });
        if !new.stand_ins.is_empty() {
            added.push(cat!(CLASS_PATH, new.prefix(), user.class_path().unwrap_or_default()));
        }
        match timing {
            Timing::AfterCreation => {}
            Timing::BeforeJmx => added.push(options::DEFER_JMX.into()),
            Timing::BeforeAgents => {
                agent::register(Arc::clone(&new) as Arc<dyn EarlySteps>);
                added.push(options::OWN_AGENT.into());
            }
        }
        (new, added)
    }

    pub fn after_creation(&self, env: &Env) {
        if self.timing != Timing::BeforeAgents {
            self.at_start(env);
            self.before_agents(env);
        }
        if self.timing == Timing::BeforeJmx && app_loader::start_jmx(env).is_err() {
            self.give_up();
        }
    }

    /// What stands before the user's class path.
    fn prefix(&self) -> Bytes {
        let paths = self.stand_ins.iter().map(|jar| StandIn::path(&self.folder, jar.number));
        paths.flat_map(|path| cat!(path, paths::LIST_SEPARATOR)).collect()
    }

    fn open_jars(&self, env: &Env) -> Result<Vec<i32>, Miss> {
        let loader = AppLoader::of(env)?;
        loader.shorten_class_path(&self.prefix())?;
        let (mut seen, mut opened) = (Set::default(), Vec::new());
        for index in 0.. {
            let Some(stand_in) = self.stand_ins.get(opened.len()) else { break };
            let place = loader.open(index)?;
            let identity = match &place {
                Opened::Jar { descriptor, .. } => stamp::identity_of_open_file(*descriptor),
                // A `Class-Path` may name a folder that does not exist.
                Opened::Folder(path) => match path.to_path().metadata() {
                    Ok(folder) if folder.is_dir() => Some(stamp::identity(&folder)),
                    _ if path.is_ascii() => continue,
                    _ => None,
                },
            };
            let position = seen.len();
            if !seen.insert(identity) {
                continue;
            }
            let checked = self.places.get(position).ok_or(Miss::HandOverFailed)?;
            if identity != Some(checked.identity) {
                return Err(Miss::OpenedOther(checked.path.clone()));
            }
            if let Opened::Jar { url, .. } = place
                && position == stand_in.place
            {
                loader.lend_domain(&url, &cat!(StandIn::path(&self.folder, stand_in.number)))?;
                opened.push(index);
            }
        }
        Ok(opened)
    }

    fn settle(&self, env: &Env) -> Result<(), Miss> {
        if !app_loader::shares_classes(env)? {
            return Err(Miss::Refused);
        }
        let opened = self.opened.lock().ok().filter(|opened| opened.len() == self.stand_ins.len());
        let (opened, loader) = (opened.ok_or(Miss::HandOverFailed)?, AppLoader::of(env)?);
        for (stand_in, &index) in self.stand_ins.iter().zip(opened.iter()) {
            let Opened::Jar { url, .. } = loader.open(index)? else {
                return Err(Miss::HandOverFailed);
            };
            loader.settle(&StandIn::anchor(stand_in.number), &url)?;
        }
        Ok(())
    }
}

impl EarlySteps for HandOver {
    fn at_start(&self, env: &Env) {
        if self.stand_ins.is_empty() {
            return;
        }
        match (self.open_jars(env), self.opened.lock()) {
            (Ok(indices), Ok(mut opened)) => *opened = indices,
            (failed, _) => (self.verdict)(failed.err().or(Some(Miss::HandOverFailed))),
        }
    }

    fn precedes_agents(&self, class: &[u8]) -> bool {
        class == hotspot::INSTRUMENTATION
    }

    fn before_agents(&self, env: &Env) {
        (self.verdict)(self.settle(env).err());
        env.clear_exception();
    }

    fn give_up(&self) {
        (self.verdict)(Some(Miss::HandOverFailed));
    }
}
