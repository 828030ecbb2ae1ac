//! The format of the cache's own files: numbers and counted texts, after a digest of them all.

use std::path::{Path, PathBuf};

use crate::cat;
use crate::os::{ToPath, paths};
use crate::text::Bytes;
pub use crate::text::collections::digest;

#[derive(Default)]
pub struct Encoder(Bytes);

impl Encoder {
    pub fn digest(&mut self, digest: u128) {
        self.0.extend(digest.to_le_bytes());
    }

    pub fn number(&mut self, number: u32) {
        self.0.extend(number.to_le_bytes());
    }

    pub fn flag(&mut self, flag: bool) {
        self.0.push(flag.into());
    }

    pub fn text(&mut self, text: &[u8]) {
        self.count(text.len());
        self.0.extend(text);
    }

    pub fn path(&mut self, path: &Path) {
        self.text(&paths::to_bytes(path));
    }

    pub fn list<T>(&mut self, items: &[T], encode: impl Fn(&T, &mut Self)) {
        self.count(items.len());
        for item in items {
            encode(item, self);
        }
    }

    pub fn texts(&mut self, texts: &[Bytes]) {
        self.list(texts, |text, out| out.text(text));
    }

    pub fn digests(&mut self, digests: &[u128]) {
        self.list(digests, |&digest, out| out.digest(digest));
    }

    pub fn finish(self) -> Bytes {
        cat!(digest(&self.0).to_le_bytes(), self.0)
    }

    fn count(&mut self, count: usize) {
        self.number(u32::try_from(count).unwrap_or(u32::MAX));
    }
}

pub struct Decoder<'a>(&'a [u8]);

impl<'a> Decoder<'a> {
    /// `None` if the file is damaged.
    pub fn new(encoded: &'a [u8]) -> Option<Self> {
        let mut decoder = Self(encoded);
        let stated = decoder.digest()?;
        (stated == digest(decoder.0)).then_some(decoder)
    }

    pub fn digest(&mut self) -> Option<u128> {
        self.take().map(u128::from_le_bytes)
    }

    pub fn number(&mut self) -> Option<u32> {
        self.take().map(u32::from_le_bytes)
    }

    pub fn flag(&mut self) -> Option<bool> {
        self.take().map(|[byte]| byte != 0)
    }

    pub fn text(&mut self) -> Option<Bytes> {
        let length = self.number()? as usize;
        self.0.split_off(..length).map(<[u8]>::to_vec)
    }

    pub fn path(&mut self) -> Option<PathBuf> {
        Some(self.text()?.to_path())
    }

    pub fn list<T>(&mut self, decode: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.number()?).map(|_| decode(self)).collect()
    }

    pub fn texts(&mut self) -> Option<Vec<Bytes>> {
        self.list(Self::text)
    }

    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_was_written_is_read_and_any_damage_is_seen() {
        let texts = [Bytes::new(), b"a\0\xff".to_vec()];
        let mut encoder = Encoder::default();
        encoder.texts(&texts);
        let encoded = encoder.finish();
        assert_eq!(Decoder::new(&encoded).unwrap().texts().unwrap(), texts);
        for index in 0..encoded.len() {
            let mut damaged = encoded.clone();
            damaged[index] ^= 1;
            assert!(Decoder::new(&damaged).is_none() && Decoder::new(&encoded[..index]).is_none());
        }
    }
}
