//! The command line as it was typed, for a launcher that will expand it once more.

use crate::text::Bytes;

#[derive(Clone, Debug, Default)]
pub struct Typed {
    /// The note on `JDK_JAVA_OPTIONS`, if it has been held back until the JDK is chosen.
    pub note: Option<Bytes>,
    /// So many of the final arguments, at the front, are from that variable.
    pub(super) from_variable: usize,
    /// The arguments that were replaced.
    pub(super) replaced: Vec<Replaced>,
}

#[derive(Clone, Debug)]
pub(super) struct Replaced {
    pub arg: Bytes,
    /// The final arguments that stand for it.
    pub words: std::ops::Range<usize>,
    /// It names a pipe, which has been read to its end.
    pub is_spent: bool,
}

impl Typed {
    /// `args` without what the variable has added. A launcher that `expands` gets the names of argument
    /// files back, whose content may be too long for the kernel. Another gets their words.
    pub fn for_other_launcher(&self, args: &[Bytes], expands: bool) -> Vec<Bytes> {
        let mut next = self.from_variable;
        let mut all = Vec::new();
        let part = |range| args.get(range).unwrap_or_default();
        for Replaced { arg, words, is_spent } in self.replaced.iter().filter(|_| expands) {
            all.extend_from_slice(part(next..words.start));
            if *is_spent {
                all.extend_from_slice(part(words.clone()));
            } else {
                all.push(arg.clone());
            }
            next = words.end;
        }
        all.extend_from_slice(part(next..args.len()));
        all
    }
}
