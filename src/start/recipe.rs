//! What an archive is made for. Its digest names the entry.

use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

use super::Vm;
use super::user_flags::UserFlags;
use crate::bytes::{self, Bytes, BytesExt};
use crate::cat;
use crate::command::Plan;

#[derive(Debug, PartialEq)]
pub struct Recipe {
    pub root: PathBuf,
    pub libjvm: PathBuf,
    pub feature: u32,
    /// The working directory if a path is relative to it, and `/` otherwise.
    pub folder: PathBuf,
    /// The class, jar or module.
    pub program: Bytes,
    /// Whatever else tells entries apart.
    variant: Bytes,
    pub class_path: Bytes,
    pub options: Vec<Bytes>,
}

impl Recipe {
    pub(super) fn new(plan: &Plan, vm: &Vm, user: &UserFlags) -> Option<Self> {
        let (target, libjvm) = (plan.target.as_ref()?, vm.libjvm.metadata().ok()?);
        // A run that only prints help would leave a poor archive for those that do real work.
        let only_asks = match target.args.as_slice() {
            [only] => only.is_any(&["-h", "-help", "--help", "-v", "-V", "-version", "--version"]),
            args => args.is_empty(),
        };
        let mut recipe = Self {
            root: vm.root.into(),
            libjvm: vm.libjvm.into(),
            feature: vm.feature,
            folder: "/".into(),
            program: target.name.clone(),
            variant: cat!(crate::identity::VERSION, " ", libjvm.size(), " ", only_asks),
            class_path: user.class_path().into(),
            options: user.shaping(),
        };
        if recipe
            .class_path_entries()
            .chain(recipe.module_path_entries())
            .any(|path| !path.starts_with(b"/"))
        {
            recipe.folder = std::env::current_dir().ok()?;
        }
        Some(recipe)
    }

    pub fn java(&self) -> PathBuf {
        self.root.join("bin/java")
    }

    pub fn class_path_entries(&self) -> impl Iterator<Item = &[u8]> {
        self.class_path.split_on(b':').filter(|_| !self.class_path.is_empty())
    }

    pub fn module_path_entries(&self) -> impl Iterator<Item = &[u8]> {
        self.options
            .iter()
            .filter_map(|option| option.after_prefix("--module-path="))
            .flat_map(|path| path.split_on(b':'))
    }

    /// The file that Java means by `entry`: it ignores a final slash.
    pub fn resolve(&self, entry: &[u8]) -> Bytes {
        bytes::of_path(&self.folder.join(entry.as_path()).components().collect::<PathBuf>()).into()
    }

    pub fn encode(&self) -> Bytes {
        let [root, libjvm, folder] =
            [&self.root, &self.libjvm, &self.folder].map(|path| bytes::of_path(path));
        let feature = cat!(self.feature);
        let fields =
            [root, libjvm, &feature, folder, &self.program, &self.variant, &self.class_path];
        fields
            .into_iter()
            .chain(self.options.iter().map(Vec::as_slice))
            .collect::<Vec<_>>()
            .join(&0)
    }

    pub fn decode(encoded: &[u8]) -> Option<Self> {
        let mut fields = encoded.split_on(0);
        Some(Self {
            root: fields.next()?.as_path().into(),
            libjvm: fields.next()?.as_path().into(),
            feature: fields.next()?.decimal()?,
            folder: fields.next()?.as_path().into(),
            program: fields.next()?.into(),
            variant: fields.next()?.into(),
            class_path: fields.next()?.into(),
            options: fields.map(<[u8]>::to_vec).collect(),
        })
    }

    pub fn key(&self) -> String {
        format!("{:032x}", super::inputs::digest(&self.encode()))
    }
}
