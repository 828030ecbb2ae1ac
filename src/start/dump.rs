//! Having the VM write an archive, and trying it before it is kept.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use super::contents::{Contents, Scope};
use super::entry::Entry;
use super::inputs::{self, Input};
use super::recipe::Recipe;
use crate::bytes::{self, Bytes, BytesExt};
use crate::command::argfile;
use crate::os::child;
use crate::release::StartUp;
use crate::{cat, os};

pub struct Dump<'a> {
    pub entry: &'a Entry,
    pub recipe: &'a Recipe,
    pub start: &'a StartUp,
}

pub enum DumpError {
    /// The record is empty, or an input has changed meanwhile. The next run may record anew.
    Void,
    /// Trying again soon would not help.
    Failed,
}

impl From<io::Error> for DumpError {
    fn from(_: io::Error) -> Self {
        Self::Failed
    }
}

/// None of the user's variables, which could bring options or an agent.
pub fn environment() -> impl Iterator<Item = Bytes> {
    let kept = ["LD_LIBRARY_PATH", "LC_ALL", "LC_CTYPE", "LANG"];
    let kept = kept.into_iter().filter_map(|name| Some(cat!(name, "=", os::env::get(name)?)));
    kept.chain(["JLI_START=stock".into()])
}

impl Dump<'_> {
    /// The inputs of the best archive that the VM accepts, and last that archive.
    pub fn best(&self) -> Result<Vec<Input>, DumpError> {
        std::env::set_current_dir(&self.recipe.folder)?;
        for scope in Scope::best_first(self.start) {
            let contents = Contents::new(self.recipe, self.start, scope);
            let inputs = contents.inputs()?;
            if !(self.write(&contents)? && self.is_accepted()?) {
                continue;
            }
            // Worked out anew, since a changed manifest may name other jars.
            if Contents::new(self.recipe, self.start, scope).inputs()? != inputs {
                return Err(DumpError::Void);
            }
            return Ok(self.keep(inputs)?);
        }
        Err(DumpError::Failed)
    }

    /// Its name lacks the entry's mark, for which a `java` on this library would drop the option.
    fn candidate(&self) -> PathBuf {
        self.entry.file("candidate")
    }

    fn write(&self, contents: &Contents) -> Result<bool, DumpError> {
        let classes = contents.class_list(self.entry)?;
        if classes.position_of("java/lang/Object").is_none() {
            return Err(DumpError::Void); // the recording VM never came up
        }
        let list = self.entry.file("list");
        fs::write(&list, classes)?;

        let mut options = self.recipe.options.clone();
        if contents.scope == Scope::JdkOnly {
            options.retain(|option| {
                !option.starts_with_any(&["--", "-Djdk.module."]) || option == b"--enable-preview"
            });
        }
        // Only G1 can put objects into an archive, though the others can read them.
        if self.start.archives_application && !options.iter().any(|option| option == b"-XX:+UseZGC")
        {
            options.push("-XX:+UseG1GC".into());
        }
        options.extend((contents.scope == Scope::Linked).then(|| "-XX:+AOTClassLinking".into()));
        options.extend([cat!("-XX:SharedClassListFile=", list), "-Xshare:dump".into()]);
        Ok(self.run_java(options, &contents.class_path.join(&b':'))?)
    }

    /// A refused archive would also switch off the JDK's default one, and so slow every start.
    fn is_accepted(&self) -> io::Result<bool> {
        let mut options = self.recipe.options.clone();
        options.extend(["-Xshare:on".into(), "-version".into()]);
        self.run_java(options, &self.recipe.class_path)
    }

    fn keep(&self, mut inputs: Vec<Input>) -> io::Result<Vec<Input>> {
        // A name of its own, so that a run which has checked an older archive never gets this.
        let name = format!("{:032x}", inputs::digest(&inputs::encode(&inputs)));
        let archive = self.entry.marked(&name);
        File::open(self.candidate())?.sync_all()?;
        fs::rename(self.candidate(), &archive)?;
        inputs.push(Input::examine(bytes::of_path(&archive))?);
        Ok(inputs)
    }

    fn run_java(&self, options: Vec<Bytes>, class_path: &[u8]) -> io::Result<bool> {
        let mut args: Vec<Bytes> = vec![
            "-XX:+UnlockDiagnosticVMOptions".into(),
            "-XX:-UsePerfData".into(),
            "-XX:+SuppressFatalErrorMessage".into(),
            cat!("-XX:SharedArchiveFile=", self.candidate()),
        ];
        if self.start.archives_application && !class_path.is_empty() {
            // In a file, since it may be too long for the kernel.
            let path = self.entry.file("class-path");
            fs::write(&path, argfile::quoted(&cat!("-Djava.class.path=", class_path)))?;
            args.push(cat!("@", path));
        }
        args.extend(options);
        let variables: Vec<_> = environment().collect();
        child::spawn(&self.recipe.java(), &args, &variables, &self.entry.log())?.succeeds()
    }
}
