//! Which of a profile's classes go into the stand-ins. The dump can archive no others.

use super::jars::Jars;
use super::profile::{FoundIn, Profile};
use crate::cat;
use crate::formats::classfile::{ClassHead, Linkage};
use crate::hotspot::class_list::{self, Directive, Lambda, Traits};
use crate::hotspot::is_exported;
use crate::release::StartUp;
use crate::start::names::{self, Names};
use crate::start::places::Place;
use crate::start::reasons::Exclusion;
use crate::start::record::Request;
use crate::text::Bytes;
use crate::text::collections::{Map, Set};

/// Deeper than any real hierarchy, and shallow enough for the stack.
const DEEPEST_HIERARCHY: usize = 100;

pub struct Selection<'a> {
    profile: &'a Profile,
    jars: &'a Jars,
    start: &'a StartUp,
    of_jdk: Set<&'a [u8]>,
    /// The files of the classes that the records have, and for each jar its packages' manifest.
    files: Map<&'a [u8], Bytes>,
    pub manifests: Map<usize, Bytes>,
    verdicts: Map<Bytes, Result<Traits, Exclusion>>,
}

impl<'a> Selection<'a> {
    pub fn new(
        profile: &'a Profile,
        jars: &'a Jars,
        request: &Request,
        start: &'a StartUp,
    ) -> Self {
        let at_home = |wanted| {
            let classes = profile.classes.iter().filter(move |(_, home)| *home == wanted);
            classes.map(|(name, _)| name.as_slice())
        };
        let (files, manifests, verdicts) = Default::default();
        let of_jdk = at_home(FoundIn::Jdk).filter(|name| class_list::can_name(name)).collect();
        let mut selection = Self { profile, jars, start, of_jdk, files, manifests, verdicts };
        let candidates: Vec<_> =
            at_home(FoundIn::Jar).filter_map(|name| Some((name, jars.find(name)?.0))).collect();
        selection.read(&candidates);

        let conflicts = conflicts(&Names::of(candidates.iter().copied()), jars, &request.places);
        let refused = candidates.iter().filter_map(|&(name, _)| {
            let hashes = [names::hash_of_package(name), names::hash_of_class(name)];
            let why = hashes.iter().find_map(|hash| {
                conflicts.as_ref().map_or(Some(&Exclusion::UnknownPlace), |all| all.get(hash))
            });
            Some((
                name,
                why.copied().or(profile.altered.contains(name).then_some(Exclusion::OtherBytes))?,
            ))
        });
        let refused = refused
            .chain(at_home(FoundIn::JarInJdkPackage).map(|name| (name, Exclusion::JdkPackage)));
        selection.verdicts.extend(refused.map(|(name, why)| (name.into(), Err(why))));
        for &(name, _) in &candidates {
            if !name.contains(&b'/') && !request.recipe.family.has_unnamed_main_class() {
                selection.verdicts.insert(name.into(), Err(Exclusion::UnnamedPackage));
            }
        }
        for (name, _) in candidates {
            let _ = selection.judge(name, 0);
        }
        selection
    }

    fn read(&mut self, candidates: &[(&'a [u8], usize)]) {
        let mut by_jar: Map<usize, Vec<_>> = Map::default();
        candidates.iter().for_each(|&(name, jar)| by_jar.entry(jar).or_default().push(name));
        for (number, classes) in by_jar {
            if let Some((files, manifest)) = self.jars.contents(number, &classes) {
                self.files.extend(files);
                self.manifests.insert(number, manifest);
            }
        }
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
            let mut traits = Traits::of(&head, self.start).ok_or(Exclusion::Unsuitable)?;
            for supertype in head.supertypes() {
                if !(self.of_jdk.contains(supertype.as_slice()) && is_exported(supertype)) {
                    traits.inherit(
                        self.judge(supertype, depth + 1).map_err(|_| Exclusion::Supertype)?,
                    );
                }
            }
            Ok(traits)
        });
        if self.jars.find(name).is_some() {
            self.verdicts.insert(name.into(), verdict);
        }
        verdict
    }

    fn listed(&self, name: &[u8]) -> Option<Traits> {
        if self.of_jdk.contains(name) {
            Some(Traits::default())
        } else {
            self.verdicts.get(name)?.ok()
        }
    }

    /// The chosen classes of the jars, each with its jar's number and its file.
    pub fn classes(&self) -> impl Iterator<Item = (&[u8], usize, &Bytes)> {
        self.profile.classes.iter().filter(|(_, home)| *home == FoundIn::Jar).filter_map(
            |(name, _)| {
                self.verdicts.get(name)?.ok()?;
                Some((name.as_slice(), self.jars.find(name)?.0, self.files.get(name.as_slice())?))
            },
        )
    }

    pub fn class_list(&self) -> Bytes {
        let classes = self
            .profile
            .classes
            .iter()
            .map(|(name, _)| name)
            .filter(|name| self.listed(name).is_some());
        let is_safe = |line: &&Bytes| match Directive::parse(line) {
            Some(Directive::LambdaForm) => true,
            // Those of a program's classes gain about 1%, and would need the care that lambdas get.
            Some(Directive::Constants(class)) => self.of_jdk.contains(class),
            Some(Directive::Lambda(lambda)) => self.can_resolve(&lambda),
            None => false,
        };
        classes
            .chain(self.profile.directives.iter().filter(is_safe))
            .flat_map(|line| cat!(line, "\n"))
            .collect()
    }

    /// Whether the dump finds all that it needs for a lambda, and runs no code of the program for it.
    fn can_resolve(&self, lambda: &Lambda) -> bool {
        let can_link = |class| self.listed(class).is_some_and(|traits| !traits.is_old);
        let runs_nothing =
            |class| self.listed(class).is_some_and(|traits| !traits.may_have_initialiser);
        self.of_jdk.contains(lambda.caller)
            || can_link(lambda.caller)
                && can_link(lambda.target)
                && lambda.interfaces.iter().all(|class| runs_nothing(class))
                && lambda.named.iter().all(|class| self.listed(class).is_some())
                && self.linkage(lambda.caller).is_some_and(|caller| {
                    !caller.has_dynamic_constant
                        && self.has_nest(caller.nest_host.unwrap_or(lambda.caller))
                })
    }

    /// Without its host a lambda would join the wrong nest, and fail only when it is called. A member
    /// that no run has loaded has no verdict, and no part in a lambda that a run has made.
    fn has_nest(&self, host: &[u8]) -> bool {
        let is_left_out = |member: &&[u8]| self.verdicts.get(*member).is_some_and(Result::is_err);
        self.linkage(host).is_some_and(|host| !host.nest_members.iter().any(is_left_out))
    }

    /// `None` unless the class is in a stand-in.
    fn linkage(&self, class: &[u8]) -> Option<Linkage<'_>> {
        self.listed(class)?;
        Linkage::parse(self.files.get(class)?)
    }

    pub fn names(&self) -> Names {
        Names::of(self.classes().map(|(name, jar, _)| (name, jar)))
    }

    pub fn left_out(&self) -> Vec<(u64, Exclusion)> {
        let verdicts = self.verdicts.iter();
        let mut all = verdicts
            .filter_map(|(name, verdict)| Some((names::hash_of_class(name), verdict.err()?)))
            .collect();
        all.sort_by_key(|&(hash, _)| hash);
        all
    }
}

/// `None` if one of the archive's own jars cannot be searched. A launch searches any other place again.
fn conflicts(names: &Names, jars: &Jars, places: &[Place]) -> Option<Map<u64, Exclusion>> {
    let mut all = Map::default();
    for (index, place) in places.iter().enumerate() {
        let (next, own) = jars.next_from(index);
        match names.conflicts_in(own.unwrap_or(place), next, own.is_some()) {
            Ok(found) => {
                all.extend(found.into_iter().map(|conflict| (conflict.hash, conflict.why)))
            }
            Err(_) if own.is_some() => return None,
            Err(_) => {}
        }
    }
    Some(all)
}
