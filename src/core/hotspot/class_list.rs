//! The class list that `-Xshare:dump` reads: a class on each line, and *directives*, which start with
//! `@` and stand for lambdas, method handles and resolved constants.

use bstr::ByteSlice;

use crate::formats::classfile::{ClassHead, classes_in_descriptor};
use crate::release::{Release, Version};

/// The VM reads no longer line.
const LONGEST_LINE: usize = 4000;
/// Older classes need the old verifier.
const FIRST_LINKABLE_VERSION: u16 = 50;

/// What is true of a class if it is true of one of its supertypes. Of the JDK's, nothing is.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    pub may_have_initialiser: bool,
    /// The VM archives it only if nothing has made the VM link it.
    pub is_old: bool,
}

impl Traits {
    /// `None` if the class does not suit an archive. An archived class is not parsed again, so it
    /// would load without `--enable-preview`. One that is too old would fail the whole dump.
    pub fn of(head: &ClassHead, feature: u32) -> Option<Self> {
        let start = &Release::of(Version::latest(feature))?.start;
        (!head.uses_preview && head.major_version >= start.oldest_class_version).then_some(Self {
            may_have_initialiser: head.may_have_initialiser,
            is_old: head.major_version < FIRST_LINKABLE_VERSION,
        })
    }

    pub fn inherit(&mut self, supertype: Self) {
        self.may_have_initialiser |= supertype.may_have_initialiser;
        self.is_old |= supertype.is_old;
    }
}

/// A class list has no way to quote, and the name of a file beyond ASCII depends on the locale.
pub fn can_name(class: &[u8]) -> bool {
    let is_plain = |byte: &u8| byte.is_ascii_graphic() && !b"#@\\".contains(byte);
    !class.is_empty() && class.len() < 1024 && class.iter().all(is_plain)
}

#[derive(Debug, PartialEq)]
pub enum Directive<'a> {
    /// Code for method handles, which names no class.
    LambdaForm,
    /// Constants of this class that a run has resolved.
    Constants(&'a [u8]),
    Lambda(Lambda<'a>),
}

/// To archive a lambda, the dump resolves it against the dump's own class path. That links its
/// caller and its target, and initialises any of its interfaces that has a default method.
#[derive(Debug, PartialEq)]
pub struct Lambda<'a> {
    pub caller: &'a [u8],
    /// The class of the method that it runs.
    pub target: &'a [u8],
    pub interfaces: Vec<&'a [u8]>,
    /// The classes in its descriptors.
    pub named: Vec<&'a [u8]>,
}

impl<'a> Directive<'a> {
    /// `None` for any line that we do not know in full.
    pub fn parse(line: &'a [u8]) -> Option<Self> {
        let words = Vec::from_iter(line.split_str(" "));
        match words[..] {
            _ if line.len() > LONGEST_LINE => None,
            [b"@lambda-form-invoker", ..] => Some(Self::LambdaForm),
            [b"@cp", class, ..] => Some(Self::Constants(class)),
            // Flags, further interfaces and bridges may follow.
            [
                b"@lambda-proxy",
                caller,
                _name,
                factory,
                _,
                _kind,
                target,
                _method,
                _,
                _,
                ref further @ ..,
            ] => {
                let (_, interface) = factory.rsplit_once_str(")L")?;
                let is_descriptor = |word: &&[u8]| word.starts_with(b"(");
                let is_class =
                    |word: &&[u8]| !is_descriptor(word) && !word.iter().all(u8::is_ascii_digit);
                let mut interfaces = vec![interface.strip_suffix(b";")?];
                interfaces.extend(further.iter().copied().filter(is_class));
                let descriptors = words.iter().copied().filter(is_descriptor);
                let named = descriptors.flat_map(classes_in_descriptor).collect();
                Some(Self::Lambda(Lambda { caller, target, interfaces, named }))
            }
            _ => None,
        }
    }
}
