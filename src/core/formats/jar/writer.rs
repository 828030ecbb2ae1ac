//! Writing a plain jar for the VM to read classes from.

use crate::cat;
use crate::text::Bytes;

const MOST_ENTRIES: u16 = u16::MAX - 1;
const MOST_BYTES: usize = 1 << 30;

/// Its entries are not compressed. Their checksums are left at zero, since Java reads none.
#[derive(Default)]
pub struct JarWriter {
    entries: Bytes,
    directory: Bytes,
    count: u16,
}

impl JarWriter {
    /// Tells whether there was room.
    pub fn add(&mut self, name: &[u8], content: &[u8]) -> bool {
        let Ok(name_length) = u16::try_from(name.len()) else { return false };
        if self.count == MOST_ENTRIES || self.entries.len() + content.len() > MOST_BYTES {
            return false;
        }
        let size = length_of(content);
        let offset = length_of(&self.entries);
        // The version needed; no flags, compression, time or checksum; the sizes; no extra field.
        let header = cat!([10, 0], [0; 12], size, size, name_length.to_le_bytes(), [0; 2]);
        self.entries.extend(cat!(b"PK\x03\x04", header, name, content));
        // The maker's version comes first, and then no comment, disk number or attributes.
        self.directory.extend(cat!(b"PK\x01\x02", [10, 0], header, [0; 10], offset, name));
        self.count += 1;
        true
    }

    pub fn finish(mut self) -> Bytes {
        let count = self.count.to_le_bytes();
        let size = length_of(&self.directory);
        let offset = length_of(&self.entries);
        self.entries.extend(cat!(
            self.directory,
            b"PK\x05\x06",
            [0; 4],
            count,
            count,
            size,
            offset,
            [0; 2]
        ));
        self.entries
    }
}

fn length_of(bytes: &[u8]) -> [u8; 4] {
    u32::try_from(bytes.len()).unwrap_or(u32::MAX).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::jar::ZipFile;

    #[test]
    fn what_was_added_is_read() {
        let mut jar = JarWriter::default();
        assert!(jar.add(b"a/A.class", b"one") && jar.add(b"B.class", b"other"));
        let content = jar.finish();
        let archive = ZipFile::new(content.as_slice()).unwrap();
        assert_eq!(archive.read_named(b"B.class", 9).unwrap(), b"other");
    }
}
