//! What an archive is made for.

use std::path::PathBuf;

use borsh::{BorshDeserialize, BorshSerialize};

use super::{AbsentJar, ClassPathEntry, keys, store};
use crate::os::{ToPath, jdk_files};
use crate::text::Bytes;

/// One main class on one JDK. It has an entry for each list of jars that it is run with.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Program {
    pub root: Bytes,
    pub libjvm: Bytes,
    pub feature: u32,
    /// The main class or module.
    pub main: Bytes,
    /// Java then defines the unnamed package at once, which the VM omits for an archived class.
    pub has_unnamed_main_class: bool,
    /// The options that choose how objects are laid out.
    pub layout: Vec<Bytes>,
    /// The options that choose among the JDK's modules.
    pub modules: Vec<Bytes>,
    /// Stock would use the JDK's own archive for this launch.
    pub stock_shares: bool,
    /// Such a launch must show by its own record that it attaches none.
    pub announces_agent: bool,
}

/// A program as one launch has started it.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Run {
    pub program: Program,
    /// The class, jar or module, as it was named.
    pub name: Bytes,
    pub stated_class_path: Bytes,
    /// What a relative class path is relative to, and else `/`.
    pub directory: Bytes,
    /// The list is empty if only the JDK's classes can be archived.
    pub class_path: Vec<ClassPathEntry>,
    pub absent_jars: Vec<AbsentJar>,
    /// The name of the locale by which the VM decodes paths.
    pub locale: Bytes,
    /// The digests of the jars that are worth archiving. Any other jar is treated like a folder.
    pub wanted_jars: Vec<u128>,
}

impl Program {
    /// The start of its entries' keys, and the name of its notes.
    pub fn name(&self) -> String {
        keys::of_program(store::digest_of(self))
    }

    /// The name of the entry for the jars with these digests.
    pub fn key_for(&self, jars: &[u128]) -> String {
        keys::of_entry(&self.name(), store::digest_of(jars))
    }

    pub fn java(&self) -> PathBuf {
        jdk_files::java_in(&self.root.to_path())
    }
}

impl Run {
    /// The key of the entry for all of this run's jars.
    pub fn own_key(&self) -> String {
        self.program
            .key_for(&Vec::from_iter(self.class_path.iter().filter_map(ClassPathEntry::content)))
    }

    /// Whether the program has announced an agent, or has one on its class path.
    pub fn may_bring_agent(&self) -> bool {
        self.program.announces_agent || self.jar_with_agent().is_some()
    }

    pub fn jar_with_agent(&self) -> Option<&ClassPathEntry> {
        self.class_path.iter().find(|entry| entry.jar.as_ref().is_some_and(|jar| jar.has_agent))
    }
}
