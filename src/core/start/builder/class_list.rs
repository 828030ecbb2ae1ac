//! Writing the class list that `-Xshare:dump` reads.
//!
//! Each class has a line with a number. A class of the program's own loaders also names its jar
//! and the numbers of its supertypes, and one wrong line of that kind fails the whole dump.

use bstr::ByteSlice;

use super::other_loaders::OtherClasses;
use super::profile::{Origin, Profile};
use super::vetting::Vetting;
use crate::cat;
use crate::formats::classfile;
use crate::release::StartUp;
use crate::text::Bytes;
use crate::text::collections::{Map, Set};

/// How much an archive holds. Each scope includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Scope {
    JdkOnly,
    /// The class path, without its lambdas.
    ApplicationClasses,
    Application,
    OtherLoaders,
}

/// Deeper than any real hierarchy, and shallow enough for the stack.
const DEEPEST_HIERARCHY: usize = 100;
/// The VM reads no longer line.
const LONGEST_LINE: usize = 4000;

/// Older classes need the old verifier, and the VM archives them only if it has not linked them.
const FIRST_LINKABLE_VERSION: u16 = 50;

#[derive(Clone, Copy)]
struct Listed {
    id: usize,
    traits: Traits,
}

/// What is true of a class if it is true of one of its supertypes.
#[derive(Clone, Copy, Default)]
struct Traits {
    /// It may have a static initialiser that is not the JDK's.
    may_run_user_code: bool,
    is_old: bool,
}

pub struct ClassList<'a> {
    profile: &'a Profile,
    vetting: &'a Vetting<'a>,
    start: &'a StartUp,
    scope: Scope,
    /// Classes of the application that an earlier attempt has shown to be unfit.
    excluded: &'a Set<Bytes>,
    other_classes: &'a OtherClasses,
    /// The classes that have been decided on; `None` for those left out.
    built_in: Map<Bytes, Option<Listed>>,
    others: Map<Bytes, Option<Listed>>,
    count: usize,
    text: Bytes,
}

impl<'a> ClassList<'a> {
    pub fn write(
        profile: &'a Profile,
        vetting: &'a Vetting,
        other_classes: &'a OtherClasses,
        start: &'a StartUp,
        scope: Scope,
        excluded: &'a Set<Bytes>,
    ) -> Bytes {
        let mut list = Self {
            profile,
            vetting,
            start,
            scope,
            excluded,
            other_classes,
            built_in: Map::default(),
            others: Map::default(),
            count: 0,
            text: Bytes::new(),
        };
        list.add_all();
        list.text
    }

    fn add_all(&mut self) {
        self.add_built_in(b"java/lang/Object", 0);
        for class in &self.profile.classes {
            match class.origin {
                Origin::Jdk | Origin::Application(_) => self.add_built_in(&class.name, 0),
                Origin::OtherLoader(_) => self.add_other(&class.name, 0),
            };
        }
        for directive in &self.profile.directives {
            if directive.len() < LONGEST_LINE && self.is_safe(directive) {
                self.text.extend(cat!(directive, "\n"));
            }
        }
    }

    /// Lists a class of the JDK or the application after its supertypes, unless it is unfit.
    fn add_built_in(&mut self, name: &[u8], depth: usize) -> Option<Listed> {
        if let Some(&decided) = self.built_in.get(name) {
            return decided;
        }
        self.built_in.insert(name.into(), None);
        let traits = if self.profile.has_jdk_class(name) {
            Traits::default()
        } else {
            self.add_supertypes_in_application(name, depth)?
        };
        let listed = self.add_line(name, b"", traits);
        self.built_in.insert(name.into(), Some(listed));
        Some(listed)
    }

    fn add_supertypes_in_application(&mut self, name: &[u8], depth: usize) -> Option<Traits> {
        if self.scope == Scope::JdkOnly || depth > DEEPEST_HIERARCHY || self.excluded.contains(name)
        {
            return None;
        }
        let head = self.vetting.approve(name)?;
        let mut traits = Traits {
            may_run_user_code: head.may_have_initialiser,
            is_old: head.major_version < FIRST_LINKABLE_VERSION,
        };
        for supertype in head.supertypes() {
            let inherited = self.add_built_in(supertype, depth + 1)?.traits;
            traits.may_run_user_code |= inherited.may_run_user_code;
            traits.is_old |= inherited.is_old;
        }
        Some(traits)
    }

    fn add_other(&mut self, name: &[u8], depth: usize) -> Option<Listed> {
        if let Some(&decided) = self.others.get(name) {
            return decided;
        }
        if self.scope < Scope::OtherLoaders || depth > DEEPEST_HIERARCHY {
            return None;
        }
        self.others.insert(name.into(), None);
        let (jar, head) = (&self.other_classes.jar, self.other_classes.heads.get(name)?);
        let mut ids = Vec::new();
        for supertype in head.supertypes() {
            // A wrong guess at the loader only makes the VM pass over the archived class.
            let listed = match self.add_other(supertype, depth + 1) {
                Some(listed) => listed,
                None => self.add_built_in(supertype, 0)?,
            };
            ids.push(cat!(" ", listed.id));
        }
        let (superclass, interfaces) = ids.split_first()?;
        let label = if interfaces.is_empty() { "" } else { " interfaces:" };
        let details = cat!(" super:", superclass, label, interfaces.concat(), " source: ", jar);
        if name.len() + details.len() > LONGEST_LINE {
            return None;
        }
        let listed = self.add_line(name, &details, Traits::default());
        self.others.insert(name.into(), Some(listed));
        Some(listed)
    }

    fn add_line(&mut self, name: &[u8], details: &[u8], traits: Traits) -> Listed {
        let id = self.count;
        self.count += 1;
        if self.start.archives_application {
            self.text.extend(cat!(name, " id: ", id, details, "\n"));
        } else {
            self.text.extend(cat!(name, "\n"));
        }
        Listed { id, traits }
    }

    /// To archive a lambda, the VM makes its class and initialises that, and with it any interface
    /// that has a default method.
    fn is_safe(&self, directive: &[u8]) -> bool {
        let words: Vec<_> = directive.split_str(" ").collect();
        match words.as_slice() {
            [b"@lambda-form-invoker", ..] => true,
            [b"@cp", class, ..] => self.may_resolve_in(class),
            [b"@lambda-proxy", class, _method, signature, rest @ ..] => {
                let interface =
                    signature.rsplit_once_str(")L").and_then(|(_, name)| name.strip_suffix(b";"));
                let names_unlisted_class = [signature].into_iter().chain(rest).any(|word| {
                    classes_in(word)
                        .any(|name| self.vetting.is_in_a_jar(name) && self.listed(name).is_none())
                });
                // To find one lambda of a class, the VM loads the types of its others.
                self.may_resolve_in(class)
                    && !names_unlisted_class
                    && !self.vetting.mentions_any(class, self.excluded)
                    && interface
                        .and_then(|name| self.listed(name))
                        .is_some_and(|listed| !listed.traits.may_run_user_code)
            }
            _ => false,
        }
    }

    /// Resolving anything in a class links it.
    fn may_resolve_in(&self, class: &[u8]) -> bool {
        self.listed(class).is_some_and(|listed| !listed.traits.is_old)
            && (self.scope >= Scope::Application || self.profile.has_jdk_class(class))
    }

    fn listed(&self, class: &[u8]) -> Option<Listed> {
        *self.built_in.get(class)?
    }
}

/// The classes that a word names: it is a class itself, or a method's signature.
fn classes_in(word: &[u8]) -> impl Iterator<Item = &[u8]> {
    classfile::classes_in_descriptor(word).chain([word])
}
