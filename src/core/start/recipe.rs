//! What an archive is made for. A digest of it, the key, names the entry.

use std::path::{Path, PathBuf};

use super::codec::{self, Decoder, Encoder};
use super::user_flags::UserFlags;
use super::{Vm, object_layout};
use crate::command::Plan;
use crate::installation::identity;
use crate::os::{self, ToPath, jdk_files, paths};
use crate::text::{Bytes, BytesExt};
use crate::{cat, message};

#[derive(Debug, Default, PartialEq)]
pub struct Recipe {
    pub root: PathBuf,
    pub libjvm: PathBuf,
    pub feature: u32,
    /// The working directory if the class path depends on it, and `/` otherwise. It is no part of the
    /// key if the class path names only that directory itself, which is never archived.
    pub folder: PathBuf,
    /// The class, jar or module.
    pub program: Bytes,
    /// The version of this library, and the size of libjvm.
    pub variant: Bytes,
    pub class_path: Bytes,
    pub module_path: Bytes,
    pub main_module: Bytes,
    /// The options that choose how objects are laid out.
    pub layout: Vec<Bytes>,
    /// Empty unless a path has characters beyond ASCII.
    pub locale: Bytes,
    /// Stock would use the JDK's own archive for this launch.
    pub stock_shares: bool,
    /// A folder may stand before a jar, and the VM may be created without it.
    pub may_skip_folders: bool,
    /// The `--add-modules` options of the recorded run. They are not part of the key.
    pub added_modules: Vec<Bytes>,
}

impl Recipe {
    pub(super) fn new(plan: &Plan, vm: &Vm, user: &UserFlags) -> Result<Self, Bytes> {
        let (Some(target), Ok(libjvm)) = (&plan.target, vm.libjvm.metadata()) else {
            return Err(message!("{} cannot be examined", vm.libjvm));
        };
        let value = |prefix| user.last_value(&[prefix]).unwrap_or_default().to_vec();
        let layout = object_layout::options_for(user, &vm.release.start);
        let has_default_archive = object_layout::default_archive(&layout)
            .is_some_and(|name| vm.libjvm.with_file_name(name).exists());
        let mut recipe = Self {
            root: vm.root.into(),
            libjvm: vm.libjvm.into(),
            feature: vm.version.feature,
            folder: "/".into(),
            program: target.name.clone(),
            variant: cat!(identity::VERSION, " ", libjvm.len()),
            class_path: value("-Djava.class.path="),
            module_path: value("--module-path="),
            main_module: value("-Djdk.module.main="),
            layout,
            locale: Bytes::new(),
            stock_shares: vm.release.start.shares_by_default && has_default_archive,
            may_skip_folders: false,
            added_modules: user.added_modules(),
        };
        if recipe.class_path_entries().any(|entry| entry.to_path().is_relative()) {
            recipe.folder = working_directory(user)?;
        }
        recipe.may_skip_folders = recipe.has_other_entry_before_jar()
            && user.that_runs_early().is_none()
            && plan.class_path.as_ref() == Some(&recipe.class_path)
            && recipe.class_path.is_ascii();
        if !recipe.class_path.is_ascii() || !recipe.folder_in_key().as_os_str().is_ascii() {
            recipe.locale = os::locale::name();
        }
        Ok(recipe)
    }

    /// Judges by the names alone, so that a look-up needs not ask the file system.
    pub fn has_other_entry_before_jar(&self) -> bool {
        let is_jar = |entry: &[u8]| entry.ends_with_ignoring_case(".jar");
        let mut from_other = self.class_path_entries().skip_while(|entry| is_jar(entry));
        from_other.any(|entry| is_jar(paths::without_final_separator(entry)))
    }

    pub fn folder_in_key(&self) -> &Path {
        let is_below = |entry: &[u8]| entry.to_path().is_relative() && !is_working_directory(entry);
        if self.class_path_entries().any(is_below) { &self.folder } else { Path::new("/") }
    }

    pub fn java(&self) -> PathBuf {
        jdk_files::java_in(&self.root)
    }

    pub fn class_path_entries(&self) -> impl Iterator<Item = &[u8]> {
        entries_of(&self.class_path)
    }

    /// The file that Java means by `entry`: it ignores a final slash.
    pub fn resolve(&self, entry: &[u8]) -> PathBuf {
        self.folder.join(entry.to_path()).components().collect()
    }

    pub fn key(&self) -> String {
        format!("{:032x}", codec::digest(&self.encode_key().finish()))
    }

    fn encode_key(&self) -> Encoder {
        let mut out = Encoder::default();
        for path in [&self.root, &self.libjvm, self.folder_in_key()] {
            out.path(path);
        }
        out.number(self.feature);
        let Self { program, variant, class_path, module_path, main_module, locale, .. } = self;
        for text in [program, variant, class_path, module_path, main_module, locale] {
            out.text(text);
        }
        out.texts(&self.layout);
        out.flag(self.stock_shares);
        out.flag(self.may_skip_folders);
        out
    }

    pub fn encode(&self) -> Bytes {
        let mut out = self.encode_key();
        out.texts(&self.added_modules);
        out.path(&self.folder);
        out.finish()
    }

    pub fn decode(encoded: &[u8]) -> Option<Self> {
        let mut from = Decoder::new(encoded)?;
        let (root, libjvm) = (from.path()?, from.path()?);
        let _folder_in_key = from.path()?;
        Some(Self {
            root,
            libjvm,
            feature: from.number()?,
            program: from.text()?,
            variant: from.text()?,
            class_path: from.text()?,
            module_path: from.text()?,
            main_module: from.text()?,
            locale: from.text()?,
            layout: from.texts()?,
            stock_shares: from.flag()?,
            may_skip_folders: from.flag()?,
            added_modules: from.texts()?,
            folder: from.path()?,
        })
    }
}

pub(super) fn is_working_directory(entry: &[u8]) -> bool {
    entry.is_empty() || paths::without_final_separator(entry) == b"."
}

fn entries_of(path_list: &[u8]) -> impl Iterator<Item = &[u8]> {
    let count = if path_list.is_empty() { 0 } else { usize::MAX };
    paths::split_list(path_list).take(count)
}

/// Java resolves relative paths against `user.dir`, and the VM against the process's directory.
fn working_directory(user: &UserFlags) -> Result<PathBuf, Bytes> {
    let Ok(current) = std::env::current_dir() else {
        return Err(message!("the working directory cannot be examined"));
    };
    let stated = user.last_value(&["-Duser.dir="]).map(paths::from_bytes);
    if stated.is_some_and(|stated| stated != current) {
        return Err(message!("the user's -Duser.dir wins, since a path is relative"));
    }
    Ok(current)
}
