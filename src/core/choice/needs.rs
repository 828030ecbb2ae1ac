//! What a command line needs of a JDK, before any has judged its options.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use crate::cat;
use crate::command::classify::{Kind, ValueOption, leading};
use crate::command::vm_options::CLASS_PATH;
use crate::command::wildcards;
use crate::formats::class_path::{self, Element, Jar};
use crate::formats::classfile::{self, ClassHead};
use crate::formats::jar;
use crate::os::{self, paths};
use crate::release::{NEWEST, option_history};
use crate::text::{Bytes, BytesExt};

pub struct MainClass {
    pub head: ClassHead,
    /// The jar or folder that holds it.
    pub place: PathBuf,
}

/// Whether a release loads `class`, and takes the `options`.
pub fn are_met(feature: u32, class: Option<&ClassHead>, options: &[Bytes]) -> bool {
    let loads = |head: &ClassHead| {
        head.needs_java() == feature || head.needs_java() < feature && !head.uses_preview
    };
    let takes = |option: &Bytes| {
        option_history::too_old(option, feature).is_none()
            && option_history::too_new(option, feature).is_none()
    };
    class.is_none_or(loads) && options.iter().all(takes)
}

/// The options among the arguments of `java` that a release might refuse.
pub fn decisive_options(args: &[Bytes], has_modern_syntax: bool) -> Vec<Bytes> {
    let tokens = leading(args, &NEWEST.syntax).filter(|token| token.kind != Kind::Operand);
    let mut options = Vec::from_iter(tokens.map(|token| token.text.to_vec()));
    if options.iter().any(|option| option == b"-XX:+IgnoreUnrecognizedVMOptions") {
        return Vec::new();
    }
    let is_taught_to_8 = |option: &Bytes| {
        option_history::too_new(option, 8).is_some_and(|added| added.is_modern_syntax)
    };
    options.retain(|option| !(has_modern_syntax && is_taught_to_8(option)));
    options
}

/// A jar's `Class-Path`, or else the class if the jar has it.
enum Searched {
    Leads(Bytes),
    Has(Bytes),
}

impl Jar for Searched {
    fn class_path(&self) -> &[u8] {
        if let Self::Leads(urls) = self { urls } else { &[] }
    }
}

/// `args` are those of `java`. A module or a source file has none for us.
pub fn main_class(args: &[Bytes]) -> Option<MainClass> {
    let mut is_jar = false;
    let mut stated = os::env::get("CLASSPATH");
    for token in leading(args, &NEWEST.syntax) {
        match token.kind {
            Kind::Jar => is_jar = true,
            Kind::Value { option: ValueOption::ClassPath, inline } => {
                stated = inline.or(token.next_as_value).map(Bytes::from)
            }
            Kind::Value { option: ValueOption::MainModule | ValueOption::Source, .. }
            | Kind::Query(_) => return None,
            Kind::Operand if is_jar => {
                return find(
                    jar::open(token.text).ok()?.manifest().ok()?.get("Main-Class")?.trim_ascii(),
                    token.text,
                );
            }
            Kind::Operand => {
                return find(token.text, &wildcards::expand(&stated.unwrap_or_default(), false));
            }
            _ => stated = token.text.after_prefix(CLASS_PATH).map(Bytes::from).or(stated),
        }
    }
    None
}

/// Opens no jar behind the one that has the class.
fn find(class: &[u8], class_path: &[u8]) -> Option<MainClass> {
    let file = cat!(class.replace(".", "/"), ".class");
    let is_found = Cell::new(false);
    let open = |path: &Path, _: &_| {
        let archive = jar::open(&paths::to_bytes(path)).ok().filter(|_| !is_found.get())?;
        let content = archive.read_named(&file, classfile::MOST_BYTES);
        is_found.set(content.is_some());
        Some(content.map_or_else(
            || Searched::Leads(archive.manifest().unwrap_or_default().class_path()),
            Searched::Has,
        ))
    };
    let mut places = paths::split_list(class_path)
        .flat_map(|entry| class_path::resolve(entry, Path::new(""), open));
    let (content, place) = places.find_map(|place| match place {
        Element::Folder(folder, _) => Some((classfile::read(&cat!(folder, "/", file))?, folder)),
        Element::Jar(jar, Searched::Has(content)) => Some((content, jar)),
        Element::Jar(..) | Element::Absent(_) | Element::Unknown(_) => None,
    })?;
    Some(MainClass { head: ClassHead::parse(&content)?, place })
}
