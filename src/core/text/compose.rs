//! Building byte strings from text, bytes, paths and numbers. `format!` would need UTF-8.

use bstr::ByteSlice;

use crate::text::Bytes;

/// Joins pieces into [`Bytes`].
#[macro_export]
macro_rules! cat {
    ($($piece:expr),+ $(,)?) => {{
        use $crate::text::compose::Piece as _;
        let mut joined = $crate::text::Bytes::new();
        $($piece.append_to(&mut joined);)+
        joined
    }};
}

/// Like `format!`, but for bytes: each `{}` takes the next piece as it is. The template can only
/// be a literal, and a wrong number of pieces does not compile.
#[macro_export]
macro_rules! message {
    ($template:literal $(,)?) => {{
        const { assert!($crate::text::compose::count_gaps($template) == 0) };
        $crate::text::Bytes::from($template)
    }};
    ($template:literal, $($piece:expr),+ $(,)?) => {{
        use $crate::text::compose::{Piece as _, Template, count_gaps};
        const { assert!(count_gaps($template) == [$(stringify!($piece)),+].len()) };
        let mut template = Template::new($template);
        $($piece.append_to(template.next_gap());)+
        template.finish()
    }};
}

/// A [`message!`] that is being filled in.
pub struct Template {
    filled: Bytes,
    rest: &'static [u8],
}

impl Template {
    pub fn new(text: &'static str) -> Self {
        Self { filled: Bytes::new(), rest: text.as_bytes() }
    }

    /// The text up to the next `{}`, for its piece to be appended.
    pub fn next_gap(&mut self) -> &mut Bytes {
        let (before, rest) = self.rest.split_once_str("{}").unwrap_or((self.rest, &[]));
        self.filled.extend_from_slice(before);
        self.rest = rest;
        &mut self.filled
    }

    pub fn finish(mut self) -> Bytes {
        self.filled.extend_from_slice(self.rest);
        self.filled
    }
}

pub const fn count_gaps(template: &str) -> usize {
    let mut rest = template.as_bytes();
    let mut count = 0;
    while let [first, tail @ ..] = rest {
        count += matches!((first, tail), (b'{', [b'}', ..])) as usize;
        rest = tail;
    }
    count
}

/// Something that [`cat!`] and [`message!`] can take.
pub trait Piece {
    fn append_to(&self, out: &mut Bytes);
}

impl Piece for [u8] {
    fn append_to(&self, out: &mut Bytes) {
        out.extend_from_slice(self);
    }
}

impl Piece for str {
    fn append_to(&self, out: &mut Bytes) {
        out.extend_from_slice(self.as_bytes());
    }
}

macro_rules! displayed_pieces {
    ($($kind:ty),+) => {$(
        impl Piece for $kind {
            fn append_to(&self, out: &mut Bytes) {
                self.to_string().append_to(out);
            }
        }
    )+};
}
displayed_pieces!(bool, i32, u32, u64, u128, usize);

#[cfg(test)]
mod tests {
    #[test]
    fn a_piece_is_never_read_as_a_template() {
        assert_eq!(message!("{}: {} and {}.", b"{}\xff", "%s", 7), b"{}\xff: %s and 7.");
    }
}
