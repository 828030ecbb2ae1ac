//! A launch's program as the cache knows it: its family, that one's notes, and its class path.

use std::path::PathBuf;

use super::cache::Cache;
use super::notes::Notes;
use super::places::{self, Place};
use super::reasons::{Exclusion, Miss};
use super::recipe::Recipe;
use super::{StartingVm, obstacles, store};
use crate::command::vm_options::VmOptions;
use crate::command::{Mode, Target};
use crate::installation::settings::Settings;
use crate::os::{ToPath, paths};

pub struct Program {
    pub recipe: Recipe,
    pub cache: Cache,
    pub notes: Notes,
    pub places: Result<Vec<Place>, Exclusion>,
}

impl Program {
    pub fn find(
        target: &Target,
        vm: &StartingVm,
        options: &VmOptions,
        settings: &Settings,
        may_write: bool,
    ) -> Result<Self, Miss> {
        obstacles::to_the_cache()?;
        let recipe = Recipe::new(target, vm, options);
        let cache = if may_write { Cache::open(settings) } else { Cache::find(settings) };
        let cache = cache.map_err(Miss::NoCache)?;
        let mut notes = Notes::read(&cache.notes_of(&recipe.family));
        let places = places::of(&recipe.class_path, &recipe.directory.to_path(), &mut notes);
        Ok(Self { recipe, cache, notes, places })
    }

    pub fn notes_file(&self) -> PathBuf {
        self.cache.notes_of(&self.recipe.family)
    }

    /// Tells the programs of a family apart, by the paths that their classes come from. A program stays
    /// the same one when it is rebuilt.
    pub fn digest(&self, target: &Target, options: &VmOptions) -> u128 {
        let has_classes = |place: &&Place| place.jar.is_none() || place.content().is_some();
        let mut sources = match &self.places {
            Ok(_) if self.recipe.class_path.is_empty() && target.mode != Mode::Class => Vec::new(),
            Ok(places) => {
                places.iter().filter(has_classes).map(|place| place.path.as_slice()).collect()
            }
            Err(_) => vec![&self.recipe.class_path[..], &self.recipe.directory],
        };
        sources.extend(
            options.last_value(&["--module-path="]).into_iter().flat_map(paths::split_list),
        );
        sources
            .extend(target.args.first().filter(|_| target.mode == Mode::Source).map(Vec::as_slice));
        let absolute = |path: &[u8]| std::path::absolute(path.to_path()).map(paths::to_bytes).ok();
        store::digest_of(&Vec::from_iter(sources.into_iter().map(absolute)))
    }
}
