//! What an archive is made for.

use std::path::PathBuf;

use borsh::{BorshDeserialize, BorshSerialize};

use super::places::Place;
use super::{StartingVm, store};
use crate::cat;
use crate::command::vm_options::VmOptions;
use crate::command::{Mode, Target};
use crate::formats::jar;
use crate::hotspot::{self, layout};
use crate::os::{ToPath, jdk_files, paths};
use crate::text::Bytes;

/// One program on one JDK. It has an entry for each list of jars that it is run with.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Family {
    pub root: Bytes,
    pub libjvm: Bytes,
    pub feature: u32,
    /// The main class or module.
    main: Bytes,
    /// The options that choose how objects are laid out.
    pub layout: Vec<Bytes>,
    /// The options that choose among the JDK's modules.
    pub modules: Vec<Bytes>,
    /// Stock would use the JDK's own archive for this launch.
    pub stock_shares: bool,
    /// Such a launch must show by its own record that it attaches none.
    announces_agent: bool,
}

/// A launch as `jli cache list` shows it. Only the family is part of the key.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Recipe {
    pub family: Family,
    /// The class, jar or module.
    pub program: Bytes,
    pub class_path: Bytes,
    /// What a relative class path is relative to, and else `/`.
    pub directory: Bytes,
}

impl Recipe {
    pub(super) fn new(target: &Target, vm: &StartingVm, options: &VmOptions) -> Self {
        let layout = layout::options_for(options, &vm.release.start);
        let main_of_jar = || jar::checked_manifest(&target.name).ok()?.get("Main-Class");
        let is_of_modules = |option: &&[u8]| {
            // With a module path they may name modules that the builder does not have.
            (option.starts_with(b"--add-modules=") || option.starts_with(b"-Djdk.module.main="))
                && !options.has(&["--module-path"])
        };
        let family = Family {
            root: paths::to_bytes(vm.root),
            libjvm: paths::to_bytes(vm.libjvm),
            feature: vm.version.feature,
            main: (target.mode == Mode::Jar)
                .then(main_of_jar)
                .flatten()
                .unwrap_or(target.name.clone()),
            stock_shares: layout::default_archive(&layout)
                .is_some_and(|name| vm.libjvm.with_file_name(name).exists()),
            announces_agent: options.has(hotspot::options::LATE_AGENTS),
            layout,
            modules: options
                .iter()
                .map(|option| option.text)
                .filter(is_of_modules)
                .map(Bytes::from)
                .collect(),
        };
        let class_path = options.class_path().unwrap_or_default().to_vec();
        let mut directory = PathBuf::from("/");
        if paths::split_list(&class_path).any(|entry| entry.to_path().is_relative()) {
            let stated = options.last_value(&["-Duser.dir="]).unwrap_or_default().to_path();
            directory =
                std::env::current_dir().unwrap_or_default().join(stated).components().collect();
        }
        Self { family, program: target.name.clone(), class_path, directory: cat!(directory) }
    }
}

impl Family {
    /// The first half of its entries' keys.
    pub fn name(&self) -> String {
        format!("{:016x}", store::digest_of(self) as u64)
    }

    /// The name of the entry for the steady jars among these.
    pub fn key_for<'a>(&self, jars: impl IntoIterator<Item = &'a Place>) -> String {
        let contents: Vec<_> = jars.into_iter().filter_map(Place::steady_content).collect();
        format!("{}{:016x}", self.name(), store::digest_of(&contents) as u64)
    }

    /// Java then defines the unnamed package at once, which the VM omits for an archived class.
    pub fn has_unnamed_main_class(&self) -> bool {
        self.modules.iter().all(|option| !option.starts_with(b"-Djdk.module.main="))
            && !self.main.iter().any(|byte| b"./".contains(byte))
    }

    pub fn java(&self) -> PathBuf {
        jdk_files::java_in(&self.root.to_path())
    }

    pub fn jdk_files(&self) -> [PathBuf; 2] {
        hotspot::jdk_files(&self.root.to_path(), &self.libjvm.to_path())
    }
}
