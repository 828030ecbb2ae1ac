//! Writing the stand-in jars.

use std::io::{self, Write};
use std::path::Path;

use super::jars::Jars;
use super::selection::Selection;
use crate::cat;
use crate::formats::jar::JarWriter;
use crate::os::files::{self, Readers};
use crate::start::archive::StandIn;
use crate::text::Bytes;
use crate::text::collections::Map;
use crate::text::collections::digest;

/// Returns for each jar the digest of its stand-in, if it needs one.
pub fn write_all(
    folder: &Path,
    jars: &Jars,
    selection: &Selection,
) -> io::Result<Vec<Option<u128>>> {
    let mut writers: Map<usize, JarWriter> = Map::default();
    for (name, number, file) in selection.classes() {
        let writer = writers.entry(number).or_insert_with(|| {
            let (mut writer, anchor) = (JarWriter::default(), StandIn::anchor(number));
            writer.add(
                b"META-INF/MANIFEST.MF",
                selection.manifests.get(&number).map_or(&[], Vec::as_slice),
            );
            writer.add(&cat!(anchor, ".class"), &empty_class(&anchor));
            writer
        });
        // The class list counts on each class.
        if !writer.add(&cat!(name, ".class"), file) {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
    }
    let mut write = |number| {
        let Some(content) = writers.remove(&number).map(JarWriter::finish) else { return Ok(None) };
        let mut file = files::create(&StandIn::path(folder, number), Readers::All)?;
        file.write_all(&content)?;
        file.set_modified(StandIn::modified())?;
        Ok(Some(digest(&content)))
    };
    (0..jars.places().count()).map(&mut write).collect()
}

/// A final, synthetic class of Java 8 without members.
fn empty_class(name: &[u8]) -> Bytes {
    let text = |text: &[u8]| cat!([1], (text.len() as u16).to_be_bytes(), text);
    let constants = cat!([0, 5], text(name), [7, 0, 1], text(b"java/lang/Object"), [7, 0, 3]);
    cat!(b"\xca\xfe\xba\xbe\0\0\0\x34", constants, [0x10, 0x30, 0, 2, 0, 4], [0; 8])
}
