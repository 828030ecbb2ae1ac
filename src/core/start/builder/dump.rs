//! Having the VM write an archive, and trying it before it is kept.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use super::builder_vm::BuilderVm;
use super::class_list::{ClassList, Scope};
use super::other_loaders::OtherClasses;
use super::profile::{self, Origin, Profile};
use super::search_path::SearchPath;
use super::vetting::{self, Vetting};
use super::{BuildError, proof};
use crate::formats::jimage;
use crate::os::{files, paths};
use crate::release::StartUp;
use crate::start::archive::Archive;
use crate::start::folders_first::FoldersFirst;
use crate::start::inputs::{Input, Watch};
use crate::start::recipe::Recipe;
use crate::start::{added_flags, codec, entry};
use crate::text::Bytes;
use crate::text::collections::Set;
use crate::{cat, message};

/// How often a build begins, if jars keep changing under it.
const MOST_ATTEMPTS: usize = 3;
/// How often a dump is repeated without the classes that drew unfit ones into the last.
const MOST_ROUNDS: usize = 3;

const AGENT_ATTRIBUTES: [&str; 2] = ["Launcher-Agent-Class", "Agent-Class"];
const INSTRUMENTATION: &[u8] = b"sun/instrument/InstrumentationImpl";

pub struct Dump<'a> {
    vm: &'a BuilderVm<'a>,
    recipe: &'a Recipe,
    start: &'a StartUp,
    profile: &'a Profile,
    other_classes: OtherClasses,
    may_rewrite_class_path: bool,
}

/// What the VM has archived of the class path.
#[derive(Default)]
struct Contents {
    classes: Vec<Bytes>,
    /// How many places Java would have opened to load them.
    places_to_open: usize,
}

impl<'a> Dump<'a> {
    pub fn new(vm: &'a BuilderVm, start: &'a StartUp, profile: &'a Profile) -> io::Result<Self> {
        let (recipe, scratch) = (vm.recipe, vm.entry.scratch_folder());
        files::create_private(&scratch)?;
        let other_classes = OtherClasses::copy(profile, start, &scratch)?;
        let may_rewrite_class_path =
            recipe.may_skip_folders && start.archives_application && proof::succeeds(vm)?;
        Ok(Self { vm, recipe, start, profile, other_classes, may_rewrite_class_path })
    }

    /// The best archive that the VM accepts.
    pub(super) fn best(&self) -> Result<Archive, BuildError> {
        for _ in 0..MOST_ATTEMPTS {
            if let Some(archive) = self.attempt()? {
                return Ok(archive);
            }
        }
        Err(BuildError::Discarded(message!("the program's files keep changing")))
    }

    /// `None` if an input has changed meanwhile.
    fn attempt(&self) -> Result<Option<Archive>, BuildError> {
        // The inputs are examined before the jars are read, and again after the VM has read them.
        let (jdk, application) = (self.jdk_inputs()?, examine(&self.search_path())?);
        let search = self.search_path();
        if !self.recipe.stock_shares && self.expects_an_agent(&search) {
            return Err(BuildError::Failed(message!(
                "this JDK shares no classes by itself, and the program's agent could tell"
            )));
        }
        let made = self.dump_best_scope(&search)?;
        let jdk_now = self.jdk_inputs()?;
        let is_same_jdk = jdk.iter().zip(&jdk_now).all(|(then, now)| then.has_content_of(now));
        if !is_same_jdk || examine(&search)? != application {
            return Ok(None);
        }
        let Some(contents) = made else {
            return Err(BuildError::Failed(message!("the VM made no archive that it accepts")));
        };
        // Java asks only once for a jar that does not exist, and the program may yet create it.
        let places = contents.places_to_open.min(search.first_gap.unwrap_or(usize::MAX));
        let folders_first = search.is_rewritten.then(|| {
            FoldersFirst::new(
                self.class_path_for_vm(&search),
                search.skipped_folders.clone(),
                &contents.classes,
            )
        });
        Ok(Some(Archive {
            file: self.keep(&application)?,
            jdk: jdk_now,
            application,
            jars_to_open: u32::try_from(places).unwrap_or(0),
            folders_first,
        }))
    }

    /// What a launch gives its VM.
    fn class_path_for_vm(&self, search: &SearchPath) -> Bytes {
        if search.is_rewritten {
            paths::join_list(&search.archived_entries)
        } else if self.start.archives_application {
            self.recipe.class_path.clone()
        } else {
            Bytes::new()
        }
    }

    fn search_path(&self) -> SearchPath {
        if self.start.archives_application {
            SearchPath::of(self.recipe, self.may_rewrite_class_path)
        } else {
            SearchPath::default()
        }
    }

    fn jdk_inputs(&self) -> io::Result<Vec<Input>> {
        let lib = self.recipe.root.join("lib");
        let class_files = self.start.class_files.iter().map(|name| lib.join(name));
        let paths = class_files.chain([self.recipe.libjvm.clone()]);
        paths.map(|path| Input::examine(path, Watch::Content)).collect()
    }

    /// With an archive, an agent that extends the boot class path draws a warning from the VM.
    fn expects_an_agent(&self, search: &SearchPath) -> bool {
        let mut jars = search.places.iter().filter_map(|place| place.jar.as_ref());
        self.profile.has_jdk_class(INSTRUMENTATION)
            || jars.any(|jar| AGENT_ATTRIBUTES.iter().any(|name| jar.attribute(name).is_some()))
    }

    /// Leaves the candidate, and tells what it holds.
    fn dump_best_scope(&self, search: &SearchPath) -> io::Result<Option<Contents>> {
        let vetting = Vetting::new(search, self.start);
        let (mut last_list, mut excluded) = (Bytes::new(), Set::default());
        for scope in
            [Scope::OtherLoaders, Scope::Application, Scope::ApplicationClasses, Scope::JdkOnly]
        {
            for _ in 0..MOST_ROUNDS {
                let list = ClassList::write(
                    self.profile,
                    &vetting,
                    &self.other_classes,
                    self.start,
                    scope,
                    &excluded,
                );
                if list == last_list && scope != Scope::JdkOnly {
                    break;
                }
                last_list = list;
                if !self.dump(&last_list, search, scope)? {
                    break;
                }
                match self.audit(&vetting)? {
                    Audit::Clean(contents) if self.is_accepted(search)? => {
                        return Ok(Some(contents));
                    }
                    Audit::Clean(_) => break,
                    Audit::Unfit(classes) => excluded.extend(classes),
                }
            }
        }
        Ok(None)
    }

    fn dump(&self, classes: &[u8], search: &SearchPath, scope: Scope) -> io::Result<bool> {
        let list = self.vm.scratch_file("list");
        fs::write(&list, classes)?;
        let mut options = vec![cat!("-XX:SharedClassListFile=", list), "-Xshare:dump".into()];
        for stale in [self.candidate(), self.dump_loads(), self.dump_resolves()] {
            let _ = fs::remove_file(stale);
        }
        if !self.start.archives_application {
            return self.run_java(options, b"");
        }
        options.push(added_flags::for_load_log(&self.dump_loads()));
        options.push(cat!(
            "-Xlog:class+resolve=debug:file=\"",
            self.dump_resolves(),
            "\":none:filecount=0"
        ));
        // Only G1 can put objects into an archive, though the others can read them.
        let names_collector =
            |option: &Bytes| option.starts_with(b"-XX:+Use") && option.ends_with(b"GC");
        if !jimage::built_in_options(&self.recipe.root)?.iter().any(names_collector) {
            options.push("-XX:+UseG1GC".into());
        }
        if scope == Scope::JdkOnly {
            return self.run_java(options, b"");
        }
        options.extend(self.module_options());
        self.run_java(options, &paths::join_list(&search.archived_entries))
    }

    /// The VM archives all that it loads, and it loads more than the list names as it verifies.
    fn audit(&self, vetting: &Vetting) -> io::Result<Audit> {
        let (mut unfit, mut contents) = (Vec::new(), Contents::default());
        if !self.start.archives_application {
            return Ok(Audit::Clean(contents));
        }
        for class in profile::loads_in(&fs::read(self.dump_loads())?) {
            let Origin::Application(url) = &class.origin else { continue };
            match vetting.approve_from(&class.name, url) {
                Some(index) => {
                    contents.places_to_open = contents.places_to_open.max(index + 1);
                    contents.classes.push(class.name);
                }
                None => unfit.push(class.name),
            }
        }
        if unfit.is_empty() {
            return Ok(Audit::Clean(contents));
        }
        Ok(Audit::Unfit(vetting::with_dependants(unfit, &fs::read(self.dump_resolves())?)))
    }

    /// A refused archive would also switch off the JDK's default one, and so slow every start.
    fn is_accepted(&self, search: &SearchPath) -> io::Result<bool> {
        let mut options = self.module_options();
        options.extend(["-Xshare:on".into(), "-version".into()]);
        self.run_java(options, &self.class_path_for_vm(search))
    }

    /// They choose among the JDK's modules. With a module path they may name others, too.
    fn module_options(&self) -> Vec<Bytes> {
        let Recipe { module_path, main_module, added_modules, .. } = self.recipe;
        if !module_path.is_empty() {
            return Vec::new();
        }
        let mut options = added_modules.clone();
        if !main_module.is_empty() {
            options.push(cat!("-Djdk.module.main=", main_module));
        }
        options
    }

    fn keep(&self, application: &[Input]) -> io::Result<Input> {
        // A name of its own, so that a run which has checked an older archive never gets this.
        let mut name = codec::Encoder::default();
        name.list(application, Input::encode);
        Input::examine(self.candidate(), Watch::Content)?.encode(&mut name);
        let archive =
            self.vm.entry.file(&format!("{:032x}{}", codec::digest(&name.finish()), entry::MARK));
        File::open(self.candidate())?.sync_all()?;
        files::let_all_read(&self.candidate())?;
        fs::rename(self.candidate(), &archive)?;
        Input::examine(archive, Watch::Content)
    }

    fn run_java(&self, mut options: Vec<Bytes>, class_path: &[u8]) -> io::Result<bool> {
        options.insert(0, cat!("-XX:SharedArchiveFile=", self.candidate()));
        self.vm.run(class_path, options)
    }

    /// Its name lacks the entry's mark, for which a `java` on this library would drop the option.
    fn candidate(&self) -> PathBuf {
        self.vm.scratch_file("candidate")
    }

    fn dump_loads(&self) -> PathBuf {
        self.vm.scratch_file("dump-loads")
    }

    fn dump_resolves(&self) -> PathBuf {
        self.vm.scratch_file("dump-resolves")
    }
}

enum Audit {
    Clean(Contents),
    /// These classes must not be archived, or would draw in one that must not.
    Unfit(Set<Bytes>),
}

fn examine(search: &SearchPath) -> io::Result<Vec<Input>> {
    search.watched.iter().map(|(path, watch)| Input::examine(path.clone(), *watch)).collect()
}
