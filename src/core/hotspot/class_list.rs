//! The class list that `-Xshare:dump` reads: a class on each line, and *directives*, which start with
//! `@` and stand for lambdas, method handles and resolved constants.

use bstr::ByteSlice;

use crate::formats::classfile::ClassHead;
use crate::release::StartUp;

/// The VM reads no longer line.
const LONGEST_LINE: usize = 4000;
/// Older classes need the old verifier, and the VM archives them only if it has not linked them.
const FIRST_LINKABLE_VERSION: u16 = 50;

/// What is true of a class if it is true of one of its supertypes. Of the JDK's, nothing is.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    may_have_initialiser: bool,
    is_old: bool,
}

impl Traits {
    /// `None` if the class does not suit an archive. An archived class is not parsed again, so it
    /// would load without `--enable-preview`. One that is too old would fail the whole dump.
    pub fn of(head: &ClassHead, start: &StartUp) -> Option<Self> {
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

/// To archive a lambda, the VM makes its class and initialises that, and with it any interface that
/// has a default method. Resolving anything in a class links it. `listed` knows the list's classes.
pub fn is_safe(directive: &[u8], listed: impl Fn(&[u8]) -> Option<Traits>) -> bool {
    let may_link = |class| listed(class).is_some_and(|traits| !traits.is_old);
    let runs_nothing = |class| listed(class).is_some_and(|traits| !traits.may_have_initialiser);
    match directive.split_str(" ").collect::<Vec<_>>().as_slice() {
        _ if directive.len() > LONGEST_LINE => false,
        [b"@lambda-form-invoker", ..] => true,
        [b"@cp", class, ..] => may_link(class),
        // Six words describe the lambda's method. Flags, further interfaces and bridges may follow.
        [b"@lambda-proxy", class, _name, factory, _, _, _, _, _, _, further @ ..] => {
            let interface =
                factory.rsplit_once_str(")L").and_then(|(_, name)| name.strip_suffix(b";"));
            let is_class =
                |word: &&&[u8]| !word.starts_with(b"(") && !word.iter().all(u8::is_ascii_digit);
            may_link(class)
                && interface.is_some_and(runs_nothing)
                && further.iter().filter(is_class).all(|class| runs_nothing(class))
        }
        _ => false,
    }
}
