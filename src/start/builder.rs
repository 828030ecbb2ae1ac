//! Building an entry's archive. No code of the user's program runs here.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::cache::Cache;
use super::class_list::{self, ClassVersions};
use super::entry::Entry;
use super::inputs::{self, Input};
use super::recipe::Recipe;
use crate::bytes::{self, Bytes, BytesExt};
use crate::os::child;
use crate::release::Release;
use crate::{cat, jar, os};

/// Makes a `java` on this library the builder of the entry that it names.
const VARIABLE: &str = "_JLI_BUILD";

/// What an archive holds, from the best to the least. The first that the VM accepts is kept.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Scope {
    JdkOnly,
    ClassPath,
    OtherLoaders,
    Linked,
}

/// Starts the builder, from a process that is about to exit.
pub(super) fn spawn(entry: &Entry, recipe: &Recipe) {
    // Preloaded, as `jli run` may have done for us; by descriptor, since that variable cannot
    // quote a path. On any other library, `-fullversion` does nothing.
    let library = os::library_path()
        .and_then(|path| os::process::keep_across_exec(&File::open(path).ok()?).ok());
    let preload = library.map(|descriptor| cat!("LD_PRELOAD=/proc/self/fd/", descriptor));
    let variables: Vec<_> =
        environment().chain(preload).chain([cat!(VARIABLE, "=", entry.folder)]).collect();
    // If it cannot start, a later run records again.
    let _ =
        child::spawn(&recipe.java(), &["-fullversion".into()], &variables, Path::new("/dev/null"));
}

/// If this process was started as a builder, does that job and gives its status.
pub fn run_if_asked() -> Option<i32> {
    let folder = os::env::get(VARIABLE).filter(|_| !os::process::is_secure_execution())?;
    child::detach();
    let entry = Entry { folder: folder.as_path().into() };
    let cache = entry.folder.parent().and_then(|folder| Cache::at(folder.into()).ok());
    Some(i32::from(!cache.is_some_and(|cache| build(&cache, &entry).unwrap_or(false))))
}

/// Builds the archive for a pending record, and tells whether there is one now. Changes the
/// working directory.
pub fn build(cache: &Cache, entry: &Entry) -> io::Result<bool> {
    let _locks = (entry.lock()?, cache.lock()?);
    let Some(recipe) = entry.pending() else { return Ok(entry.file("inputs").exists()) };
    let made =
        Release::of(recipe.feature).map(|release| Build { entry, recipe: &recipe, release }.best());
    let built = match made {
        Some(Err(error)) if error.kind() == io::ErrorKind::Interrupted => {
            // Not a failure to remember: the next run records anew.
            entry.remove_files(|_| true);
            false
        }
        made => entry.conclude(made.and_then(Result::ok).as_deref()),
    };
    cache.trim();
    Ok(built)
}

/// None of the user's variables, which could bring options or an agent.
fn environment() -> impl Iterator<Item = Bytes> {
    let kept = ["LD_LIBRARY_PATH", "LC_ALL", "LC_CTYPE", "LANG"];
    kept.into_iter().filter_map(|name| Some(cat!(name, "=", os::env::get(name)?)))
}

struct Build<'a> {
    entry: &'a Entry,
    recipe: &'a Recipe,
    release: &'a Release,
}

impl Build<'_> {
    /// The inputs of the best archive that can be made, and last that archive.
    fn best(&self) -> io::Result<Vec<Input>> {
        std::env::set_current_dir(&self.recipe.folder)?;
        let abilities = &self.release.start;
        let scopes = [
            (Scope::Linked, abilities.links_classes),
            (Scope::OtherLoaders, abilities.archives_application),
            (Scope::ClassPath, abilities.archives_application),
            (Scope::JdkOnly, true),
        ];
        for (scope, _) in scopes.into_iter().filter(|&(_, possible)| possible) {
            let mut inputs = self.inputs(scope)?;
            // A name of its own, so that a run which has checked an older archive never gets this.
            let archive =
                self.entry.marked(&format!("{:032x}", inputs::digest(&inputs::encode(&inputs))));
            if !(self.dump(scope, &archive)? && self.is_accepted(&archive)?) {
                continue;
            }
            if self.inputs(scope)? != inputs {
                return Err(io::ErrorKind::Interrupted.into());
            }
            File::open(&archive)?.sync_all()?;
            inputs.push(Input::examine(bytes::of_path(&archive))?);
            return Ok(inputs);
        }
        Err(io::ErrorKind::Unsupported.into())
    }

    /// The VM can archive a class path only up to its first folder, or jar with a final slash.
    fn class_path(&self, scope: Scope) -> Vec<&[u8]> {
        let is_jars_only = |entry: &&[u8]| {
            !entry.ends_with(b"/")
                && !self.reached_from(&[entry]).iter().any(|path| path.as_path().is_dir())
        };
        self.recipe
            .class_path_entries()
            .take_while(|entry| scope > Scope::JdkOnly && is_jars_only(entry))
            .collect()
    }

    fn reached_from(&self, entries: &[&[u8]]) -> Vec<Bytes> {
        jar::reachable_from(entries.iter().map(|entry| self.recipe.resolve(entry)))
    }

    /// The jars, and the folders of the module path, that built-in loaders' classes come from.
    fn sources(&self, scope: Scope) -> Vec<Bytes> {
        let mut paths = self.reached_from(&self.class_path(scope));
        for entry in self
            .recipe
            .module_path_entries()
            .filter(|_| scope > Scope::JdkOnly)
            .map(|entry| self.recipe.resolve(entry))
        {
            let listed = fs::read_dir(entry.as_path()).into_iter().flatten().map_while(Result::ok);
            paths.extend(listed.map(|file| bytes::of_path(&file.path()).to_vec()).chain([entry]));
        }
        paths
    }

    /// Jars of other loaders are not among them: the VM compares each such class's checksum.
    fn inputs(&self, scope: Scope) -> io::Result<Vec<Input>> {
        let lib = self.recipe.root.join("lib");
        let jdk = self
            .release
            .start
            .class_files
            .iter()
            .map(|name| lib.join(name))
            .chain([self.recipe.libjvm.clone()]);
        // Also by the names as given: a link among them may be pointed elsewhere.
        let named = self.class_path(scope).into_iter().map(|entry| self.recipe.resolve(entry));
        let mut paths: Vec<Bytes> = jdk
            .map(|path| bytes::of_path(&path).into())
            .chain(named)
            .chain(self.sources(scope))
            .collect();
        paths.sort_unstable();
        paths.dedup();
        paths.iter().map(|path| Input::examine(path)).collect()
    }

    fn write_class_list(&self, scope: Scope) -> io::Result<PathBuf> {
        let own_list = fs::read(self.entry.class_list())?;
        let list = if self.release.start.records_load_log {
            let reached = self.reached_from(&self.class_path(scope));
            let real: Vec<_> =
                reached.iter().filter_map(|path| path.as_path().canonicalize().ok()).collect();
            let mut versions = ClassVersions::default();
            let is_wanted = |jar: &[u8], class: &[u8], is_built_in: bool| {
                let is_archived = || {
                    real.iter().any(|path| bytes::of_path(path) == jar)
                        || self.is_module(jar, scope)
                };
                let in_scope =
                    if is_built_in { is_archived() } else { scope >= Scope::OtherLoaders };
                // One class that the VM cannot load would fail the whole dump.
                in_scope
                    && versions
                        .major_of(jar, class)
                        .is_some_and(|major| major >= self.release.start.oldest_class_version)
            };
            let classes = class_list::from_load_log(&fs::read(self.entry.load_log())?, is_wanted);
            cat!(classes, class_list::filtered(&own_list, |line| line.starts_with(b"@")))
        } else {
            class_list::filtered(&own_list, |line| {
                scope >= Scope::OtherLoaders || line.position_of(" source: ").is_none()
            })
        };
        if list.position_of("java/lang/Object").is_none() {
            return Err(io::ErrorKind::Interrupted.into()); // the VM never came up
        }
        let path = self.entry.file("list");
        fs::write(&path, list).and(Ok(path))
    }

    fn is_module(&self, jar: &[u8], scope: Scope) -> bool {
        scope > Scope::JdkOnly
            && self
                .recipe
                .module_path_entries()
                .any(|entry| jar.as_path().starts_with(self.recipe.resolve(entry).as_path()))
    }

    fn dump(&self, scope: Scope, archive: &Path) -> io::Result<bool> {
        let mut options = self.recipe.options.clone();
        if scope == Scope::JdkOnly {
            options.retain(|option| {
                !option.starts_with_any(&["--", "-Djdk.module."]) || option == b"--enable-preview"
            });
        }
        // Only G1 can put objects into an archive, though the others can read them.
        if self.release.start.archives_application
            && !options.iter().any(|option| option == b"-XX:+UseZGC")
        {
            options.push("-XX:+UseG1GC".into());
        }
        options.extend((scope == Scope::Linked).then(|| "-XX:+AOTClassLinking".into()));
        options.extend([
            cat!("-XX:SharedClassListFile=", self.write_class_list(scope)?),
            "-Xshare:dump".into(),
        ]);
        self.run_java(options, &self.class_path(scope).join(&b':'), archive)
    }

    /// A refused archive would also switch off the JDK's default one, and so slow every start.
    fn is_accepted(&self, archive: &Path) -> io::Result<bool> {
        let options =
            self.recipe.options.iter().cloned().chain(["-Xshare:on".into(), "-version".into()]);
        self.run_java(options.collect(), &self.recipe.class_path, archive)
    }

    fn run_java(&self, options: Vec<Bytes>, class_path: &[u8], archive: &Path) -> io::Result<bool> {
        let quiet = [
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-UsePerfData",
            "-XX:+SuppressFatalErrorMessage",
        ]
        .map(Bytes::from);
        let mut args: Vec<_> =
            quiet.into_iter().chain([cat!("-XX:SharedArchiveFile=", archive)]).collect();
        if self.release.start.archives_application && !class_path.is_empty() {
            // In a file, since it may be too long for the kernel.
            let path = self.entry.file("class-path");
            fs::write(
                &path,
                crate::command::argfile::quoted(&cat!("-Djava.class.path=", class_path)),
            )?;
            args.push(cat!("@", path));
        }
        args.extend(options);
        let variables: Vec<_> = environment().collect();
        child::spawn(&self.recipe.java(), &args, &variables, &self.entry.log())?.succeeds()
    }
}
