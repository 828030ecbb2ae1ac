//! The process that builds an entry's archive. No code of the user's program runs in it.

use std::fs::File;
use std::io;
use std::path::Path;

use super::cache::Cache;
use super::dump::{self, Dump, DumpError};
use super::entry::Entry;
use super::recipe::Recipe;
use crate::bytes::BytesExt;
use crate::os::{child, files};
use crate::release::Release;
use crate::{cat, os};

/// Makes a `java` on this library the builder of the entry that it names.
const VARIABLE: &str = "_JLI_BUILD";

/// Starts the builder, from a process that is about to exit.
pub(super) fn spawn(entry: &Entry, recipe: &Recipe) {
    // Preloaded, as `jli run` may have done for us; by descriptor, since that variable cannot
    // quote a path. On any other library, `-fullversion` does nothing.
    let library = os::library_path()
        .and_then(|path| os::process::keep_across_exec(&File::open(path).ok()?).ok());
    let preload = library.map(|descriptor| cat!("LD_PRELOAD=/proc/self/fd/", descriptor));
    let variables: Vec<_> =
        dump::environment().chain(preload).chain([cat!(VARIABLE, "=", entry.folder)]).collect();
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
    // The first waits for the recording run to end, and the second for any other builder.
    let _locks = (files::lock(&entry.folder)?, files::lock(&cache.folder)?);
    let Some(recipe) = entry.pending() else { return Ok(entry.has_archive()) };
    let made = Release::of(recipe.feature)
        .ok_or(DumpError::Failed)
        .and_then(|release| Dump { entry, recipe: &recipe, start: &release.start }.best());
    let built = match made {
        Err(DumpError::Void) => {
            entry.clear();
            false
        }
        made => entry.conclude(made.ok().as_deref()),
    };
    cache.trim();
    Ok(built)
}
