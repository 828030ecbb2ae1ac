//! A launch's program as the cache knows it: its family, that one's notes, and its class path.

use super::cache::Cache;
use super::notes::Notes;
use super::places::{self, Place};
use super::reasons::{Exclusion, Miss};
use super::recipe::Recipe;
use super::{StartingVm, obstacles};
use crate::command::Target;
use crate::command::vm_options::VmOptions;
use crate::installation::settings::Settings;
use crate::os::ToPath;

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
}
