//! Which of the loaded classes go into the stand-ins. The dump can archive no others.

use std::cmp::Reverse;

use super::jars::Jars;
use super::loaded::{FoundIn, LoadedClasses};
use crate::cat;
use crate::formats::classfile::{ClassHead, Linkage};
use crate::hotspot::class_list::{self, Directive, Lambda, Traits};
use crate::hotspot::is_exported;
use crate::start::stored::names::Names;
use crate::start::stored::{ClassPathEntry, Exclusion, Run, names};
use crate::text::Bytes;
use crate::text::collections::{Map, Set};

/// Deeper than any real hierarchy, and shallow enough for the stack.
const DEEPEST_HIERARCHY: usize = 100;
/// For each class, the dump compares its jar with each earlier one. This product of classes and jars
/// takes it about half of its time limit.
const MOST_CLASSES_TIMES_JARS: usize = 10_000_000;

/// The name of a class, and its file.
type ClassFile<'a> = (&'a [u8], &'a Bytes);

pub struct Selection<'a> {
    loaded: &'a LoadedClasses,
    feature: u32,
    of_jdk: Set<&'a [u8]>,
    /// By the number of each jar, the loaded classes that it has, and its manifest's lines about packages.
    candidates: Map<usize, Vec<&'a [u8]>>,
    manifests: Map<usize, Bytes>,
    files: Map<&'a [u8], Bytes>,
    verdicts: Map<Bytes, Result<Traits, Exclusion>>,
}

impl<'a> Selection<'a> {
    pub fn new(loaded: &'a LoadedClasses, jars: &Jars, run: &Run) -> Self {
        let mut selection = Self {
            loaded,
            feature: run.program.feature,
            of_jdk: Set::default(),
            candidates: Map::default(),
            manifests: Map::default(),
            files: Map::default(),
            verdicts: Map::default(),
        };
        for (name, home) in &loaded.classes {
            match (home, jars.first.get(name)) {
                (FoundIn::Jdk, _) if class_list::can_name(name) => {
                    selection.of_jdk.insert(name);
                }
                (FoundIn::JarInJdkPackage, _) => {
                    selection.verdicts.insert(name.clone(), Err(Exclusion::JdkPackage));
                }
                (FoundIn::Jar, Some(&(jar, _))) => {
                    selection.candidates.entry(jar).or_default().push(name);
                }
                _ => {}
            }
        }
        selection.leave_out_whole_jars(jars, run);
        for (&number, classes) in &selection.candidates {
            if let Some((files, manifest)) = jars.read(number, classes) {
                selection.files.extend(files);
                selection.manifests.insert(number, manifest);
            }
        }
        let candidates = Vec::from_iter(selection.candidates());
        let conflicts = conflicts(&Names::of(candidates.iter().copied()), jars, run);
        for &(name, _) in &candidates {
            let hashes = [names::hash_of_package(name), names::hash_of_class(name)];
            let why = match &conflicts {
                None => Some(Exclusion::UnknownEntry),
                Some(_) if loaded.altered.contains(name) => Some(Exclusion::OtherBytes),
                Some(_) if !name.contains(&b'/') && !run.program.has_unnamed_main_class => {
                    Some(Exclusion::UnnamedPackage)
                }
                Some(conflicts) => hashes.iter().find_map(|hash| conflicts.get(hash).copied()),
            };
            selection.verdicts.extend(why.map(|why| (name.into(), Err(why))));
        }
        for (name, _) in candidates {
            let _ = selection.judge(name, 0);
        }
        selection
    }

    /// The switch opens all jars up to the last one with an archived class, so none is archived from behind a
    /// jar that must not be opened or passed over early.
    fn leave_out_whole_jars(&mut self, jars: &Jars, run: &Run) {
        let first_that_warns = run.class_path.iter().position(ClassPathEntry::may_warn);
        let first_absent =
            run.absent_jars.first().filter(|_| self.loaded.has_fetched_jar).map(|jar| jar.position);
        for (number, (position, _)) in jars.all.iter().enumerate() {
            if first_that_warns.is_some_and(|first| first <= *position) {
                self.leave_out_jar(number, Exclusion::BehindRepeatedAttribute);
            } else if first_absent.is_some_and(|first| first <= *position) {
                self.leave_out_jar(number, Exclusion::BehindFetchedJar);
            }
        }
        // Each stand-in also has its anchor.
        let counts = self.candidates.iter().map(|(&number, classes)| (number, classes.len() + 1));
        for number in jars_beyond_budget(counts.collect(), MOST_CLASSES_TIMES_JARS) {
            self.leave_out_jar(number, Exclusion::TooManyJars);
        }
    }

    fn leave_out_jar(&mut self, number: usize, why: Exclusion) {
        let classes = self.candidates.remove(&number).unwrap_or_default();
        self.verdicts.extend(classes.into_iter().map(|name| (name.into(), Err(why))));
    }

    /// Each class that could be archived, with the number of its jar.
    fn candidates(&self) -> impl Iterator<Item = (&'a [u8], usize)> {
        self.candidates
            .iter()
            .flat_map(|(&jar, classes)| classes.iter().map(move |&name| (name, jar)))
    }

    /// A class is fit if it suits an archive, and each of its supertypes is fit or the JDK's.
    fn judge(&mut self, name: &[u8], depth: usize) -> Result<Traits, Exclusion> {
        if let Some(&verdict) = self.verdicts.get(name) {
            return verdict;
        }
        let head = self.files.get(name).and_then(|file| ClassHead::parse(file));
        let head = head.filter(|head| {
            head.name == name && class_list::can_name(name) && depth < DEEPEST_HIERARCHY
        });
        let verdict = head.ok_or(Exclusion::Unsuitable).and_then(|head| {
            let mut traits = Traits::of(&head, self.feature).ok_or(Exclusion::Unsuitable)?;
            for supertype in head.supertypes() {
                if !(self.of_jdk.contains(supertype.as_slice()) && is_exported(supertype)) {
                    traits.inherit(
                        self.judge(supertype, depth + 1).map_err(|_| Exclusion::Supertype)?,
                    );
                }
            }
            Ok(traits)
        });
        if self.files.contains_key(name) {
            self.verdicts.insert(name.into(), verdict);
        }
        verdict
    }

    /// `None` unless the dump gets the class.
    fn listed(&self, name: &[u8]) -> Option<Traits> {
        if self.of_jdk.contains(name) {
            Some(Traits::default())
        } else {
            self.verdicts.get(name)?.ok()
        }
    }

    pub fn listed_classes(&self) -> impl Iterator<Item = &Bytes> {
        self.loaded.classes.iter().map(|(name, _)| name).filter(|name| self.listed(name).is_some())
    }

    /// The manifest and the classes, unless the jar has no class in the archive.
    pub fn files_of_stand_in(&self, jar: usize) -> Option<(&Bytes, Vec<ClassFile<'_>>)> {
        let chosen = self.candidates.get(&jar)?.iter().filter(|name| self.listed(name).is_some());
        let classes =
            Vec::from_iter(chosen.filter_map(|&name| Some((name, self.files.get(name)?))));
        if classes.is_empty() { None } else { Some((self.manifests.get(&jar)?, classes)) }
    }

    pub fn class_list(&self) -> Bytes {
        let is_safe = |line: &&Bytes| match Directive::parse(line) {
            Some(Directive::LambdaForm) => true,
            // The constants of a program's classes gain about 1%, and would need the care that lambdas get.
            Some(Directive::Constants(class)) => self.of_jdk.contains(class),
            Some(Directive::Lambda(lambda)) => {
                self.of_jdk.contains(lambda.caller) || self.can_resolve(&lambda)
            }
            None => false,
        };
        let lines = self.listed_classes().chain(self.loaded.directives.iter().filter(is_safe));
        lines.flat_map(|line| cat!(line, "\n")).collect()
    }

    /// Whether the dump finds all that it needs for a lambda, and runs no code of the program for it.
    fn can_resolve(&self, lambda: &Lambda) -> bool {
        let can_link = |class| self.listed(class).is_some_and(|traits| !traits.is_old);
        let runs_nothing =
            |class| self.listed(class).is_some_and(|traits| !traits.may_have_initialiser);
        let Some(caller) = self.linkage(lambda.caller) else { return false };
        // Without its host a lambda would join the wrong nest, and fail only when it is called.
        let Some(host) = self.linkage(caller.nest_host.unwrap_or(lambda.caller)) else {
            return false;
        };
        // A member that no run has loaded has no verdict, and no part in a lambda that a run has made.
        let is_left_out = |member: &&[u8]| self.verdicts.get(*member).is_some_and(Result::is_err);
        can_link(lambda.caller)
            && can_link(lambda.target)
            && !caller.has_dynamic_constant
            && !host.nest_members.iter().any(is_left_out)
            && lambda.interfaces.iter().all(|class| runs_nothing(class))
            && lambda.named.iter().all(|class| self.listed(class).is_some())
    }

    /// `None` unless the class is in a stand-in.
    fn linkage(&self, class: &[u8]) -> Option<Linkage<'_>> {
        self.listed(class)?;
        Linkage::parse(self.files.get(class)?)
    }

    pub fn names(&self) -> Names {
        Names::of(self.candidates().filter(|(name, _)| self.listed(name).is_some()))
    }

    pub fn left_out(&self) -> Vec<(u64, Exclusion)> {
        let hashed = |(name, verdict): (&Bytes, &Result<Traits, Exclusion>)| {
            Some((names::hash_of_class(name), verdict.err()?))
        };
        let mut all = Vec::from_iter(self.verdicts.iter().filter_map(hashed));
        all.sort_by_key(|&(hash, _)| hash);
        all
    }
}

/// `None` if one of the archive's own jars cannot be searched. A launch searches any other entry again.
fn conflicts(names: &Names, jars: &Jars, run: &Run) -> Option<Map<u64, Exclusion>> {
    let mut all = Map::default();
    for (position, entry) in run.class_path.iter().enumerate() {
        let next = jars.all.partition_point(|&(other, _)| other < position);
        let own = jars.all.get(next).filter(|&&(other, _)| other == position).map(|(_, jar)| jar);
        match names.conflicts_in(own.unwrap_or(entry), next, own.is_some()) {
            Ok(found) => {
                all.extend(found.into_iter().map(|conflict| (conflict.hash, conflict.why)))
            }
            Err(_) if own.is_some() => return None,
            Err(_) => {}
        }
    }
    Some(all)
}

/// Takes the number of each jar with its count of classes. The jars with the most classes stay.
fn jars_beyond_budget(mut jars: Vec<(usize, usize)>, most_classes_times_jars: usize) -> Vec<usize> {
    jars.sort_unstable_by_key(|&(number, classes)| (Reverse(classes), number));
    let mut all_classes = 0;
    let mut beyond = Vec::new();
    for (kept, (number, classes)) in (1..).zip(jars) {
        all_classes += classes;
        if all_classes.saturating_mul(kept) > most_classes_times_jars {
            beyond.push(number);
        }
    }
    beyond
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_jars_with_the_fewest_classes_are_left_out() {
        let jars = vec![(0, 5), (1, 90), (2, 5), (3, 1)];
        assert_eq!(jars_beyond_budget(jars.clone(), 404), [0; 0]);
        assert_eq!(jars_beyond_budget(jars.clone(), 403), [3]);
        assert_eq!(jars_beyond_budget(jars, 299), [2, 3]);
    }
}
