//! What an entry knows of its program: the classes of all its records.

use std::collections::BTreeSet;
use std::fs;

use borsh::{BorshDeserialize, BorshSerialize};
use bstr::ByteSlice;

use super::jars::Jars;
use crate::formats::jimage::Image;
use crate::hotspot::load_log::{self, LoadedFrom, Loader};
use crate::os::{ToPath, paths};
use crate::start::stored::record::{CLASS_LIST, LOAD_LOG};
use crate::start::stored::{BuildFailure, Record, Run};
use crate::text::collections::Set;
use crate::text::{Bytes, BytesExt};

#[derive(Clone, Copy, PartialEq, Eq, Hash, BorshSerialize, BorshDeserialize)]
pub enum FoundIn {
    Jdk,
    Jar,
    /// A jar has it, in a package that one of the JDK's modules has too.
    JarInJdkPackage,
}

#[derive(Default, BorshSerialize, BorshDeserialize)]
pub struct LoadedClasses {
    /// In the order of loading, which keeps together in the archive what is used together.
    pub classes: Vec<(Bytes, FoundIn)>,
    /// The classes that a run has defined from other bytes than their jar's, or by other means.
    pub altered: BTreeSet<Bytes>,
    /// A run has loaded classes from a jar that was not there at its start.
    pub has_fetched_jar: bool,
    pub directives: Vec<Bytes>,
}

impl LoadedClasses {
    /// The number of findings for which classes must be left out.
    pub(super) fn hazards(&self) -> usize {
        self.altered.len() + usize::from(self.has_fetched_jar)
    }

    /// Our archive replaces the JDK's own, so it gets all that that one has.
    /// Returns how many of the records' classes came from no archive.
    pub(super) fn add(
        &mut self,
        records: &[Record],
        jars: &Jars,
        run: &Run,
    ) -> Result<u64, BuildFailure> {
        let root = &run.program.root.to_path();
        let mut unarchived = 0;
        let image = Image::of_runtime(root)?;
        let known = self.classes.len();
        for record in records {
            let log = record.read(LOAD_LOG).ok_or(BuildFailure::Disturbed)?;
            self.has_fetched_jar |= shows_fetched_jar(&log, run);
            unarchived += load_log::loads_in(&log)
                .filter(|load| load.source != LoadedFrom::Archive)
                .count() as u64;
            self.add_loads(&log, jars, &image)?;
            self.add_directives(&record.read(CLASS_LIST).unwrap_or_default());
        }
        if self.classes.len() == known {
            return Err(BuildFailure::EmptyRecord);
        }
        let default_list = fs::read(root.join("lib/classlist")).unwrap_or_default();
        let lines =
            load_log::whole_lines(&default_list).filter(|line| !line.starts_with_any(&["@", "#"]));
        self.classes.extend(lines.map(|line| (line.before(" ").into(), FoundIn::Jdk)));
        self.add_directives(&default_list);
        let mut classes = Set::default();
        let mut directives = Set::default();
        self.classes.retain(|class| classes.insert(class.clone()));
        self.directives.retain(|directive| directives.insert(directive.clone()));
        Ok(unarchived)
    }

    fn add_loads(&mut self, log: &[u8], jars: &Jars, image: &Image) -> Result<(), BuildFailure> {
        for load in load_log::loads_in(log).filter(|load| load.loader != Loader::Own) {
            let package =
                paths::without_final_separator(paths::folder_of(&load.name)).replace("/", ".");
            let is_in_jdk_package =
                || if package.is_empty() { Ok(false) } else { image.has_package(&package) };
            let in_jar = jars.first.get(&load.name);
            let home = match (load.source, in_jar) {
                _ if load.name.contains_str("$$Lambda") => continue,
                (LoadedFrom::Jdk, _) => FoundIn::Jdk,
                (LoadedFrom::Archive, _) if is_in_jdk_package()? => FoundIn::Jdk,
                (_, None) => continue,
                // An archived copy would win over the one that a run has put into a parent loader.
                (_, Some(_)) if load.loader != Loader::Application => {
                    self.altered.insert(load.name);
                    continue;
                }
                (_, Some(_)) if is_in_jdk_package()? => FoundIn::JarInJdkPackage,
                (LoadedFrom::Archive, Some(_)) => FoundIn::Jar,
                (source, Some((_, entry))) => {
                    if !matches!(source, LoadedFrom::Url(_))
                        || load.bytes != Some((entry.size, entry.checksum))
                    {
                        self.altered.insert(load.name.clone());
                    }
                    FoundIn::Jar
                }
            };
            self.classes.push((load.name, home));
        }
        Ok(())
    }

    fn add_directives(&mut self, class_list: &[u8]) {
        let lines = load_log::whole_lines(class_list).filter(|line| line.starts_with(b"@"));
        self.directives.extend(lines.map(Bytes::from));
    }
}

/// A jar that the run has deleted again counts too, so whatever was not on the class path does.
fn shows_fetched_jar(log: &[u8], run: &Run) -> bool {
    if run.absent_jars.is_empty() {
        return false;
    }
    let real = |path: &[u8]| paths::real(&path.to_path()).unwrap_or_else(|_| path.to_path());
    let present = Set::from_iter(run.class_path.iter().map(|entry| real(&entry.path)));
    let urls = Set::from_iter(load_log::loads_in(log).filter_map(|load| match load.source {
        LoadedFrom::Url(url) if load.loader == Loader::Application => Some(url),
        _ => None,
    }));
    urls.into_iter().any(|url| !present.contains(&real(&paths::from_url(url))))
}
