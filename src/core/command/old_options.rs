//! Translating options from earlier releases.

use crate::release::{OldOption, Rewrite, Syntax, Warning};
use crate::text::{Bytes, BytesExt};
use crate::{cat, message};

pub struct Translation {
    /// What the VM receives.
    pub option: Option<Bytes>,
    pub warning: Option<Bytes>,
}

/// An option that is not an old one stays as it is.
pub fn translate(arg: &[u8], syntax: &Syntax) -> Translation {
    let mut known = syntax.old_options.iter().copied().flatten();
    known
        .find_map(|old| apply(old, arg))
        .unwrap_or_else(|| Translation { option: Some(arg.to_vec()), warning: None })
}

fn apply(old: &OldOption, arg: &[u8]) -> Option<Translation> {
    let rest = arg.after_prefix(old.name)?;
    let option = match old.rewrite {
        Rewrite::To(_) | Rewrite::Drop if !rest.is_empty() => return None,
        Rewrite::To(option) => Some(option.into()),
        Rewrite::Drop | Rewrite::DropAll => None,
        Rewrite::InsertX => Some(cat!("-X", arg.get(1..)?)),
        Rewrite::Profiler => {
            Some(cat!("-Xrunhprof:cpu=old,file=", rest.get(1..).unwrap_or(b"java.prof")))
        }
    };
    let warning = old.warning.map(|warning| {
        let state = match warning {
            Warning::Deprecated => "deprecated and may be removed in a future release",
            Warning::Unsupported => "no longer supported",
        };
        message!("Warning: {} option is {}.", old.name, state)
    });
    Some(Translation { option, warning })
}
