//! A zip writer that can produce the odd archives that real tools do.

#[derive(Clone, Default)]
pub struct Zip {
    pub entries: Vec<(String, Vec<u8>)>,
    pub deflated: bool,
    pub comment: Vec<u8>,
    /// Writes zip64 end records, with this many bytes of extensible data.
    pub zip64: Option<usize>,
    /// Leaves the true count in the plain end record all the same.
    pub unannounced: bool,
    /// Puts each entry's sizes and offset in a zip64 extra field.
    pub wide_entries: bool,
    /// Otherwise each entry has this in the directory, as its extra fields.
    pub extra: Vec<u8>,
    /// Where the archive will lie in its file, as far as its offsets are concerned.
    pub base: u64,
}

/// Appends little-endian numbers, each given with its width.
fn put(out: &mut Vec<u8>, fields: &[(u64, usize)]) {
    fields.iter().for_each(|(value, width)| out.extend(&value.to_le_bytes()[..*width]));
}

impl Zip {
    pub fn with(mut self, name: &str, content: impl Into<Vec<u8>>) -> Self {
        self.entries.push((name.into(), content.into()));
        self
    }

    pub fn with_manifest(self, text: impl Into<Vec<u8>>) -> Self {
        self.with("META-INF/MANIFEST.MF", text)
    }

    pub fn with_fillers(self, count: usize) -> Self {
        (0..count).fold(self, |zip, index| zip.with(&format!("filler/{index}"), ""))
    }

    pub fn bytes(&self) -> Vec<u8> {
        let (mut out, mut directory) = (Vec::new(), Vec::new());
        for (name, content) in &self.entries {
            let data = if self.deflated {
                miniz_oxide::deflate::compress_to_vec(content, 1)
            } else {
                content.clone()
            };
            let (size, stored, offset) =
                (content.len() as u64, data.len() as u64, self.base + out.len() as u64);
            let common = [
                (20, 2),
                (0, 2),
                (if self.deflated { 8 } else { 0 }, 2),
                (0x21 << 16, 4),
                (crc32fast::hash(content).into(), 4),
            ];
            out.extend(b"PK\x03\x04");
            put(&mut out, &common);
            put(&mut out, &[(stored, 4), (size, 4), (name.len() as u64, 2), (0, 2)]);
            out.extend(name.bytes().chain(data));

            let narrow = |value| (if self.wide_entries { 0xffff_ffff } else { value }, 4);
            let extra = if self.wide_entries { 28 } else { self.extra.len() as u64 };
            directory.extend(b"PK\x01\x02\x14\x00");
            put(&mut directory, &common);
            put(
                &mut directory,
                &[
                    narrow(stored),
                    narrow(size),
                    (name.len() as u64, 2),
                    (extra, 2),
                    (0, 6),
                    (0, 4),
                    narrow(offset),
                ],
            );
            directory.extend(name.bytes());
            if self.wide_entries {
                put(&mut directory, &[(1, 2), (24, 2), (size, 8), (stored, 8), (offset, 8)]);
            } else {
                directory.extend(&self.extra);
            }
        }
        let (mut count, size, start) =
            (self.entries.len() as u64, directory.len() as u64, self.base + out.len() as u64);
        out.extend(directory);
        if let Some(extensible) = self.zip64 {
            out.extend(b"PK\x06\x06");
            put(
                &mut out,
                &[
                    (44 + extensible as u64, 8),
                    (45, 2),
                    (45, 2),
                    (0, 8),
                    (count, 8),
                    (count, 8),
                    (size, 8),
                    (start, 8),
                ],
            );
            out.extend(vec![0; extensible]);
            out.extend(b"PK\x06\x07");
            put(&mut out, &[(0, 4), (start + size, 8), (1, 4)]);
            count = if self.unannounced { count } else { 0xffff };
        }
        out.extend(b"PK\x05\x06");
        put(
            &mut out,
            &[
                (0, 4),
                (count, 2),
                (count, 2),
                (size, 4),
                (start.min(0xffff_ffff), 4),
                (self.comment.len() as u64, 2),
            ],
        );
        out.extend(&self.comment);
        out
    }
}
