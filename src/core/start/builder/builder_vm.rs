//! The VMs that a builder starts. They get none of the user's options or variables.

use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{fs, io};

use crate::cat;
use crate::command::argfile;
use crate::os::loader::Preload;
use crate::os::{self, child};
use crate::own_vms;
use crate::start::entry::Entry;
use crate::start::recipe::Recipe;
use crate::text::Bytes;

pub struct BuilderVm<'a> {
    pub entry: &'a Entry,
    pub recipe: &'a Recipe,
    /// Our library, which the JDK itself may not have.
    pub library: &'a Path,
    pub deadline: Instant,
}

pub fn environment() -> Vec<Bytes> {
    let mut variables = vec!["JLI_START=stock".into()];
    variables.extend(os::loader::variable_for_child());
    variables
}

impl BuilderVm<'_> {
    pub fn scratch_file(&self, name: &str) -> PathBuf {
        self.entry.scratch_folder().join(name)
    }

    /// Runs `java`, and tells whether it has succeeded.
    pub fn run(&self, class_path: &[u8], own_args: Vec<Bytes>) -> io::Result<bool> {
        let mut args: Vec<Bytes> = vec![
            "-XX:+IgnoreUnrecognizedVMOptions".into(),
            "-XX:+UnlockDiagnosticVMOptions".into(),
            "-XX:+UnlockExperimentalVMOptions".into(),
        ];
        args.extend(own_vms::LEAVE_NO_FILES.map(Bytes::from));
        if !class_path.is_empty() {
            // In a file, since it may be too long for the kernel.
            let path = self.scratch_file("class-path");
            fs::write(&path, argfile::quoted(&cat!("-Djava.class.path=", class_path)))?;
            args.push(cat!("@", path));
        }
        args.extend(self.recipe.layout.iter().cloned().chain(own_args));
        let mut variables = environment();
        if !self.recipe.locale.is_empty() {
            variables.push(os::locale::variable_for_child(&self.recipe.locale));
        }
        let preload = Preload::of(self.library).ok();
        variables.extend(preload.as_ref().map(Preload::variable));
        let java = child::spawn(&self.recipe.java(), &args, &variables, Some(&self.entry.log()))?;
        java.succeeds_by(self.deadline)
    }
}
