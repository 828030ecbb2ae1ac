//! The *switch*: giving Java the user's class path, in a VM that was created with the stand-ins before it.
//!
//! This happens before any code of the program runs. Nothing is predicted: Java opens
//! the jars, and they must be the very files that the look-up has checked.

use std::path::PathBuf;

use crate::cat;
use crate::command::vm_options::{CLASS_PATH, VmOptions};
use crate::hotspot::app_loader::{self, AppLoader, Opened};
use crate::hotspot::options;
use crate::os::{ToPath, paths, stamp};
use crate::release::{JarQueue, StartUp};
use crate::start::stored::{AbsentJar, ClassPathEntry, Miss, StandIn};
use crate::text::Bytes;
use crate::text::collections::Set;
use crate::vm::jni::{Env, JniError};

pub struct ClassPathSwitch {
    /// The folder of the archive and its stand-ins.
    pub folder: PathBuf,
    pub class_path: Vec<ClassPathEntry>,
    pub absent_jars: Vec<AbsentJar>,
    pub jar_queue: JarQueue,
    pub stand_ins: Vec<StandIn>,
    pub has_unnamed_main_class: bool,
}

impl From<JniError> for Miss {
    fn from(_: JniError) -> Self {
        Self::SwitchFailed
    }
}

impl ClassPathSwitch {
    pub fn options(&self, user: &VmOptions, start: &StartUp) -> Vec<Bytes> {
        let mut added = options::for_archive(&self.folder, user, start);
        if !self.stand_ins.is_empty() {
            added.push(cat!(CLASS_PATH, self.prefix(), user.class_path().unwrap_or_default()));
        }
        added
    }

    /// If there are stand-ins, the VM is of use after no other miss than [`Miss::Refused`].
    pub fn perform(&self, env: &Env) -> Result<(), Miss> {
        let loader = AppLoader::of(env)?;
        let indices = if self.stand_ins.is_empty() { Vec::new() } else { self.open_jars(&loader)? };
        if !app_loader::shares_classes(env)? {
            return Err(Miss::Refused);
        }
        for (stand_in, index) in self.stand_ins.iter().zip(indices) {
            let Opened::Jar { url, .. } = loader.open(index)? else {
                return Err(Miss::SwitchFailed);
            };
            loader.settle(&StandIn::anchor(stand_in.number), &url)?;
        }
        if self.has_unnamed_main_class && !self.stand_ins.is_empty() {
            loader.define_unnamed_package()?;
        }
        Ok(())
    }

    /// What stands before the user's class path.
    fn prefix(&self) -> Bytes {
        let paths = self.stand_ins.iter().map(|jar| StandIn::path(&self.folder, jar.number));
        paths.flat_map(|path| cat!(path, paths::LIST_SEPARATOR)).collect()
    }

    /// Returns the loader's own index of each stand-in's jar.
    fn open_jars(&self, loader: &AppLoader) -> Result<Vec<i32>, Miss> {
        loader.shorten_class_path(&self.prefix())?;
        let mut seen = Set::default();
        let mut opened = Vec::new();
        for index in 0.. {
            let Some(stand_in) = self.stand_ins.get(opened.len()) else { break };
            let entry = loader.open(index)?;
            let identity = match &entry {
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
            let checked = self.class_path.get(position).ok_or(Miss::SwitchFailed)?;
            if identity != Some(checked.identity) {
                return Err(Miss::OpenedOther(checked.path.clone()));
            }
            if let Opened::Jar { url, .. } = entry
                && position == stand_in.position
            {
                loader.lend_domain(&url, &cat!(StandIn::path(&self.folder, stand_in.number)))?;
                opened.push(index);
            }
        }
        // On stock the loader would not have looked for these yet.
        let is_passed = |jar: &&AbsentJar| jar.position < seen.len();
        for jar in self.absent_jars.iter().filter(is_passed).rev() {
            loader.try_again_later(&jar.path, self.jar_queue)?;
        }
        Ok(opened)
    }
}
