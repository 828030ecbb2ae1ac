//! Where a JVM's classes came from, and why those that were not archived were left out.

use std::collections::BTreeMap;

use bstr::ByteSlice;
use jli_core::os::paths;
use jli_core::start::builder::search_path::{Obstacle, SearchPath};
use jli_core::start::recipe::Recipe;

use super::shown;

const JDK: &str = "the JDK";
const GENERATED: &str = "made at run time";

#[derive(Default)]
pub struct ClassSources {
    pub loaded: usize,
    pub archived: usize,
    /// How many of the others came from each jar, folder or URL.
    others: BTreeMap<String, usize>,
}

pub struct LeftOut {
    pub source: String,
    pub classes: usize,
    pub reason: &'static str,
}

impl ClassSources {
    /// Reads the output of `-Xlog:class+load`.
    pub fn of(log: &[u8]) -> Self {
        let mut sources = Self::default();
        for (_, source) in log.lines().filter_map(|line| line.split_once_str(" source: ")) {
            if source.starts_with(b"__VM_RedefineClasses__") {
                continue;
            }
            sources.loaded += 1;
            if source.starts_with(b"shared objects file") {
                sources.archived += 1;
            } else {
                *sources.others.entry(name_of(source)).or_default() += 1;
            }
        }
        sources
    }

    /// The sources with the most classes come first. Without a hit, only lasting reasons count.
    pub fn left_out(&self, recipe: &Recipe, is_hit: bool) -> Vec<LeftOut> {
        let mut others = self.others.clone();
        let mut found = Vec::new();
        for place in SearchPath::of(recipe, recipe.may_skip_folders).places {
            let source = place.path.display().to_string();
            let classes = others.remove(&source).unwrap_or(0);
            let reason = match place.obstacle {
                Some(obstacle) => reason_for(obstacle, recipe),
                None if is_hit && classes > 0 => {
                    "these are new to the entry, changed by an agent, or would behave differently from an archive"
                }
                None => continue,
            };
            found.push(LeftOut { source, classes, reason });
        }
        for (source, classes) in others {
            let reason = match source.as_str() {
                _ if !is_hit => continue,
                JDK => {
                    "these are new to the entry, changed by an agent, or of a kind that the VM does not archive"
                }
                GENERATED => "lambdas, proxies and their like have no file",
                _ if !recipe.module_path.is_empty() => {
                    "with a module path, the application's classes are not archived"
                }
                _ => {
                    "these are new to the entry, have changed, or are a second class of their name"
                }
            };
            found.push(LeftOut { source, classes, reason });
        }
        found.sort_by_key(|one| std::cmp::Reverse(one.classes));
        found
    }
}

fn name_of(source: &[u8]) -> String {
    if source.starts_with(b"jrt:") {
        JDK.into()
    } else if source.starts_with(b"file:") || source.starts_with(b"/") {
        shown(paths::without_final_separator(&paths::from_url(source)))
    } else if source.contains_str(":/") {
        shown(source)
    } else {
        GENERATED.into()
    }
}

fn reason_for(obstacle: Obstacle, recipe: &Recipe) -> &'static str {
    match obstacle {
        Obstacle::Folder => "the VM archives no folder of the class path",
        Obstacle::Unwatchable => "it is no plain jar: it is damaged, or has an index of other jars",
        Obstacle::BehindUnwatchable
            if recipe.has_other_entry_before_jar() && !recipe.may_skip_folders =>
        {
            "it stands behind a folder, which is not passed over where an agent, JMX or JFR runs \
             before the main class, or the class path is not ASCII"
        }
        Obstacle::BehindUnwatchable => {
            "it stands behind a folder in a Class-Path, or another entry that cannot be watched"
        }
        Obstacle::OtherUrl => {
            "a Class-Path names it by an absolute path or a link, so its CodeSource would differ"
        }
        Obstacle::NameBeyondAscii => "its name is not ASCII",
        Obstacle::Signed => "it is signed",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classes_are_counted_by_their_source() {
        let log = "A source: shared objects file\n klass: 0x1\nB source: jrt:/java.base\n\
                   C source: file:/my%20classes/\nC source: __VM_RedefineClasses__\n\
                   D source: jar:file:/a.jar!/b.jar!/\nC$$Lambda source: C\n";
        let sources = ClassSources::of(log.as_bytes());
        assert_eq!((sources.archived, sources.loaded), (1, 5));
        let names = Vec::from_iter(sources.others.keys());
        assert_eq!(names, ["/my classes", "jar:file:/a.jar!/b.jar!/", GENERATED, JDK]);
    }
}
