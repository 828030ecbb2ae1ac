//! The VM that is about to be created.

use std::convert::Infallible;
use std::path::{Path, PathBuf};

use crate::cat;
use crate::command::vm_options::VmOptions;
use crate::command::{Mode, Target};
use crate::formats::jar::Manifest;
use crate::hotspot::layout;
use crate::hotspot::options::LATE_AGENTS;
use crate::os::thread::ThreadsAllowed;
use crate::os::{ToPath, locale, paths};
use crate::release::{Release, Version};
use crate::start::stored::{Program, Run};
use crate::text::BytesExt;

/// Runs the launch again in this process, without an archive.
pub type StartOver = Box<dyn Fn() -> Infallible + Sync>;

pub struct StartingVm<'a> {
    pub root: &'a Path,
    pub libjvm: &'a Path,
    pub is_hotspot: bool,
    pub version: Version,
    pub release: &'a Release,
    pub threads: ThreadsAllowed,
    /// The manifest of the jar which `-jar` names.
    pub manifest: Option<Manifest>,
    /// This process has already given up one VM.
    pub started_over: bool,
    /// `None` for a host that has done work of its own, which must not happen twice.
    pub prepare_start_over: Option<&'a dyn Fn() -> StartOver>,
}

impl StartingVm<'_> {
    /// The class path is yet to be resolved.
    pub fn describe(&self, target: &Target, options: &VmOptions) -> Run {
        let layout = layout::options_for(options, &self.release.start);
        let main_of_jar = self.manifest.as_ref().and_then(|manifest| manifest.get("Main-Class"));
        let main = main_of_jar.unwrap_or_else(|| target.name.clone());
        // With a module path they may name modules that the builder does not have.
        let is_of_modules = |option: &&[u8]| {
            option.starts_with_any(&["--add-modules=", "-Djdk.module.main="])
                && !options.has(&["--module-path"])
        };
        let program = Program {
            root: paths::to_bytes(self.root),
            libjvm: paths::to_bytes(self.libjvm),
            feature: self.version.feature,
            has_unnamed_main_class: target.mode != Mode::Module
                && !main.iter().any(|byte| b"./".contains(byte)),
            main,
            stock_shares: layout::default_archive(&layout)
                .is_some_and(|name| self.libjvm.with_file_name(name).exists()),
            layout,
            modules: options
                .iter()
                .map(|option| option.text)
                .filter(is_of_modules)
                .map(Vec::from)
                .collect(),
            announces_agent: options.has(LATE_AGENTS),
        };
        let stated_class_path = options.class_path().unwrap_or_default().to_vec();
        let mut directory = PathBuf::from("/");
        if paths::split_list(&stated_class_path).any(|entry| entry.to_path().is_relative()) {
            let stated = options.last_value(&["-Duser.dir="]).unwrap_or_default().to_path();
            directory =
                std::env::current_dir().unwrap_or_default().join(stated).components().collect();
        }
        let name = target.name.clone();
        let directory = cat!(directory);
        Run {
            program,
            name,
            stated_class_path,
            directory,
            class_path: Vec::new(),
            absent_jars: Vec::new(),
            locale: locale::name(),
            wanted_jars: Vec::new(),
        }
    }
}
