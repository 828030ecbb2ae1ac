//! A runtime's `lib/modules`, a file in the jimage format: a header, a perfect hash table, the
//! resources' descriptions, names, and then contents.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use crate::cat;
use crate::formats::jar::Source;
use crate::text::{Bytes, BytesExt};

const OPTIONS: &[u8] = b"/java.base/jdk/internal/vm/options";
const MAGIC: u32 = 0xcafe_dada;
const HEADER_SIZE: u64 = 28;
const HASH_PRIME: u32 = 0x0100_0193;
/// Precedes a compressed resource's zlib stream.
const COMPRESSION_HEADER_SIZE: usize = 29;
const MOST_BYTES: u64 = 1 << 20;

/// A resource's description: its numbered attributes.
struct Location([u64; 8]);

pub struct Image<S = File> {
    source: S,
    table_length: u32,
    locations: u64,
    names: u64,
    contents: u64,
}

impl Image {
    pub fn of_runtime(root: &Path) -> io::Result<Self> {
        Self::new(File::open(root.join("lib/modules"))?)
    }
}

impl<S: Source> Image<S> {
    pub fn new(source: S) -> io::Result<Self> {
        let header = source.bytes_at(0, HEADER_SIZE as usize)?;
        let fields: Vec<_> =
            header.as_chunks().0.iter().map(|&field| u32::from_ne_bytes(field)).collect();
        let [MAGIC, _version, _flags, _count, table_length @ (1..), locations_size, names_size] =
            *fields.as_slice()
        else {
            return Err(malformed());
        };
        let locations = HEADER_SIZE + 8 * u64::from(table_length);
        let names = locations + u64::from(locations_size);
        Ok(Self { source, table_length, locations, names, contents: names + u64::from(names_size) })
    }

    /// The text that `jlink --add-options` has stored.
    pub fn options(&self) -> io::Result<Bytes> {
        self.find(OPTIONS)?.map_or(Ok(Bytes::new()), |location| self.read(&location))
    }

    /// All that precedes the contents: the name, place and size of each resource.
    pub fn index(&self) -> io::Result<Bytes> {
        self.source.bytes_at(0, self.contents.min(self.source.length()?) as usize)
    }

    pub fn has_only_jdk_modules(&self) -> io::Result<bool> {
        let index = self.index()?;
        let from = |offset: u64| index.get(offset as usize..).ok_or_else(malformed);
        let offsets = from(HEADER_SIZE + 4 * u64::from(self.table_length))?.as_chunks().0;
        for &offset in offsets.iter().take(self.table_length as usize) {
            let [_, module, ..] =
                Location::parse(from(self.locations + u64::from(u32::from_ne_bytes(offset)))?).0;
            let name = from(self.names.saturating_add(module))?.before("\0");
            // The image's own listings pass for modules too.
            if !name.starts_with_any(&["java.", "jdk."])
                && !name.is_any(&["", "modules", "packages"])
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn has_module(&self, name: &[u8]) -> io::Result<bool> {
        Ok(self.find(&cat!("/", name, "/module-info.class"))?.is_some())
    }

    /// Whether the file ends before the end of its index, or of this resource.
    pub fn is_cut_off_before(&self, resource: &[u8]) -> io::Result<bool> {
        let length = self.source.length()?;
        if length < self.contents {
            return Ok(true);
        }
        let Some(location) = self.find(resource)? else { return Ok(false) };
        let (offset, stored_size) = location.stored_part();
        Ok(length < self.contents.saturating_add(offset).saturating_add(stored_size))
    }

    /// The name has dots, as in `java.lang`.
    pub fn has_package(&self, name: &[u8]) -> io::Result<bool> {
        Ok(self.find(&cat!("/packages/", name))?.is_some())
    }

    fn find(&self, resource: &[u8]) -> io::Result<Option<Location>> {
        // A negative value is the slot itself, and a positive one the seed of a second hash.
        let slot = match self.table(self.hash(resource, HASH_PRIME).into())?.cast_signed() {
            0 => return Ok(None),
            direct @ ..0 => (!direct).cast_unsigned(),
            seed => self.hash(resource, seed.cast_unsigned()),
        };
        let offset = self.table(u64::from(self.table_length) + u64::from(slot))?;
        let location =
            Location::parse(&self.source.bytes_at(self.locations + u64::from(offset), 80)?);
        // A name that is not in the table leads to some other resource.
        let [_, module, parent, base, extension, ..] = location.0;
        let mut name = Bytes::new();
        for (separator, offset) in [("/", module), ("/", parent), ("/", base), (".", extension)] {
            let text = self.source.bytes_at(self.names.saturating_add(offset), resource.len())?;
            if let part @ [_, ..] = text.before("\0") {
                name.extend(cat!(separator, part));
            }
        }
        Ok((name == resource).then_some(location))
    }

    fn hash(&self, resource: &[u8], seed: u32) -> u32 {
        let mix = |hash: u32, &byte: &u8| hash.wrapping_mul(HASH_PRIME) ^ u32::from(byte);
        (resource.iter().fold(seed, mix) & 0x7fff_ffff) % self.table_length
    }

    fn table(&self, index: u64) -> io::Result<u32> {
        let value = self.source.bytes_at(HEADER_SIZE + 4 * index, 4)?;
        value.try_into().map(u32::from_ne_bytes).map_err(|_| malformed())
    }

    fn read(&self, location: &Location) -> io::Result<Bytes> {
        let [.., compressed_size, _] = location.0;
        let (offset, stored_size) = location.stored_part();
        if stored_size > MOST_BYTES {
            return Err(malformed());
        }
        let stored =
            self.source.bytes_at(self.contents.saturating_add(offset), stored_size as usize)?;
        if compressed_size == 0 {
            return Ok(stored);
        }
        let stream = stored.get(COMPRESSION_HEADER_SIZE..).unwrap_or_default();
        miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(stream, MOST_BYTES as usize)
            .map_err(|_| malformed())
    }
}

impl Location {
    /// The offset among the contents, and the number of bytes there.
    fn stored_part(&self) -> (u64, u64) {
        let [.., offset, compressed_size, size] = self.0;
        (offset, if compressed_size == 0 { size } else { compressed_size })
    }

    /// Each attribute is a byte with its number and length, and a big-endian value. Number 0 ends.
    fn parse(mut encoded: &[u8]) -> Self {
        let mut attributes = [0; 8];
        while let Some(&tag @ 8..) = encoded.split_off_first()
            && let Some(value) = encoded.split_off(..=usize::from(tag & 7))
            && let Some(attribute) = attributes.get_mut(usize::from(tag >> 3))
        {
            *attribute = value.iter().fold(0, |sum, &byte| sum << 8 | u64::from(byte));
        }
        Self(attributes)
    }
}

fn malformed() -> io::Error {
    ErrorKind::InvalidData.into()
}
