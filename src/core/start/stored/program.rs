//! What an archive is made for.

use std::path::PathBuf;

use borsh::{BorshDeserialize, BorshSerialize};

use super::{ClassPathEntry, store};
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
    /// It is empty if only the JDK's classes can be archived.
    pub class_path: Vec<ClassPathEntry>,
    /// The digests of the jars that are worth archiving. Any other jar is treated like a folder.
    pub wanted_jars: Vec<u128>,
}

impl Program {
    /// The first half of its entries' keys, and the name of its notes.
    pub fn name(&self) -> String {
        format!("{:016x}", store::digest_of(self) as u64)
    }

    /// The name of the entry for the jars with these digests.
    pub fn key_for(&self, jars: &[u128]) -> String {
        format!("{}{:016x}", self.name(), store::digest_of(jars) as u64)
    }

    pub fn java(&self) -> PathBuf {
        jdk_files::java_in(&self.root.to_path())
    }
}
