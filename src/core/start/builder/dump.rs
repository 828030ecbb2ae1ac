//! Having the VM write an archive, and trying it before it is kept.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::time::Instant;

use super::BuildError;
use super::class_list::{ClassList, Scope};
use super::profile::{self, Origin, Profile};
use super::search_path::SearchPath;
use super::vetting::{self, Vetting};
use crate::command::argfile;
use crate::os::{self, child, paths};
use crate::release::StartUp;
use crate::start::archive::Archive;
use crate::start::entry::{self, Entry};
use crate::start::inputs::{Input, Watch};
use crate::start::recipe::Recipe;
use crate::start::{added_flags, built_in_options, codec};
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
    pub entry: &'a Entry,
    pub recipe: &'a Recipe,
    pub start: &'a StartUp,
    pub profile: &'a Profile,
    pub deadline: Instant,
}

/// None of the user's variables, which could bring options or an agent.
pub fn environment() -> Vec<Bytes> {
    let mut variables = vec!["JLI_START=stock".into()];
    variables.extend(os::loader::variable_for_child());
    variables
}

impl Dump<'_> {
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
        let Some(jars_to_open) = made else {
            return Err(BuildError::Failed(message!("the VM made no archive that it accepts")));
        };
        Ok(Some(Archive {
            file: self.keep(&application)?,
            jdk: jdk_now,
            application,
            jars_to_open,
        }))
    }

    fn search_path(&self) -> SearchPath {
        if self.start.archives_application {
            SearchPath::of(self.recipe)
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

    /// Leaves the candidate, and tells how many jars Java must open for it.
    fn dump_best_scope(&self, search: &SearchPath) -> io::Result<Option<u32>> {
        let vetting = Vetting::new(search, self.start);
        let mut last_list = Bytes::new();
        for scope in
            [Scope::OtherLoaders, Scope::Application, Scope::ApplicationClasses, Scope::JdkOnly]
        {
            let mut excluded = Set::default();
            for _ in 0..MOST_ROUNDS {
                let list = ClassList::write(self.profile, &vetting, self.start, scope, &excluded);
                if list == last_list && scope != Scope::JdkOnly {
                    break;
                }
                last_list = list;
                if !self.dump(&last_list, search, scope)? {
                    break;
                }
                match self.audit(search, &vetting)? {
                    Audit::Clean { jars_to_open } if self.is_accepted()? => {
                        return Ok(Some(jars_to_open));
                    }
                    Audit::Clean { .. } => break,
                    Audit::Unfit(classes) => excluded.extend(classes),
                }
            }
        }
        Ok(None)
    }

    fn dump(&self, classes: &[u8], search: &SearchPath, scope: Scope) -> io::Result<bool> {
        let list = self.entry.file("list");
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
        if !built_in_options::of_runtime(&self.recipe.root)?.iter().any(names_collector) {
            options.push("-XX:+UseG1GC".into());
        }
        if scope == Scope::JdkOnly {
            return self.run_java(options, b"");
        }
        options.extend(self.module_options());
        self.run_java(options, &paths::join_list(&search.archived_entries))
    }

    /// The VM archives all that it loads, and it loads more than the list names as it verifies.
    fn audit(&self, search: &SearchPath, vetting: &Vetting) -> io::Result<Audit> {
        let (mut unfit, mut places_used) = (Vec::new(), 0);
        if self.start.archives_application {
            for class in profile::loads_in(&fs::read(self.dump_loads())?) {
                let Origin::Application(url) = &class.origin else { continue };
                match vetting.approve_from(&class.name, url) {
                    Some(index) => places_used = places_used.max(index + 1),
                    None => unfit.push(class.name),
                }
            }
        }
        if !unfit.is_empty() {
            return Ok(Audit::Unfit(vetting::with_dependants(
                unfit,
                &fs::read(self.dump_resolves())?,
            )));
        }
        // Java asks only once for a jar that does not exist, and the program may yet create it.
        let jars = places_used.min(search.first_gap.unwrap_or(usize::MAX));
        Ok(Audit::Clean { jars_to_open: u32::try_from(jars).unwrap_or(0) })
    }

    /// A refused archive would also switch off the JDK's default one, and so slow every start.
    fn is_accepted(&self) -> io::Result<bool> {
        let mut options = self.module_options();
        options.extend(["-Xshare:on".into(), "-version".into()]);
        self.run_java(options, &self.recipe.class_path)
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
            self.entry.file(&format!("{:032x}{}", codec::digest(&name.finish()), entry::MARK));
        File::open(self.candidate())?.sync_all()?;
        fs::rename(self.candidate(), &archive)?;
        Input::examine(archive, Watch::Content)
    }

    fn run_java(&self, options: Vec<Bytes>, class_path: &[u8]) -> io::Result<bool> {
        let mut args: Vec<Bytes> = vec![
            "-XX:+IgnoreUnrecognizedVMOptions".into(),
            "-XX:+UnlockDiagnosticVMOptions".into(),
            "-XX:+UnlockExperimentalVMOptions".into(),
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
        args.extend(self.recipe.layout.iter().cloned().chain(options));
        let mut variables = environment();
        if !self.recipe.locale.is_empty() {
            variables.push(os::locale::variable_for_child(&self.recipe.locale));
        }
        child::spawn(&self.recipe.java(), &args, &variables, Some(&self.entry.log()))?
            .succeeds_by(self.deadline)
    }

    /// Its name lacks the entry's mark, for which a `java` on this library would drop the option.
    fn candidate(&self) -> PathBuf {
        self.entry.file("candidate")
    }

    fn dump_loads(&self) -> PathBuf {
        self.entry.file("dump-loads")
    }

    fn dump_resolves(&self) -> PathBuf {
        self.entry.file("dump-resolves")
    }
}

enum Audit {
    Clean {
        jars_to_open: u32,
    },
    /// These classes must not be archived, or would draw in one that must not.
    Unfit(Set<Bytes>),
}

fn examine(search: &SearchPath) -> io::Result<Vec<Input>> {
    search.watched.iter().map(|(path, watch)| Input::examine(path.clone(), *watch)).collect()
}
