//! Walking a zip's central directory, and reading an entry.

use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use super::end_record::{DIRECTORY_SIGNATURE, Directory, Zip64Oddity, find_directory};
use super::source::{Source, field};
use super::{JarError, Manifest};
use crate::formats::limits;
use crate::text::Bytes;

const MANIFEST_NAME: &[u8] = b"META-INF/MANIFEST.MF";
const LOCAL_SIGNATURE: &[u8] = b"PK\x03\x04";
const LOCAL_HEADER_SIZE: usize = 30;
const DIRECTORY_HEADER_SIZE: usize = 46;
/// Holds the longest possible directory record.
const WINDOW_SIZE: usize = 256 << 10;
const STORED: u16 = 0;
const DEFLATED: u16 = 8;

pub struct ZipFile<S> {
    source: S,
    length: u64,
    directory: Directory,
}

#[derive(Clone, Copy, Debug)]
pub struct ZipEntry {
    method: u16,
    compressed_size: u64,
    pub size: u64,
    /// The CRC-32 that the directory states.
    pub checksum: u32,
    stated_offset: u64,
}

/// One record of the central directory.
pub struct DirectoryRecord<'a> {
    header: &'a [u8],
    pub name: &'a [u8],
    extra: &'a [u8],
}

impl<S: Source> ZipFile<S> {
    pub fn new(source: S) -> Result<Self, JarError> {
        Ok(Self { directory: find_directory(&source)?, length: source.length()?, source })
    }

    pub fn oddity(&self) -> Option<Zip64Oddity> {
        self.directory.oddity
    }

    /// Visits records for as long as they bear the signature; the stated count is not trusted.
    pub fn for_each(&self, mut visit: impl FnMut(&DirectoryRecord)) -> Result<(), JarError> {
        let mut position = self.directory.start;
        while position < self.directory.end {
            let wanted = (self.length - position).min(WINDOW_SIZE as u64);
            let window = self.source.bytes_at(position, wanted as usize)?;
            let mut rest = window.as_slice();
            while let Some((record, after)) = DirectoryRecord::split(rest) {
                visit(&record);
                rest = after;
            }
            if rest.len() == window.len() {
                break;
            }
            position += (window.len() - rest.len()) as u64;
        }
        Ok(())
    }

    /// The last entry with this name, which is the one that Java reads.
    pub fn find(&self, name: &[u8]) -> Result<Option<ZipEntry>, JarError> {
        let mut found = None;
        self.for_each(|record| {
            if record.name == name {
                found = Some(record.entry());
            }
        })?;
        Ok(found)
    }

    /// Up to `most` bytes of the entry with this name, if there is one that can be read.
    pub fn read_named(&self, name: &[u8], most: u64) -> Option<Bytes> {
        let Ok(Some(entry)) = self.find(name) else { return None };
        self.read(entry, most).ok()
    }

    /// The manifest, if all of its main section is well-formed.
    pub fn checked_manifest(&self) -> Result<Manifest, JarError> {
        let manifest = self.manifest()?;
        manifest.attributes().try_for_each(|attribute| attribute.map(drop))?;
        Ok(manifest)
    }

    pub fn manifest(&self) -> Result<Manifest, JarError> {
        Manifest::new(self.manifest_text()?)
    }

    /// With all its sections, as far as the limit goes.
    pub fn manifest_text(&self) -> Result<Bytes, JarError> {
        let mut exact = None;
        let mut other_case = None;
        self.for_each(|record| {
            if record.name.eq_ignore_ascii_case(MANIFEST_NAME) {
                let found = if record.name == MANIFEST_NAME { &mut exact } else { &mut other_case };
                *found = Some(record.entry());
            }
        })?;
        let entry = exact.or(other_case).ok_or(JarError::NoManifest)?;
        // A few bytes more, to see the blank line after a section of exactly the limit.
        self.read(entry, limits::MANIFEST.bytes() + 4)
    }

    /// The entry's content, cut off at its stated size or at `most` bytes.
    pub fn read(&self, entry: ZipEntry, most: u64) -> Result<Bytes, JarError> {
        let offset = entry.stated_offset.wrapping_add(self.directory.shift).min(self.length);
        let header = self.source.bytes_at(offset, LOCAL_HEADER_SIZE)?;
        let start =
            offset + LOCAL_HEADER_SIZE as u64 + field(&header, 26, 2) + field(&header, 28, 2);
        if !header.starts_with(LOCAL_SIGNATURE) || start > self.length {
            return Err(JarError::BadEntry);
        }
        let wanted = entry.size.min(most);
        let stored =
            |count: u64| self.source.bytes_at(start, count.min(self.length - start) as usize);
        match entry.method {
            STORED => Ok(stored(wanted)?),
            DEFLATED => {
                // No compressor doubles its input, so this much yields all that is wanted.
                let compressed =
                    stored(entry.compressed_size.min(most.saturating_mul(2).max(64 << 10)))?;
                decompress_to_vec_with_limit(&compressed, wanted as usize).or_else(|error| {
                    let enough = error.status == TINFLStatus::HasMoreOutput;
                    if enough { Ok(error.output) } else { Err(JarError::BadEntry) }
                })
            }
            other => Err(JarError::UnknownCompression(other)),
        }
    }
}

impl<'a> DirectoryRecord<'a> {
    /// The record at the start of `bytes`, if it is whole, and what follows it.
    fn split(bytes: &'a [u8]) -> Option<(Self, &'a [u8])> {
        let (header, rest) = bytes.split_first_chunk::<DIRECTORY_HEADER_SIZE>()?;
        let length = |low: u8, high: u8| usize::from(u16::from_le_bytes([low, high]));
        let (name, rest) = rest.split_at_checked(length(header[28], header[29]))?;
        let (extra, rest) = rest.split_at_checked(length(header[30], header[31]))?;
        let after_comment = rest.get(length(header[32], header[33])..)?;
        header
            .starts_with(DIRECTORY_SIGNATURE)
            .then_some((Self { header, name, extra }, after_comment))
    }

    /// Java takes the entry `a/` for `a`, if there is no better one.
    pub fn name_for_java(&self) -> &'a [u8] {
        self.name.strip_suffix(b"/").unwrap_or(self.name)
    }

    pub fn entry(&self) -> ZipEntry {
        // The zip64 field holds, in this order, just those values that did not fit.
        let mut wide_values = self.zip64_field().unwrap_or_default().chunks_exact(8);
        let [size, compressed_size, stated_offset] = [24, 20, 42].map(|offset| {
            let narrow = field(self.header, offset, 4);
            let wide = if narrow == 0xffff_ffff { wide_values.next() } else { None };
            wide.map_or(narrow, |wide| field(wide, 0, 8))
        });
        ZipEntry {
            method: field(self.header, 10, 2) as u16,
            compressed_size,
            size,
            checksum: field(self.header, 16, 4) as u32,
            stated_offset,
        }
    }

    pub fn has_overlong_extra_field(&self) -> bool {
        let mut rest = self.extra;
        while let Some(content) = rest.get(4..) {
            match content.get(field(rest, 2, 2) as usize..) {
                Some(after) => rest = after,
                None => return true,
            }
        }
        false
    }

    /// The size of its zip64 extra field, and the size that its header's values call for.
    pub fn zip64_field_sizes(&self) -> Option<(usize, usize)> {
        let wide = [24, 20, 42].into_iter().filter(|&at| field(self.header, at, 4) == 0xffff_ffff);
        let disk = if field(self.header, 34, 2) == 0xffff { 4 } else { 0 };
        Some((self.zip64_field()?.len(), 8 * wide.count() + disk))
    }

    fn zip64_field(&self) -> Option<&'a [u8]> {
        let mut rest = self.extra;
        loop {
            let (content, after) = rest.get(4..)?.split_at_checked(field(rest, 2, 2) as usize)?;
            if field(rest, 0, 2) == 1 {
                return Some(content);
            }
            rest = after;
        }
    }
}
