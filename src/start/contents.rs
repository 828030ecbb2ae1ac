//! What goes into an archive: which classes, and from which files.

use std::fs;
use std::io;

use super::class_list::{self, ClassVersions};
use super::entry::Entry;
use super::inputs::Input;
use super::recipe::Recipe;
use crate::bytes::{self, Bytes, BytesExt};
use crate::os::files;
use crate::release::StartUp;
use crate::{cat, jar};

/// How much an archive holds. Each scope includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Scope {
    JdkOnly,
    ClassPath,
    OtherLoaders,
    Linked,
}

impl Scope {
    pub fn best_first(start: &StartUp) -> impl Iterator<Item = Self> {
        let scopes = [
            (Self::Linked, start.links_classes),
            (Self::OtherLoaders, start.archives_application),
            (Self::ClassPath, start.archives_application),
            (Self::JdkOnly, true),
        ];
        scopes.into_iter().filter_map(|(scope, is_possible)| is_possible.then_some(scope))
    }
}

pub struct Contents<'a> {
    recipe: &'a Recipe,
    start: &'a StartUp,
    pub scope: Scope,
    /// The part of the class path that is archived, as the user spelled it.
    pub class_path: Vec<&'a [u8]>,
    /// Its files, and those that their manifests name.
    jars: Vec<Bytes>,
    module_path: Vec<Bytes>,
}

impl<'a> Contents<'a> {
    pub fn new(recipe: &'a Recipe, start: &'a StartUp, scope: Scope) -> Self {
        let (mut class_path, mut jars, mut module_path) = (Vec::new(), Vec::new(), Vec::new());
        if scope > Scope::JdkOnly {
            for entry in recipe.class_path_entries() {
                let reached = jar::reachable_from([recipe.resolve(entry)].into_iter());
                // The VM can archive only up to the first folder, or jar with a final slash.
                if entry.ends_with(b"/") || reached.iter().any(|path| path.as_path().is_dir()) {
                    break;
                }
                class_path.push(entry);
                jars.extend(reached);
            }
            jars.sort_unstable();
            jars.dedup();
            module_path.extend(recipe.module_path_entries().map(|entry| recipe.resolve(entry)));
        }
        Self { recipe, start, scope, class_path, jars, module_path }
    }

    /// Jars of other loaders are not among them: the VM compares each such class's checksum.
    pub fn inputs(&self) -> io::Result<Vec<Input>> {
        let lib = self.recipe.root.join("lib");
        let jdk = self.start.class_files.iter().map(|name| lib.join(name));
        let modules = self.module_path.iter().flat_map(|entry| files::entries_in(entry.as_path()));
        let found = jdk.chain([self.recipe.libjvm.clone()]).chain(modules.map(|file| file.path()));
        let mut paths: Vec<Bytes> = found.map(|path| bytes::of_path(&path).into()).collect();
        paths.extend(self.jars.iter().chain(&self.module_path).cloned());
        paths.sort_unstable();
        paths.dedup();
        paths.iter().map(|path| Input::examine(path)).collect()
    }

    /// What `entry` has recorded, as far as it is in scope.
    pub fn class_list(&self, entry: &Entry) -> io::Result<Bytes> {
        let own_list = fs::read(entry.class_list())?;
        let takes_other_loaders = self.scope >= Scope::OtherLoaders;
        if !self.start.records_load_log {
            let is_wanted =
                |line: &[u8]| takes_other_loaders || line.position_of(" source: ").is_none();
            return Ok(class_list::filtered(&own_list, is_wanted));
        }
        let real_jars: Vec<_> =
            self.jars.iter().filter_map(|path| path.as_path().canonicalize().ok()).collect();
        let is_archived = |jar: &[u8]| {
            real_jars.iter().any(|path| bytes::of_path(path) == jar)
                || self.module_path.iter().any(|entry| jar.as_path().starts_with(entry.as_path()))
        };
        let mut versions = ClassVersions::default();
        let is_wanted = |jar: &[u8], class: &[u8], is_built_in: bool| {
            let in_scope = if is_built_in { is_archived(jar) } else { takes_other_loaders };
            // One class that the VM cannot load would fail the whole dump.
            in_scope && versions.major_of(jar, class) >= Some(self.start.oldest_class_version)
        };
        let classes = class_list::from_load_log(&fs::read(entry.load_log())?, is_wanted);
        Ok(cat!(classes, class_list::filtered(&own_list, |line| line.starts_with(b"@"))))
    }
}
