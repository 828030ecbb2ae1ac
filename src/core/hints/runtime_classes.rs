//! The classes that Java finds beside the class path.

use std::cell::OnceCell;

use bstr::ByteSlice;

use super::AttemptedLaunch;
use super::search_path::SearchPath;
use super::wording::dotted;
use crate::cat;
use crate::formats::jimage::Image;
use crate::os::paths;
use crate::release::Layout;

/// Options with which Java finds classes that the class path lacks.
const OTHER_SOURCES: &[&str] = &[
    "-Xbootclasspath",
    "-Djava.ext.dirs",
    "-Djava.endorsed.dirs",
    "-javaagent",
    "--module-path",
    "--patch-module",
    "--upgrade-module-path",
];

pub struct RuntimeClasses<'a> {
    attempt: &'a AttemptedLaunch,
    /// Those of a JDK 8.
    jars: OnceCell<SearchPath>,
}

impl<'a> RuntimeClasses<'a> {
    pub fn of(attempt: &'a AttemptedLaunch) -> Self {
        Self { attempt, jars: OnceCell::new() }
    }

    /// The name has slashes.
    pub fn may_have(&self, class: &[u8]) -> bool {
        let root = &self.attempt.home.root;
        if self.attempt.options.has(OTHER_SOURCES) {
            return true;
        }
        if self.attempt.release.layout == Layout::PerArchitecture {
            let jars = paths::join_list(&[cat!(root, "/lib/*"), cat!(root, "/lib/ext/*")]);
            return self.jars.get_or_init(|| SearchPath::new(&jars)).has(class);
        }
        let Some((package, _)) = class.rsplit_once_str("/") else { return false };
        Image::of_runtime(root)
            .and_then(|image| image.has_package(&dotted(package)))
            .unwrap_or(true)
    }
}
